"""Generated text, HTML and Markdown, well formed or not."""

import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.errors import InvalidArticleError
from summarizers.text.markup.body import MAX_BODY_CHARS
from summarizers.text.sentences import MAX_SENTENCE_CHARS, MAX_SENTENCES, MAX_STOPS_IN_A_SENTENCE
from tests.summarizers.text.reading import FORMATS, STORIES, caption, letters, pieces, read

WORDS = (
    "The harbour opens in May. ", "Kran", " De ", "Dr. ", "3. ", "She said", "İ", "ẞ", "u\u0308", "🚢", "𝒜", "港。",
    "BERLIN (dpa) - ", "(ANP)", "10:42 ", "Q: ", "Foto: ", "【東京】", "OSLO: ", "you ", "’s", " ", " ",
    " ", ". ", "? ", "!", "…", ", ", ":", '"', "'",
    "„", "“", "”", "(", ")", "\n", "\n\n", "\r\n", "\r", "\t", "\0", "\xa0", "\xad",
    "\u200b", "\ufeff", "\ud800", "\x85", "—", "« ", " »", "¿", ".-", "港", "The post A appeared first on ",
)  # fmt: skip
TAGS = (
    "<p>", "</p>", "<b>", "</b>", "<br>", "<a href='/x'>", "</a>", "<li>", "<div hidden>", "</div>", "<script>",
    "<h1>", "<h2>Most read</h2>", "<body>", "<strong>",
    "</script>", "<!--", "-->", "<", ">", "</>", "</", "<![x[", "<td>",
    "<table>", "<pre>", "<time>", "</time>", "<img>",
    "&eacute;", "&amp; ", "&#128674;", "&nbsp;", "&#10;", "& ", "<article>", "<sup>", "<textarea>", "<em>",
)  # fmt: skip
MARKS = (
    "**",
    "*",
    "_",
    "# ",
    "> ",
    "- ",
    "1. ",
    "[",
    "](/x)",
    "![",
    "\\*",
    "|",
    "---",
    "~~",
    "    ",
    " `a b` ",
    "[^1]",
)
ALPHABETS = {"text": WORDS + MARKS, "html": WORDS + TAGS, "markdown": WORDS + MARKS + TAGS}


def bodies(format_):
    return st.lists(st.sampled_from(ALPHABETS[format_]) | st.characters(), max_size=60).map("".join)


@pytest.mark.parametrize("format_", FORMATS)
@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(data=st.data(), language=st.sampled_from([None, "en", "nl", "de", "fr", "es"]), max_chars=st.integers(10, 80))
def test_spans_cut_out_exactly_a_passages_words_in_both_units(format_, data, language, max_chars):
    body = data.draw(bodies(format_))
    check(body, read(body, language, format_), max_chars)


def check(body, document, max_chars):
    passages = [document.passage(index) for index in range(len(document.sentences))]
    edges = [edge for passage in passages for span in passage.spans for edge in (span.start, span.end)]
    assert edges == sorted(edges)
    if document.candidates:
        passages.append(caption(document, max_chars=max_chars)[0])
        assert 0 < len(passages[-1].text) <= max_chars
    for passage in passages:
        cut = pieces(body, passage)
        assert letters(passage.text) in (letters("".join(cut)), letters("".join(map(html.unescape, cut))))
        assert passage.text.encode().decode() == " ".join(passage.text.split())


def test_a_body_past_the_limit_is_refused():
    with pytest.raises(InvalidArticleError, match="the limit is 2,000,000"):
        read("a" * (MAX_BODY_CHARS + 1))


@pytest.mark.parametrize(("format_", "unit"), [("html", "<div>"), ("markdown", ">"), ("markdown", "*a ")])
def test_endless_markup_is_refused(format_, unit):
    with pytest.raises(InvalidArticleError, match="too much markup"):
        read(unit * 200_000, format_=format_)


@pytest.mark.parametrize(("format_", "opening"), [("html", "<div>" * 20_000), ("markdown", "<span>" * 5_000)])
def test_deep_nesting_is_read(format_, opening):
    assert caption(read(opening + STORIES["en"][0], format_=format_))[0].text == STORIES["en"][0]


def test_a_tag_that_never_ends_loses_only_what_follows_it():
    assert caption(read(f"<p>{STORIES['en'][0]}" + "<a " * 350_000))[0].text == STORIES["en"][0]


def test_only_the_first_sentences_of_a_huge_article_are_ranked_and_it_is_flagged():
    document = read(" ".join(f"Trawler number {n} came home." for n in range(MAX_SENTENCES + 1)))
    assert (len(document.sentences), document.flags) == (MAX_SENTENCES, ("truncated",))


@pytest.mark.parametrize("unit", ["word and ", "x"])
def test_an_endless_sentence_is_broken_up(unit):
    document = read(unit * 100_000)
    assert max(len(sentence.text) for sentence in document.sentences) <= MAX_SENTENCE_CHARS
    assert "caption_cut" in caption(document)[1]


def test_an_endless_row_of_initials_is_broken_up():
    assert {sentence.text.count(".") for sentence in read("J. " * 300).sentences} == {MAX_STOPS_IN_A_SENTENCE}


def test_suspect_sentences_past_the_search_limit_are_excluded_unread():
    suspects = [f"Skipper {n} took a photo of {'a ship and ' * 40}a gull." for n in range(1_000)]
    document = read(" ".join([*suspects, STORIES["en"][0]]))
    assert [document.sentences[index].excluded for index in (0, -2, -1)] == [None, "unchecked", None]
