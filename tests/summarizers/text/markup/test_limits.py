"""Very large bodies, and small ones that would become very large."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.errors import InvalidArticleError
from summarizers.text.markup.body import MAX_BODY_CHARS, MAX_HTML_CHARS
from summarizers.text.markup.tree import MAX_TOKENS_READ
from tests.summarizers.text.reading import FORMATS, STORIES, pickable, pieces, read

FIRST, SECOND = STORIES["en"]


def padded_page(length):
    head = f"<html><head><style>{'a{b:c}' * 100_000}</style><script>"
    rest = f"</script></head><body><p>🚢 {FIRST}</p></body></html>"
    return head + "x" * (length - len(head) - len(rest)) + rest


@pytest.mark.parametrize("format_", [None, "html"])
def test_a_huge_page_of_script_and_style_is_read(format_):
    body = padded_page(MAX_HTML_CHARS)
    document = read(body, format_=format_)
    assert (pieces(body, document.passage(0)), document.flags) == ([f"🚢 {FIRST}"], ())


def test_a_page_past_its_limit_is_refused():
    with pytest.raises(InvalidArticleError, match="10,000,001 characters; the limit is 10,000,000"):
        read(padded_page(MAX_HTML_CHARS + 1))


def test_a_page_may_not_have_more_text_than_other_bodies():
    with pytest.raises(InvalidArticleError, match="characters of text; the limit is 2,000,000"):
        read("<p>" + "a" * (MAX_BODY_CHARS + 1))


@pytest.mark.parametrize(
    "body",
    [
        ("|a" * 512 + "|\n" + "|-" * 512 + "|\n" + "a\n" * 512 + "\n") * 24,
        "|a" * 300 + "|\r" + "|:-:" * 300 + "|\r" + "a\r" * 300,
        "> " + "|a" * 300 + "\n> " + "|-" * 300 + "\n" + "> a\n" * 300,
        "- " + "a|" * 300 + "a\n  " + "-|" * 300 + "-\n" + "  a\n" * 300,
        "1.\t" * 60_000,
    ],
    ids=["tables", "old line ends", "quoted table", "table in a list", "nested lists"],
)
def test_markdown_that_would_grow_without_bounds_is_refused(body):
    with pytest.raises(InvalidArticleError, match="too much markup"):
        read(body, format_="markdown")


def test_a_long_table_of_results_is_read():
    table = "| Ship | Port | Tonnes |\n| --- | --- | --- |\n" + "| Orrow | Fennow | 40 |\n" * 500
    assert pickable(read(f"{FIRST}\n\n{table}")) == [FIRST]


@pytest.mark.parametrize(
    ("format_", "rest"),
    [("html", "<b></b>" * MAX_TOKENS_READ), ("text", "[a_b]" * 5_001), ("text", "&#32;" * 30_001)],
    ids=["tags", "shortcodes", "entities"],
)
def test_what_follows_very_much_markup_is_left_off_and_flagged(format_, rest):
    document = read(f"{FIRST}\n\n{rest}\n\n{SECOND}", format_=format_)
    assert (pickable(document), document.flags) == ([FIRST], ("truncated",))


PARTS = (
    FIRST, SECOND, "F", "ennow ", " ", "\n\n", "🚢", "10", "2", ".", "<p>", "</p>", "<div>", "</div>", "<h1>", "</h2>",
    "<body>", "<article>", "<main>", "<aside>", "<b>", "</b>", "<i>", "</i>", "<a href=#x>", "</a>", "<sup>", "</sup>",
    "<span aria-hidden=true>", "<span class=sr-only>", "<span class=tooltip>", "<span class=caption>", "</span>",
    "<div hidden>", "<div class=sidebar>", "<img alt=F>", "<br>", "<li>", "<td>", "<svg>", "<iframe/>", "<noscript>",
    "</noscript>", "<nitf>", "<byline>", "<code>", "<![CDATA[", "]]>", "&lt;p&gt;", "&lt;/p&gt;", "&amp;", "eacute;",
    "&#1;", "&#xD800;", "&shy;", "[a_b]", "[caption]", "[/caption]", "[embed]", "[/embed]", "{{a}}", "{%a%}", "[…]",
    "[+1 chars]", "[^1]", "`", "**", "[", "](/x)", "# ",
)  # fmt: skip


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(PARTS), max_size=30).map("".join), st.sampled_from([None, *FORMATS]))
def test_any_mixture_of_markup_gives_spans_in_order_and_inside_the_body(body, format_):
    document = read(body, format_=format_, title=body)
    spans = [span for index in range(len(document.sentences)) for span in document.passage(index).spans]
    edges = [0, *(edge for span in spans for edge in (span.start, span.end)), len(body)]
    assert edges == sorted(edges)
    assert all(span.start < span.end for span in spans)
    assert all(document.passage(index).spans for index in document.candidates)
