"""Articles to summaries: the one path that every command takes."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from summarizers.captions.pick import pick_caption
from summarizers.devices.device import Device
from summarizers.document import Article, Document, Explanation, Summary
from summarizers.errors import DeviceMemoryError, InvalidArticleError
from summarizers.highlights import budget_for, fill
from summarizers.methods import Method, find_method
from summarizers.model import BUNDLED, Model
from summarizers.options import DEFAULT_METHOD, Options
from summarizers.scoring import Resources, Scored
from summarizers.text.prepare import prepare

SCORE_DECIMALS = 4
_WARM_UP = Article("warm-up", "The harbour opens a new lock in May. Larger ships can then reach the harbour.")


class Task(NamedTuple):
    """An article that has been split into sentences, and how it is to be summarized."""

    id: str | int
    document: Document
    options: Options


class Summarizer:
    """Picks a caption and highlights for articles.

    `model` is a model folder, by default the bundled one. `options` are the fields of `Options`, such as
    `caption_chars=160`. Raises ConfigurationError for anything that cannot work, and is warm once it is made.
    """

    def __init__(
        self,
        method: str = DEFAULT_METHOD,
        *,
        model: str | os.PathLike[str] | None = None,
        device: str | Device = "auto",
        **options: Any,
    ) -> None:
        self.options = Options.checked(method=method, **options)
        row = find_method(method)
        folder = Model(BUNDLED if model is None else Path(model))
        self.fingerprint = self.options.fingerprint(row.name, folder.name, list(map(folder.checksum, row.parts)))
        """The same for any two summarizers with the same weights and settings."""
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
            return Task(article.id, prepare(article, options.compiled_patterns), options)
        except InvalidArticleError as error:
            method = find_method(options.method).name
            return Summary(article.id, "error", str(error), None, method, self.model, sentences=() if explain else None)


def summarize_tasks(
    tasks: Sequence[Task], resources: Resources, *, explain: bool = False, as_picked: bool = False
) -> list[Summary]:
    """The steps after `prepare`. Evaluation enters here, with documents that it has merged or shuffled.

    With `as_picked`, highlights are in the order of their picking instead of the article's.
    """
    places_by_method = defaultdict(list)
    for place, task in enumerate(tasks):
        places_by_method[task.options.method].append(place)
    summaries: dict[int, Summary] = {}
    for name, places in places_by_method.items():
        method = find_method(name)
        with_prose = [place for place in places if tasks[place].document.candidates]
        scored = _score(method, [tasks[place].document for place in with_prose], resources)
        for place, scores in zip(with_prose, scored, strict=True):
            summaries[place] = _summary(tasks[place], method, scores, resources.model, explain, as_picked)
        for place in set(places) - set(with_prose):
            summaries[place] = _skipped(tasks[place], method, resources.model, explain)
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


def _summary(task: Task, method: Method, scored: Scored, model: Model, explain: bool, as_picked: bool) -> Summary:
    document, options = task.document, task.options
    scores = scored.scores.round(SCORE_DECIMALS).tolist()
    budget = budget_for(document, options.highlight_words)
    picked = fill(document, method.select(document, scored, budget), budget)
    caption_scores = scored.scores if scored.caption is None else scored.caption
    caption, caption_flags = pick_caption(document, caption_scores, options.caption_chars)
    return Summary(
        id=task.id,
        status="ok",
        reason=", ".join((*document.flags, *caption_flags)) or None,
        language=document.language,
        method=method.name,
        model=model.name,
        caption=caption,
        highlights=tuple(document.passage(index, scores[index]) for index in (picked if as_picked else sorted(picked))),
        sentences=_explained(document, scores) if explain else None,
    )


def _skipped(task: Task, method: Method, model: Model, explain: bool) -> Summary:
    document = task.document
    sentences = _explained(document, [0.0] * len(document.sentences)) if explain else None
    return Summary(task.id, "skipped", "no_prose", document.language, method.name, model.name, sentences=sentences)


def _explained(document: Document, scores: Sequence[float]) -> tuple[Explanation, ...]:
    return tuple(
        Explanation(sentence.text, score, sentence.excluded, sentence.paragraph)
        for sentence, score in zip(document.sentences, scores, strict=True)
    )
