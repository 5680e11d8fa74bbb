"""A body of blocks gives what the same paragraphs give as one string, with spans by block."""

import html
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers import Article
from summarizers.text.prepare import prepare
from tests.stories import stories
from tests.summarizers.samples import summarizer

SAILS, REPAIRED = "The ferry sails again in May.", "The ferry was repaired in Wierdam."


def pieces(body, passage):
    """What each span holds. It must be the same in code points and in UTF-16 units."""
    found = []
    for span in passage.spans:
        text = "".join(body[span.block])
        found.append(text[span.start : span.end])
        assert text.encode("utf-16-le")[2 * span.start_utf16 : 2 * span.end_utf16].decode("utf-16-le") == found[-1]
    return found


@pytest.mark.parametrize(("format_", "shape"), [("text", "{}"), (None, "{}"), (None, "<p>{}</p>"), ("markdown", "{}")])
def test_blocks_are_ranked_like_paragraphs(format_, shape):
    def picks(summary):
        return summary.caption.text, summary.caption.confidence, [(h.text, h.score) for h in summary.highlights]

    whole = stories(8)
    split = [replace(a, format=format_, body=[None, *map(shape.format, a.body.split("\n\n")), ""]) for a in whole]
    expected, found = summarizer("rnn").summarize(whole), summarizer("rnn").summarize(split)
    assert list(map(picks, found)) == list(map(picks, expected))
    for article, summary in zip(split, found, strict=True):
        assert all(pieces(article.body, passage) == [passage.text] for passage in summary.highlights)


_WORDS = st.lists(st.sampled_from(["ferry", "😀", "<b>old</b>", "&amp;", "café", "sank.", "The", "\n"]), min_size=1)
_TEXT = _WORDS.map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.none() | _TEXT | st.lists(_TEXT, max_size=3), max_size=5))
def test_the_spans_of_every_sentence_hold_its_text(body):
    document = prepare(Article("a", body, language="en"))
    for index, sentence in enumerate(document.sentences):
        assert html.unescape("".join(pieces(body, document.passage(index)))).split() == sentence.text.split()


def test_a_long_caption_has_spans_in_each_of_its_blocks():
    news = "The Wierdam ferry will sail again from 3 May, the harbour board said on Monday."
    more = "A yard in Orrow has fitted the 41-year-old ferry with two new engines and a stronger ramp for lorries."
    body = [f"😀 {news}", None, more]
    [summary] = summarizer("lead", captions="letter=400").summarize([Article("a", body, "Wierdam ferry returns")])
    caption = summary.captions["letter"]
    assert [span.block for span in caption.spans] == [0, 2]
    assert " ".join(pieces(body, caption)) == caption.text


def test_a_block_ends_a_sentence_and_the_markup_that_it_left_open():
    document = prepare(Article("a", ["<h2>A ferry for Wierdam", f"<b>{SAILS}", "<script>a = 1</script>", REPAIRED]))
    assert [document.sentences[index].text for index in document.candidates] == [SAILS, REPAIRED]


def test_the_limits_apply_to_all_blocks_together():
    empty, huge = summarizer("lead").summarize([Article("a", [None]), Article("b", ["word " * 1000] * 500)])
    assert (empty.status, huge.status) == ("skipped", "error")


@pytest.mark.parametrize("body", [[None] * 20_001, [["A"] * 20_001]], ids=["blocks", "paragraphs"])
def test_too_many_blocks_are_refused(body):
    [summary] = summarizer("lead").summarize([Article("a", body)])
    assert summary.reason == "the body has 20,001 blocks; the limit is 20,000"
