"""A body in any format to the text that a reader sees."""

from typing import get_args

from summarizers.document import Article, Format
from summarizers.errors import InvalidArticleError
from summarizers.text.languages.catalogue import Languages
from summarizers.text.markup.about import About
from summarizers.text.markup.detection import detect_format, has_tags
from summarizers.text.markup.escaped import with_real_tags
from summarizers.text.markup.hidden import hidden_story, hiding_classes
from summarizers.text.markup.html import parse_html
from summarizers.text.markup.layout import lay_out
from summarizers.text.markup.leftovers import without_leftovers
from summarizers.text.markup.markdown import parse_markdown
from summarizers.text.markup.page import Page
from summarizers.text.markup.story import Story, find_story
from summarizers.text.markup.tree import TreeBuilder
from summarizers.text.visible import SourceMap, Visible, displayed, read_text, tidy

MAX_BODY_CHARS = 2_000_000
MAX_HTML_CHARS = 10_000_000
"""A page may be longer than other bodies, since most of it is script and style."""
MAX_VISIBLE_CHARS = 500_000
MAX_OF_CHARACTER = {"\n": 20_000, "&": 30_000, "[": 5_000, "{": 5_000}
"""Each line costs time, and so does each character that may start leftover markup."""
MAX_TITLE_CHARS = 1_000

_FORMATS = get_args(Format)


def read_body(body: str, format_: Format | None, title: str | None, languages: Languages) -> tuple[Visible, bool]:
    """The tidy visible text, and whether its end was left off. Raises InvalidArticleError."""
    if format_ and format_ not in _FORMATS:
        raise InvalidArticleError(f"'format' is not one of {', '.join(_FORMATS)}")
    if len(body) > MAX_BODY_CHARS:
        is_html = (format_ or detect_format(body[:MAX_VISIBLE_CHARS])) == "html"
        _refuse_past(len(body), MAX_HTML_CHARS if is_html else MAX_BODY_CHARS, "characters")
    return _read(body, format_, title, languages)


def read_title(article: Article, visible: Visible, languages: Languages) -> str:
    """The article's title without markup. For an article without one, the headline in its body."""
    title = tidy((article.title or visible.headline)[:MAX_TITLE_CHARS])
    if any(mark in title for mark in "<&[{*"):
        title = _read(title, None, None, languages)[0].text
    return displayed(title).strip()


def _read(body: str, format_: Format | None, title: str | None, languages: Languages) -> tuple[Visible, bool]:
    source = with_real_tags(body) if len(body) <= MAX_BODY_CHARS else body
    if format_ == "text" and source is not body and not has_tags(body):
        format_ = "html"
    format_ = format_ or detect_format(source)
    if format_ == "text":
        visible, is_truncated = read_text(body), False
    else:
        tree = parse_html(source) if format_ == "html" else parse_markdown(source)
        page, story = _page_and_story(tree, title, languages)
        visible = Visible(
            text=page.text,
            source=SourceMap(body, page.pieces),
            furniture=story.furniture,
            roles=page.roles,
            links=page.links,
            bold=page.bold,
            code=page.code,
            standfirst=story.standfirst,
            headline=story.headline,
        )
        is_truncated = tree.is_truncated or page.is_truncated
    text = _within_limits(tidy(visible.text[:MAX_VISIBLE_CHARS]))
    is_truncated |= len(text) < len(visible.text)
    return without_leftovers(visible._replace(text=text), is_decoded=format_ != "text"), is_truncated


def _within_limits(text: str) -> str:
    """The text up to the first character of which it has too many."""
    for character, limit in MAX_OF_CHARACTER.items():
        if len(text) > limit and text.count(character) >= limit:
            text = character.join(text.split(character, limit)[:limit])
    return text


def _page_and_story(tree: TreeBuilder, title: str | None, languages: Languages) -> tuple[Page, Story]:
    classes = hiding_classes(tree.about_page)
    page = lay_out(tree.root, classes)
    _refuse_past(len(page.text), MAX_BODY_CHARS, "characters of text")
    about = About.read(tree.about_page, title)
    story = find_story(page, about, languages)
    if revealed := hidden_story(page.hidden, story.prose, bool(story.headline)):
        page = lay_out(tree.root, classes, revealed)
        story = find_story(page, about, languages)
    return page, story


def _refuse_past(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InvalidArticleError(f"the body has {size:,} {unit}; the limit is {limit:,}")
