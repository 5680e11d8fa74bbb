"""Makes a decision: finds the article, checks the editor's words against it, stores them, and waits for the event."""

from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from stream.errors import ServiceError
from stream.kafka.claim import stored_positions
from stream.kafka.reader import Offsets, Reader, new_consumer
from stream.kafka.topics import Topics
from stream.overrides.captions import CaptionTopic, Published
from stream.overrides.decision import Action, ArticleCopy, Decision, Stored, Whereabouts
from stream.overrides.in_force import InForce, Standing
from stream.overrides.settings import OverrideSettings
from stream.overrides.writer import write
from stream.processing import articles
from stream.processing.provenance import Provenance, read_provenance
from stream.records import Record
from summarizers.cli.settings import spelled
from summarizers.document import Article
from summarizers.errors import InvalidArticleError
from summarizers.text.bans import sentences_named_by
from summarizers.text.blocks import as_one_text
from summarizers.text.prepare import prepare


class Request(NamedTuple):
    action: Action
    article: str
    """Its key, or with `by_id` its id."""
    text: str | None = None
    """For a ban, None means the caption that the article has."""
    by_id: bool = False


class Receipt(NamedTuple):
    """What came of a decision that is stored."""

    banned: list[str]
    """The article's sentences that a ban names."""
    event: Published | None
    """The one that follows the decision, if it came in time."""
    is_deleted: bool = False
    is_retained: bool = True
    """Whether the article topic still has the record. If not, no event can follow."""
    is_known: bool = True
    """Whether the caption topic has anything about the article. If not, its decisions can only be cleared."""


class _NoEventError(ServiceError):
    """The caption topic has nothing about the article."""


class _Subject(NamedTuple):
    """The article that a request is about."""

    published: Published
    whereabouts: Whereabouts
    record: Record | None
    """None if the article is deleted, or the article topic no longer has it."""


class Desk:
    """Raises ServiceError, before it stores anything, for a request that cannot be meant as it stands."""

    def __init__(self, settings: OverrideSettings) -> None:
        self._settings, self._topics = settings, Topics(settings)
        self._captions = CaptionTopic(settings, self._topics)

    def decide(self, request: Request, wait_s: float) -> Receipt:
        try:
            subject = self._find(request)
        except _NoEventError:
            if request.action == "clear" and self._clear_without_event(request):
                return Receipt([], None, is_known=False)
            raise
        published, key = subject.published, subject.published.key
        if not published.event and request.action != "clear":
            raise ServiceError(f"article '{request.article}' is deleted")
        article = self._decode(subject) if request.action != "clear" else None
        text = request.text or (_caption_to_ban(published) if request.action == "ban" else "")
        if request.action == "pin":
            _check_length(text, published)
        banned = _sentences_to_ban(text, article, published) if request.action == "ban" else []
        self._open_topic(published)
        decision = Decision(
            action=request.action,
            article_id=published.event.get("article_id", request.article),
            text=text,
            body_sha256=published.event.get("body_sha256"),
            source=subject.whereabouts,
            replaced=None if request.action == "clear" else self._picked_caption(published),
            article=_copy_of(article, published) if article else None,
        )
        ended = self._decisions_on(key) if request.action == "clear" else []
        start = self._captions.end_for(key)
        offset = write(self._settings, self._topics, key, decision, ended)
        if not subject.record:
            return Receipt(banned, None, is_deleted=not published.event, is_retained=False)
        try:
            return Receipt(banned, self._captions.wait_for(key, start, offset, wait_s))
        except ServiceError:  # The decision is stored, so this is no refusal.
            return Receipt(banned, None)

    def _picked_caption(self, published: Published) -> str | None:
        """Under a pin or a suppression, it is the one which that decision replaced, unless the body has changed."""
        if published.caption and not _is_pinned(published):
            return str(published.caption["text"])
        earlier = (stored.decision for stored in self._decisions_on(published.key))
        overruling = (decision for decision in earlier if decision.action in ("pin", "suppress"))
        return next((one.replaced for one in overruling if one.body_sha256 == published.event.get("body_sha256")), None)

    def _clear_without_event(self, request: Request) -> bool:
        """Compaction in time removes a deleted article's tombstone, and its decisions stay. False if there are none."""
        if not self._topics.exists(self._settings.topic):
            return False
        cleared = False
        for key, standing in self._in_force().items():
            last = standing.decisions[-1].decision
            is_meant = str(last.article_id) == request.article if request.by_id else key == request.article.encode()
            if is_meant:
                clearing = Decision(action="clear", article_id=last.article_id, source=last.source)
                write(self._settings, self._topics, key, clearing, standing.decisions)
                cleared = True
        return cleared

    def _find(self, request: Request) -> _Subject:
        settings, topic = self._settings, self._settings.article_topic
        # Asked before the search: every record before these offsets has its event on the caption topic by then.
        with closing(new_consumer(settings, settings.group)) as consumer:
            done = stored_positions(consumer, settings.group, topic, self._topics.partitions(topic))
        if request.by_id:
            published = self._captions.find_by_id(request.article)
        else:
            published = self._captions.find_by_key(request.article.encode())
        if not published:
            advice = "" if request.by_id else "; if its key is not its id, add --by-id"
            raise _NoEventError(f"topic '{settings.caption_topic}' has no event of article '{request.article}'{advice}")
        source = published.source
        if source["topic"] != topic:
            raise ServiceError(f"the article came from topic '{source['topic']}': set {spelled('article_topic')}")
        position = done.get(source["partition"])
        whereabouts = Whereabouts(**source, newest_up_to=max(source["offset"] + 1, position.offset if position else 0))
        return _Subject(published, whereabouts, self._record_at(whereabouts, published) if published.event else None)

    def _record_at(self, place: Whereabouts, published: Published) -> Record | None:
        settings, partition = self._settings, place.partition
        if partition not in self._topics.partitions(place.topic):
            return None
        with closing(Offsets(settings, place.topic, settings.group)) as offsets:
            if not offsets.firsts([partition])[partition] <= place.offset < offsets.ends([partition])[partition]:
                return None
        with closing(Reader(settings, place.topic, settings.group, {})) as reader:
            records = list(reader.within({partition: range(place.offset, place.offset + 1)}))
        return next((record for record in records if record.key in (None, b"", published.key)), None)

    def _decode(self, subject: _Subject) -> Article | None:
        if not subject.record:
            return None
        advice = f"give this command the workers' {spelled('fields')}"
        try:
            article = articles.decode(subject.record, self._settings).article
        except InvalidArticleError as error:
            raise ServiceError(f"cannot read the article ({error}): {advice}") from error
        event = subject.published.event
        if article.body_sha256() != event.get("body_sha256") or ("intro_sha256" in event and not article.intro):
            raise ServiceError(f"the article reads otherwise than its caption event says: {advice}")
        return article

    def _open_topic(self, published: Published) -> None:
        """A decision on a misspelt topic would have no effect."""
        topic, of_workers = self._settings.topic, _settings_of(published).get("override_topic")
        if of_workers not in (None, topic) and not self._topics.exists(topic):
            raise ServiceError(f"topic '{topic}' does not exist: the workers take decisions from '{of_workers}'")
        self._topics.ensure_compacted(topic)
        self._topics.require_compacted(topic)

    def _decisions_on(self, key: bytes) -> list[Stored]:
        return list(self._in_force().get(key, Standing([])).decisions)

    def _in_force(self) -> dict[bytes, Standing]:
        with closing(InForce(self._settings, self._settings.topic, self._topics)) as in_force:
            return in_force.by_key


def _settings_of(published: Published) -> Provenance:
    return read_provenance(published.record.headers) or {}


def _is_pinned(published: Published) -> bool:
    return published.caption.get("field") == "override"


def _caption_to_ban(published: Published) -> str:
    if not published.caption or _is_pinned(published):
        raise ServiceError(f"the article has {'a pinned' if published.caption else 'no'} caption: quote the sentence")
    return str(published.caption["text"])


def _check_length(pin: str, published: Published) -> None:
    longest = _settings_of(published).get("caption_chars")
    if isinstance(longest, int) and len(pin) > longest:
        raise ServiceError(f"the caption has {len(pin)} characters, and this article's captions may have {longest}")


def _sentences_to_ban(text: str, article: Article | None, published: Published) -> list[str]:
    if not article:
        return []
    document = prepare(replace(article, language=published.event.get("language")))
    named = sentences_named_by(text, document)
    if not named:
        raise ServiceError("the article has no such sentence: copy it, or a part of it, from the text")
    if _is_pinned(published) and set(named) & set(sentences_named_by(published.caption["text"], document)):
        raise ServiceError("that sentence is the pinned caption: first pin another, or clear the decisions")
    return [document.sentences[index].text for index in named]


def _copy_of(article: Article, published: Published) -> ArticleCopy:
    """As one text, which a graded file needs. An intro becomes its first paragraph."""
    if article.intro:
        blocks = [article.body] if isinstance(article.body, str) else article.body
        article = replace(article, body=[article.intro, *blocks])
    body, format_, _ = as_one_text(article)
    return ArticleCopy(title=article.title, body=body, format=format_, language=published.event.get("language"))
