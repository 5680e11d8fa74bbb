"""Articles to summaries: the one path that every command takes."""

import hashlib
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import orjson

from summarizers.captions.pick import pick_caption
from summarizers.devices.device import Device
from summarizers.document import Article, Document, Explanation, Status, Summary
from summarizers.errors import ConfigurationError, DeviceMemoryError, InvalidArticleError
from summarizers.highlights import budget_for, fill
from summarizers.methods import DEFAULT_METHOD, find_method
from summarizers.model import BUNDLED, Model
from summarizers.scoring import Resources, Scored
from summarizers.text.prepare import prepare

CAPTION_CHARS = 300
MIN_CAPTION_CHARS = 10
SCORE_DECIMALS = 4
_WARM_UP = Article("warm-up", "The harbour opens a new lock in May. Larger ships can then reach the harbour.")


class Summarizer:
    """Picks a caption and highlights for articles.

    `model` is a model folder, by default the bundled one. `patterns` are regular expressions: a sentence
    that matches one is never picked. Raises ConfigurationError for anything that cannot work, and is warm
    once it is made.
    """

    def __init__(
        self,
        method: str = DEFAULT_METHOD,
        *,
        model: str | os.PathLike[str] | None = None,
        device: str | Device = "auto",
        highlight_words: int | None = None,
        caption_chars: int = CAPTION_CHARS,
        patterns: Iterable[str] = (),
    ) -> None:
        if highlight_words is not None and highlight_words < 1:
            raise ConfigurationError(f"highlight words must be 1 or more, not {highlight_words}")
        if caption_chars < MIN_CAPTION_CHARS:
            raise ConfigurationError(f"caption characters must be {MIN_CAPTION_CHARS} or more, not {caption_chars}")
        if isinstance(patterns, str):
            raise ConfigurationError("patterns must be a list of regular expressions, not one string")
        self._highlight_words, self._caption_chars = highlight_words, caption_chars
        self._patterns = tuple(map(_compile, patterns))
        self._method = find_method(method)
        folder = Model(BUNDLED if model is None else Path(model))
        checksums = [folder.checksum(part) for part in self._method.parts]
        if isinstance(device, str):
            from summarizers.devices.torch_device import TorchDevice  # Importing torch takes seconds.

            device = TorchDevice(device, folder)
        self._resources = Resources(folder, device)

        self.method = self._method.name
        self.model = folder.name
        self.device = device.name
        sources = [pattern.pattern for pattern in self._patterns]
        settings = [self.method, self.model, checksums, highlight_words, caption_chars, sources]
        self.fingerprint = hashlib.sha256(orjson.dumps(settings)).hexdigest()
        """The same for any two summarizers with the same weights and settings."""
        self.summarize([_WARM_UP])

    def summarize(self, articles: Iterable[Article], *, explain: bool = False) -> list[Summary]:
        """One summary for each article, in order. An article that cannot be read gets the status `error`."""
        prepared = [(article.id, self._try_prepare(article)) for article in articles]
        return self._summarize_prepared(prepared, explain)

    def _try_prepare(self, article: Article) -> Document | InvalidArticleError:
        try:
            return prepare(article, self._patterns)
        except InvalidArticleError as error:
            return error

    def _summarize_prepared(
        self,
        prepared: Sequence[tuple[str | int, Document | InvalidArticleError]],
        explain: bool = False,
        words: Sequence[int] | None = None,
        as_picked: bool = False,
    ) -> list[Summary]:
        """The steps after `prepare`. Evaluation enters here, with merged or shuffled documents and a budget each.

        With `as_picked`, highlights are in the order of their picking instead of the article's.
        """
        budgets: Sequence[int | None] = words or [self._highlight_words] * len(prepared)
        rankable = {i: d for i, (_, d) in enumerate(prepared) if isinstance(d, Document) and d.candidates}
        scored = dict(zip(rankable, self._score(list(rankable.values())), strict=True))
        return [
            self._finish(id_, rankable[i], scored[i], budgets[i], explain, as_picked)
            if i in scored
            else self._empty(id_, outcome, explain)
            for i, (id_, outcome) in enumerate(prepared)
        ]

    def _score(self, documents: Sequence[Document]) -> Sequence[Scored]:
        try:
            return self._method.score(documents, self._resources) if documents else []
        except DeviceMemoryError:
            if len(documents) == 1:
                raise
        # Outside the handler, whose traceback would keep the failed batch's tensors alive.
        half = len(documents) // 2
        return [*self._score(documents[:half]), *self._score(documents[half:])]

    def _finish(
        self, id_: str | int, document: Document, scored: Scored, words: int | None, explain: bool, as_picked: bool
    ) -> Summary:
        scores = scored.scores.round(SCORE_DECIMALS).tolist()
        budget = budget_for(document, words)
        picked = fill(document, self._method.select(document, scored, budget), budget)
        opening = scored.scores if scored.caption is None else scored.caption
        caption, flags = pick_caption(document, opening, self._caption_chars)
        return Summary(
            id_,
            "ok",
            ", ".join((*document.flags, *flags)) or None,
            document.language,
            self.method,
            self.model,
            caption,
            tuple(document.passage(index, scores[index]) for index in (picked if as_picked else sorted(picked))),
            _explained(document, scores) if explain else None,
        )

    def _empty(self, id_: str | int, outcome: Document | InvalidArticleError, explain: bool) -> Summary:
        status: Status
        if isinstance(outcome, Document):
            status, reason, language = "skipped", "no_prose", outcome.language
            sentences = _explained(outcome, [0.0] * len(outcome.sentences))
        else:
            status, reason, language, sentences = "error", str(outcome), None, ()
        return Summary(id_, status, reason, language, self.method, self.model, sentences=sentences if explain else None)


def _explained(document: Document, scores: Sequence[float]) -> tuple[Explanation, ...]:
    pairs = zip(document.sentences, scores, strict=True)
    return tuple(Explanation(s.text, score, s.excluded, s.paragraph) for s, score in pairs)


def _compile(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.IGNORECASE)
    except re.error as error:
        raise ConfigurationError(f"pattern {pattern!r} is no regular expression: {error}") from error
