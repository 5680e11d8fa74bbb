"""Articles to summaries: the one path that every command takes."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from summarizers.captions.careful.judge import Opinion, careful_judge_for
from summarizers.captions.judge.judge import home_of, judge_for
from summarizers.captions.judge.opening import Excerpt
from summarizers.captions.pick import Captions, Picker
from summarizers.devices.blas_threads import one_blas_thread
from summarizers.devices.device import Device, SharedDevice
from summarizers.devices.halving import in_batches_that_fit
from summarizers.devices.lazy_device import LazyDevice
from summarizers.document import Article, Document, Explanation, Summary
from summarizers.errors import ConfigurationError, InvalidArticleError
from summarizers.highlights import best_first, budget_for, fill
from summarizers.inputs.field_types import check_types
from summarizers.inputs.profiles import ProfileSettings, profile_error, publisher_key, read_profiles
from summarizers.methods import Method, find_method
from summarizers.model import Model, find_folder
from summarizers.options import DEFAULT_METHOD, Options
from summarizers.scoring import Resources, Scored
from summarizers.text.bans import without_banned
from summarizers.text.languages.catalogue import Languages, bundled_languages
from summarizers.text.languages.detection import language_of_tag
from summarizers.text.prepare import prepare

RULES_REVISION = 10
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
    publisher: str | None = None


class Profile(NamedTuple):
    """How one publisher's articles are summarized. The general profile serves every other article."""

    name: str | None
    """As the profiles file spells it. None for the general profile."""
    options: Options
    resources: Resources
    language: str | None
    """For articles whose tag names no language."""
    settings_fingerprint: str
    """The same for any two profiles with the same model folder and settings, in every release."""
    fingerprint: str
    """The same for any two profiles that give the same results."""


class Summarizer:
    """Picks a caption and highlights for articles.

    `model` is a model folder, by default the bundled one. `languages` is a folder of further language files, and
    `profiles` a TOML file with settings by publisher. `options` are the fields of `Options`, such as
    `caption_chars=160`. Raises ConfigurationError for anything that cannot work, and is warm once it is made.
    """

    def __init__(
        self,
        method: str = DEFAULT_METHOD,
        *,
        model: str | os.PathLike[str] | None = None,
        device: str | Device = "auto",
        languages: str | os.PathLike[str] | None = None,
        profiles: str | os.PathLike[str] | None = None,
        **options: Any,
    ) -> None:
        self.options = Options.checked(method=method, **options)
        self.method = find_method(method).name
        folder = Model(find_folder(model))
        self.languages = bundled_languages() if languages is None else Languages(languages)
        general = ProfileSettings(self.options, folder.folder)
        by_publisher = {} if profiles is None else read_profiles(Path(profiles), general)
        if isinstance(device, str):
            device = LazyDevice(device, folder)
        self.resources = Resources(folder, device)
        self.model = folder.name
        self._resources_by_folder = {folder.folder.resolve(): self.resources}

        self._general = self._open_profile(None, general)
        self.profiles: dict[str, Profile] = {}
        """The publishers' profiles, by `publisher_key`."""
        for name, settings in by_publisher.items():
            try:
                self.profiles[publisher_key(name)] = self._open_profile(name, settings)
            except ConfigurationError as error:
                raise profile_error(Path(profiles or ""), name, error) from error
        self.settings_fingerprint = self._over_all_profiles(attrgetter("settings_fingerprint"))
        """The same for any two summarizers with the same model folders and settings, in every release."""
        self.fingerprint = self._over_all_profiles(attrgetter("fingerprint"))
        """The same for any two summarizers that give the same results."""

    @property
    def device(self) -> str:
        """Where the work is done: `cpu` or `cuda:N`. A method without a network works on the CPU."""
        return self.resources.device.name

    def profile_for(self, publisher: str | None) -> Profile:
        """The publisher's own profile, or else the general one."""
        return self.profiles.get(publisher_key(publisher or ""), self._general)

    def summarize(
        self, articles: Iterable[Article], *, explain: bool = False, options: Sequence[Options] | None = None
    ) -> list[Summary]:
        """One summary for each article, in order. An article that cannot be read gets the status `error`.

        `options` has an entry for each article. Without it, each article gets the options of its publisher's profile.
        """
        articles = list(articles)
        publishers = (article.publisher if isinstance(article.publisher, str) else None for article in articles)
        profiles = list(map(self.profile_for, publishers))
        if options is not None:
            profiles = [profile._replace(options=own) for profile, own in zip(profiles, options, strict=True)]
        summaries: dict[int, Summary] = {}
        tasks_by_model: defaultdict[Resources, dict[int, Task]] = defaultdict(dict)
        for place, (article, profile) in enumerate(zip(articles, profiles, strict=True)):
            try:
                tasks_by_model[profile.resources][place] = self._task(article, profile)
            except InvalidArticleError as error:
                model = profile.resources.model.name
                summaries[place] = rejection(article.id, str(error), profile.options, model, explain, article.publisher)
        for resources, tasks in tasks_by_model.items():
            summaries.update(zip(tasks, summarize_tasks(list(tasks.values()), resources, explain=explain), strict=True))
        return [summaries[place] for place in range(len(articles))]

    def _task(self, article: Article, profile: Profile) -> Task:
        check_types(article)
        if profile.language and not language_of_tag(article.language, self.languages):
            article = replace(article, language=profile.language)
        document = prepare(article, profile.options.compiled_patterns, self.languages)
        document = without_banned(document, profile.options.banned)
        return Task(article.id, document, profile.options, article.publisher)

    def _open_profile(self, name: str | None, settings: ProfileSettings) -> Profile:
        """Checks the settings, and warms what they use."""
        method, resources = find_method(settings.options.method), self._resources_for(settings.model)
        model, language = resources.model, language_of_tag(settings.language, self.languages)
        if settings.language and not language:
            raise ConfigurationError(f"language: {settings.language!r} is no tag such as nl or nl-BE")
        judges = settings.options.judge_parts
        parts = [*method.parts, *filter(model.__contains__, judges)]
        checksums = [*map(model.checksum, parts), *filter(None, [self.languages.checksum, language])]
        of_settings = settings.options.fingerprint(method.name, model.name, checksums)
        of_judges = " ".join(home_of(judge, model).checksum(judge) for judge in judges)
        of_results = _sha256(f"{of_settings} {RULES_REVISION} {of_judges}")
        summarize_tasks([Task(_WARM_UP.id, prepare(_WARM_UP, (), self.languages), settings.options)], resources)
        return Profile(name, settings.options, resources, language, of_settings, of_results)

    def _resources_for(self, folder: Path) -> Resources:
        """Each model folder is opened once, however many profiles name it. All of them share the device."""
        key = folder.resolve()
        if key not in self._resources_by_folder:
            self._resources_by_folder[key] = Resources(Model(folder), SharedDevice(self.resources.device, key))
        return self._resources_by_folder[key]

    def _over_all_profiles(self, fingerprint_of: Callable[[Profile], str]) -> str:
        """Without publishers' profiles it is that of the general one, which stored checkpoints rely on."""
        others = sorted(f"{key}={fingerprint_of(profile)}" for key, profile in self.profiles.items())
        general = fingerprint_of(self._general)
        return _sha256("\n".join([general, *others])) if others else general


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def rejection(
    id_: str | int, reason: str, options: Options, model: str, explain: bool, publisher: str | None
) -> Summary:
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
        publisher=publisher,
    )


def summarize_tasks(
    tasks: Sequence[Task], resources: Resources, *, explain: bool = False, as_picked: bool = False
) -> list[Summary]:
    """The steps after `prepare`. Evaluation enters here, with documents that it has merged or shuffled.

    With `as_picked`, highlights are in the order of their picking instead of the article's.
    """
    with one_blas_thread:
        return _summarize_by_method(tasks, resources, explain, as_picked)


def _summarize_by_method(tasks: Sequence[Task], resources: Resources, explain: bool, as_picked: bool) -> list[Summary]:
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
        judged = judge.verdicts(list(map(Excerpt.opening_of, documents)))
        opinions = _careful_opinions([tasks[place] for place in with_prose], resources)
        for place, scores, verdicts, opinion in zip(with_prose, scored, judged, opinions, strict=True):
            task = tasks[place]
            own_order = None if method.judge_picks else best_first(task.document, scores)
            captions = Picker(task.document, judge, verdicts, own_order, opinion).captions(task.options)
            summaries[place] = _summary(task, method, scores, captions, resources.model.name, explain, as_picked)
        for place in set(places) - set(with_prose):
            summaries[place] = _skipped(tasks[place], resources.model.name, explain)
    return [summaries[place] for place in range(len(tasks))]


def _careful_opinions(tasks: Sequence[Task], resources: Resources) -> Iterator[Opinion | None]:
    """None for each task whose options do not ask for the careful judge."""
    excerpts = [Excerpt.opening_of(task.document) for task in tasks if task.options.judge == "careful"]
    opinions = careful_judge_for(resources.model).opinions(excerpts, resources.device) if excerpts else iter(())
    return (next(opinions) if task.options.judge == "careful" else None for task in tasks)


def _score(method: Method, documents: Sequence[Document], resources: Resources) -> Sequence[Scored]:
    return in_batches_that_fit(lambda batch: method.score(batch, resources), documents)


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
        publisher=task.publisher,
    )


def _skipped(task: Task, model: str, explain: bool) -> Summary:
    document = task.document
    empty = rejection(task.id, "no_prose", task.options, model, explain, task.publisher)
    sentences = _explained(document, [0.0] * len(document.sentences)) if explain else None
    return replace(empty, status="skipped", language=document.language, sentences=sentences)


def _explained(document: Document, scores: Sequence[float]) -> tuple[Explanation, ...]:
    return tuple(
        Explanation(sentence.text, score, sentence.excluded, sentence.paragraph, document.field_of(index))
        for index, (sentence, score) in enumerate(zip(document.sentences, scores, strict=True))
    )
