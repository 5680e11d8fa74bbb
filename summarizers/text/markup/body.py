"""A body in any format to the text that a reader sees."""

from summarizers.document import Article
from summarizers.errors import InvalidArticleError
from summarizers.text.markup.detection import detect_format
from summarizers.text.markup.html import read_html
from summarizers.text.markup.markdown import read_markdown
from summarizers.text.visible import Visible, read_text, tidy

MAX_BODY_CHARS = 2_000_000
MAX_VISIBLE_CHARS = 500_000
MAX_LINES = 20_000

_READERS = {"text": read_text, "html": read_html, "markdown": read_markdown}


def read_body(article: Article) -> tuple[Visible, bool]:
    """The tidy visible text, and whether its end was left off."""
    if len(article.body) > MAX_BODY_CHARS:
        raise InvalidArticleError(f"the body has {len(article.body):,} characters; the limit is {MAX_BODY_CHARS:,}")
    format_ = article.format or detect_format(article.body)
    if format_ not in _READERS:
        raise InvalidArticleError(f"'format' is not one of {', '.join(_READERS)}")
    visible = _READERS[format_](article.body)
    text = tidy(visible.text[:MAX_VISIBLE_CHARS])
    if len(text) > MAX_LINES:
        text = "\n".join(text.split("\n", MAX_LINES)[:MAX_LINES])
    return visible._replace(text=text), len(text) < len(visible.text)
