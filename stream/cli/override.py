"""`standfirst override`: the commands with which editors overrule a caption."""

import unicodedata
from contextlib import closing
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any

import orjson
import typer

from stream.overrides.settings import OverrideSettings
from summarizers.cli.display import printable
from summarizers.cli.flags import clear_errors, with_settings
from summarizers.errors import ConfigurationError

if TYPE_CHECKING:
    from stream.overrides.decision import Action, Stored
    from stream.overrides.in_force import Standing

LONGEST_TEXT = 5000
_WAIT_S = 10

app = typer.Typer(help="Editors' decisions on single articles.", no_args_is_help=True)

Article = Annotated[str, typer.Argument(metavar="ARTICLE", help="The article's key, which is usually its id.")]
ById = Annotated[bool, typer.Option("--by-id", help="ARTICLE is an id that is not the key: search every partition.")]
Wait = Annotated[float, typer.Option(min=0, max=3600, help="How long to wait for the new caption event, in seconds.")]


@app.command()
@with_settings
def pin(
    settings: OverrideSettings,
    article: Article,
    caption: Annotated[str, typer.Argument(metavar="CAPTION", help="Plain text.")],
    by_id: ById = False,
    wait_s: Wait = _WAIT_S,
) -> None:
    """Give an article a caption of your own. It stays when the article is revised."""
    _decide(settings, "pin", article, caption, by_id, wait_s)


@app.command()
@with_settings
def ban(
    settings: OverrideSettings,
    article: Article,
    sentence: Annotated[
        str | None, typer.Argument(metavar="[SENTENCE]", help="The sentence or a part of it. Default: the caption.")
    ] = None,
    by_id: ById = False,
    wait_s: Wait = _WAIT_S,
) -> None:
    """Keep a sentence out of an article's captions and highlights."""
    _decide(settings, "ban", article, sentence, by_id, wait_s)


@app.command()
@with_settings
def suppress(settings: OverrideSettings, article: Article, by_id: ById = False, wait_s: Wait = _WAIT_S) -> None:
    """Leave an article without a caption."""
    _decide(settings, "suppress", article, None, by_id, wait_s)


@app.command()
@with_settings
def clear(settings: OverrideSettings, article: Article, by_id: ById = False, wait_s: Wait = _WAIT_S) -> None:
    """End all decisions on an article."""
    _decide(settings, "clear", article, None, by_id, wait_s)


@app.command("list")
@with_settings
def list_decisions(
    settings: OverrideSettings,
    article: Annotated[str | None, typer.Argument(metavar="[ARTICLE]", help="Only this key or id.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line each.")] = False,
) -> None:
    """List the decisions in force, oldest first: time, article, action and text."""
    with clear_errors():
        in_force = [stored for standing in _read_all(settings) for stored in standing.decisions]
    for line in map(_line, sorted(in_force, key=lambda stored: stored.offset)):
        if line["action"] != "clear" and article in (None, line["key"], str(line["article_id"])):
            plain = "{time}  {key}  {action}  {text}".format_map(line | {"text": line["text"] or ""})
            typer.echo(orjson.dumps(line) if as_json else printable(plain).rstrip())


@app.command()
@with_settings
def export(settings: OverrideSettings) -> None:
    """Print the decisions as graded sentences, for `standfirst train --grades`."""
    from stream.overrides.grades import graded_lines

    graded = ungraded = 0
    with clear_errors():
        for standing in _read_all(settings, with_articles=True):
            decisions = [stored.decision for stored in standing.decisions if stored.decision.action != "clear"]
            lines = list(graded_lines(decisions))
            for line in lines:
                typer.echo(orjson.dumps(line))
            graded, ungraded = graded + bool(lines), ungraded + bool(decisions and not lines)
    typer.echo(f"Articles with grades: {graded}. With decisions that grade no sentence: {ungraded}.", err=True)


def _start_log(settings: OverrideSettings) -> None:
    """These commands speak in plain words, so the log keeps to what is wrong."""
    from stream.monitoring import logs

    logs.configure(settings.model_copy(update={"log_level": "warning"}) if settings.log_level == "info" else settings)


def _read_all(settings: OverrideSettings, with_articles: bool = False) -> "list[Standing]":
    from stream.kafka.topics import Topics
    from stream.overrides.in_force import InForce

    _start_log(settings)
    with closing(InForce(settings, settings.topic, Topics(settings), with_articles)) as in_force:
        return list(in_force.by_key.values())


def _line(stored: "Stored") -> dict[str, Any]:
    return {
        "time": datetime.fromtimestamp(stored.timestamp_ms // 1000, UTC).isoformat(),
        "key": stored.key.decode(errors="backslashreplace"),
        "article_id": stored.decision.article_id,
        "action": stored.decision.action,
        "text": stored.decision.text or None,
        "offset": stored.offset,
    }


def _as_typed(argument: str, name: str) -> str:
    """Raises ConfigurationError for an empty argument, such as an unset variable's, and for one that is not UTF-8."""
    if not argument.strip():
        raise ConfigurationError(f"{name} is empty")
    if any(unicodedata.category(character) == "Cs" for character in argument):
        raise ConfigurationError(f"{name} is not UTF-8")
    return argument


def _on_one_line(text: str) -> str:
    """As a caption is: without the line breaks and byte-order marks that come along from a file or a clipboard."""
    text = _as_typed(" ".join(text.replace("\ufeff", "").split()), "the text")
    if len(text) > LONGEST_TEXT:
        raise ConfigurationError(f"the text has over {LONGEST_TEXT} characters")
    if any(unicodedata.category(character) == "Cc" for character in text):
        raise ConfigurationError("the text holds a control character")
    return text


def _decide(
    settings: OverrideSettings, action: "Action", article: str, text: str | None, by_id: bool, wait_s: float
) -> None:
    from stream.overrides.desk import Desk, Request

    _start_log(settings)
    with clear_errors():
        request = Request(action, _as_typed(article, "ARTICLE"), None if text is None else _on_one_line(text), by_id)
        receipt = Desk(settings).decide(request, wait_s)
    for sentence in receipt.banned:
        typer.echo(f"Banned: {printable(sentence)}")
    if receipt.event:
        caption = receipt.event.caption.get("text")
        typer.echo(f"Caption: {printable(caption)}" if caption else "The article now has no caption.")
    elif not receipt.is_known:
        typer.echo(f"Cleared. Topic '{settings.caption_topic}' has no event of this article.")
    elif receipt.is_deleted:
        typer.echo("Stored. The article is deleted, so no event follows.")
    elif receipt.is_retained:
        typer.echo("Stored. The new event has not come yet: a worker with this override topic will publish it.")
    else:
        gone = f"topic '{settings.article_topic}' no longer has the article"
        typer.echo(f"standfirst: stored, but {gone}: the caption changes when it is published again", err=True)
        raise typer.Exit(1)
