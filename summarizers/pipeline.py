"""Articles to summaries: the one path that every command takes."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from summarizers.captions.judge.judge import PART as JUDGE
from summarizers.captions.judge.judge import home_of_judge, judge_for
from summarizers.captions.judge.opening import Excerpt
from summarizers.captions.pick import Captions, Picker
from summarizers.devices.device import Device
from summarizers.document import Article, Document, Explanation, Summary
from summarizers.errors import DeviceMemoryError, InvalidArticleError
from summarizers.highlights import best_first, budget_for, fill
from summarizers.methods import Method, find_method
from summarizers.model import BUNDLED, Model
from summarizers.options import DEFAULT_METHOD, Options
from summarizers.scoring import Resources, Scored
from summarizers.text.languages.catalogue import Languages, bundled_languages
from summarizers.text.prepare import prepare

RULES_REVISION = 2
"""Raise it with every release that changes a result for the same model and settings.

It is part of each event's id, so a replay's corrected captions are not taken for repeats.
"""
SCORE_DECIMALS = 4
_WARM_UP = Article("warm-up", "The harbour opens a new lock in May. Larger ships can then reach the harbour.")


class Task(NamedTuple):
    """An article that has been split into sentences, and how it is to be summarized."""

    id: str | int
    document: Document
    options: Options


class Summarizer:
    """Picks a caption and highlights for articles.

    `model` is a model folder, by default the bundled one. `languages` is a folder of further language files. `options`
    are the fields of `Options`, such as `caption_chars=160`. Raises ConfigurationError for anything that cannot work,
    and is warm once it is made.
    """

    def __init__(
        self,
        method: str = DEFAULT_METHOD,
        *,
        model: str | os.PathLike[str] | None = None,
        device: str | Device = "auto",
        languages: str | os.PathLike[str] | None = None,
        **options: Any,
    ) -> None:
        self.options = Options.checked(method=method, **options)
        row = find_method(method)
        folder = Model(BUNDLED if model is None else Path(model))
        self._languages = bundled_languages() if languages is None else Languages(languages)
        parts = [*row.parts, *([JUDGE] if JUDGE in folder else [])]
        checksums = [*map(folder.checksum, parts), *filter(None, [self._languages.checksum])]
        self.settings_fingerprint = self.options.fingerprint(row.name, folder.name, checksums)
        """The same for any two summarizers with the same model folder and settings, in every release."""
        facts = f"{self.settings_fingerprint} {RULES_REVISION} {home_of_judge(folder).checksum(JUDGE)}"
        self.fingerprint = hashlib.sha256(facts.encode()).hexdigest()
        """The same for any two summarizers that give the same results."""
        if isinstance(device, str):
            from summarizers.devices.torch_device import TorchDevice  # Importing torch takes seconds.

            device = TorchDevice(device, folder)
        self.resources = Resources(folder, device)
        self.method, self.model, self.device = row.name, folder.name, device.name
        self.summarize([_WARM_UP])

    def summarize(
        self, articles: Iterable[Article], *, explain: bool = False, options: Sequence[Options] | None = None
    ) -> list[Summary]:
        """One summary for each article, in order. An article that cannot be read gets the status `error`.

        `options` has an entry for each article. Without it, all articles get the summarizer's own.
        """
        articles = list(articles)
        each = [self.options] * len(articles) if options is None else options
        prepared = [self._prepare(article, own, explain) for article, own in zip(articles, each, strict=True)]
        tasks = [item for item in prepared if isinstance(item, Task)]
        summaries = iter(summarize_tasks(tasks, self.resources, explain=explain))
        return [next(summaries) if isinstance(item, Task) else item for item in prepared]

    def _prepare(self, article: Article, options: Options, explain: bool) -> Task | Summary:
        """The article's task, or its rejection."""
        try:
            return Task(article.id, prepare(article, options.compiled_patterns, self._languages), options)
        except InvalidArticleError as error:
            return rejection(article.id, str(error), options, self.model, explain)


def rejection(id_: str | int, reason: str, options: Options, model: str, explain: bool) -> Summary:
    """The result for an article that cannot be read. It has every field that the options ask for, empty."""
    return Summary(
        id=id_,
        status="error",
        reason=reason,
        language=None,
        method=find_method(options.method).name,
        model=model,
        sentences=() if explain else None,
        captions=dict.fromkeys(options.captions) or None,
        alternatives=() if options.alternatives else None,
    )


def summarize_tasks(
    tasks: Sequence[Task], resources: Resources, *, explain: bool = False, as_picked: bool = False
) -> list[Summary]:
    """The steps after `prepare`. Evaluation enters here, with documents that it has merged or shuffled.

    With `as_picked`, highlights are in the order of their picking instead of the article's.
    """
    judge = judge_for(resources.model)
    places_by_method = defaultdict(list)
    for place, task in enumerate(tasks):
        places_by_method[task.options.method].append(place)
    summaries: dict[int, Summary] = {}
    for name, places in places_by_method.items():
        method = find_method(name)
        with_prose = [place for place in places if tasks[place].document.candidates]
        documents = [tasks[place].document for place in with_prose]
        scored = _score(method, documents, resources)
        judged = judge.log_odds(list(map(Excerpt.opening_of, documents)))
        for place, scores, log_odds in zip(with_prose, scored, judged, strict=True):
            task = tasks[place]
            own_order = None if method.judge_picks else best_first(task.document, scores)
            captions = Picker(task.document, judge, log_odds, own_order).captions(task.options)
            summaries[place] = _summary(task, method, scores, captions, resources.model.name, explain, as_picked)
        for place in set(places) - set(with_prose):
            summaries[place] = _skipped(tasks[place], resources.model.name, explain)
    return [summaries[place] for place in range(len(tasks))]


def _score(method: Method, documents: Sequence[Document], resources: Resources) -> Sequence[Scored]:
    """A batch that is too large for the device is scored in halves."""
    try:
        return method.score(documents, resources) if documents else []
    except DeviceMemoryError:
        if len(documents) == 1:
            raise
    # Outside the handler, whose traceback would keep the failed batch's tensors alive.
    half = len(documents) // 2
    return [*_score(method, documents[:half], resources), *_score(method, documents[half:], resources)]


def _summary(
    task: Task, method: Method, scored: Scored, captions: Captions, model: str, explain: bool, as_picked: bool
) -> Summary:
    document, options = task.document, task.options
    scores = scored.scores.round(SCORE_DECIMALS).tolist()
    budget = budget_for(document, options.highlight_words)
    picked = fill(document, method.select(document, scored, budget), budget)
    return Summary(
        id=task.id,
        status="ok",
        reason=", ".join((*document.flags, *captions.main.flags)) or None,
        language=document.language,
        method=method.name,
        model=model,
        caption=captions.main,
        captions=captions.named,
        alternatives=captions.alternatives,
        highlights=tuple(document.passage(index, scores[index]) for index in (picked if as_picked else sorted(picked))),
        sentences=_explained(document, scores) if explain else None,
    )


def _skipped(task: Task, model: str, explain: bool) -> Summary:
    document = task.document
    empty = rejection(task.id, "no_prose", task.options, model, explain)
    sentences = _explained(document, [0.0] * len(document.sentences)) if explain else None
    return replace(empty, status="skipped", language=document.language, sentences=sentences)


def _explained(document: Document, scores: Sequence[float]) -> tuple[Explanation, ...]:
    return tuple(
        Explanation(sentence.text, score, sentence.excluded, sentence.paragraph)
        for sentence, score in zip(document.sentences, scores, strict=True)
    )
