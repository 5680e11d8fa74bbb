"""Works out a body's format where the event does not give it."""

import re

from summarizers.document import Format
from summarizers.text.markup.news_xml import is_news_xml

_HTML = re.compile(
    r"<(?:/(?:p|div|span|a|b|i|em|strong|h[1-6]|li|ul|ol|td|table|figure|article|section|blockquote|body|html|script"
    r"|su[bp]|br) *+>"
    r"|(?:p|br|div|html|body) *+/?>|(?:p|div|img|a|span|br|html|body) [a-z-]+=|!doctype html|!--[^<>]{0,300}-->)",
    re.IGNORECASE,
)
_MARKDOWN = {
    "# ": re.compile(r"^\ufeff?#{1,6} \S", re.MULTILINE),
    "](": re.compile(r"\]\((?:https?://|mailto:|[/#.]|\{[{%]|[\w/-]{1,200}\.\w{2,4}[ )])"),
    "]: ": re.compile(r"^\[[^\]\n]{1,50}\]: (?:https?://|/)", re.MULTILINE),
    "**": re.compile(r"(?<![\w*])\*\*\w[^*\n]{0,300}(?<! )\*\*(?![\w*])"),
    "---": re.compile(r"\A\ufeff?---\r?\n[\w-]+: "),
    "+++": re.compile(r"\A\ufeff?\+\+\+\r?\n[\w-]+ ?= ?"),
    "```": re.compile(r"^```", re.MULTILINE),
    "|": re.compile(r"---:? ?\| ?:?---"),
    "\n===": re.compile(r"\w\r?\n={3,}+\r?$", re.MULTILINE),
}


def has_tags(body: str) -> bool:
    return "<" in body and (_HTML.search(body) is not None or is_news_xml(body))


def detect_format(body: str) -> Format:
    """Only real tags or unmistakable Markdown count, so that `<4%` and `3*8` stay text."""
    is_html = has_tags(body)
    if is_html and body.lstrip("\ufeff \t\r\n").startswith("<"):
        return "html"
    if any(cue[-1] in body and cue in body and pattern.search(body) for cue, pattern in _MARKDOWN.items()):
        return "markdown"
    return "html" if is_html else "text"
