from dataclasses import replace

import pytest

from summarizers import Article
from tests.summarizers.samples import summarizer

INTRO = "The Wierdam ferry will sail again from May after seven months in the dock."
BODY = "It was a cold morning on the quay.\n\nHe had waited for the ferry since October.\n\nThe repair cost a lot."
ARTICLE = Article("a", BODY, "Wierdam ferry sails again in May", intro=INTRO)


def summarize(options=None, **changes):
    [summary] = summarizer("rnn", **(options or {})).summarize([replace(ARTICLE, **changes)], explain=True)
    return summary


def test_spans_point_into_the_field_that_the_text_is_from():
    fields = {"intro": f"<p>😀</p><p>{INTRO}</p>", None: BODY}
    summary = summarize({"highlight_words": 100}, intro=fields["intro"])
    assert (summary.caption.text, summary.to_dict()["caption"]["field"]) == (INTRO, "intro")
    assert [highlight.field for highlight in summary.highlights] == ["intro", None, None, None]
    for passage in (summary.caption, *summary.highlights):
        [span] = passage.spans
        assert fields[passage.field][span.start : span.end] == passage.text


@pytest.mark.parametrize("body", ["", [], "<img src=a.jpg>", "Watch the video"])
def test_an_article_without_prose_gets_its_intro(body):
    summary = summarize(body=body)
    assert (summary.status, summary.reason, summary.language, summary.caption.text) == ("ok", None, "en", INTRO)


def test_an_intro_needs_no_full_stop():
    caption = summarize(intro=INTRO[:-1]).caption
    assert (caption.text, caption.flags) == (INTRO[:-1], ())


@pytest.mark.parametrize("intro", ["Ferry news", "Subscribe to our newsletter for more.", " ", ARTICLE.title])
def test_an_intro_that_says_nothing_is_passed_over(intro):
    assert summarize(intro=intro).caption == summarize(intro=None).caption


def test_patterns_apply_to_the_intro():
    assert summarize({"patterns": ("in the dock",)}).caption.field is None


def test_a_shortened_intro_keeps_its_spans_in_the_intro():
    caption = summarize({"caption_chars": 50}, body="").caption
    assert (caption.field, caption.flags) == ("intro", ("caption_cut",))
    assert caption.text.startswith(INTRO[caption.spans[0].start : caption.spans[0].end])


def test_a_long_caption_does_not_run_from_the_intro_into_the_body():
    assert (
        summarize({"captions": "letter=600"}, body="The ferry was laid up in October.").captions["letter"].text == INTRO
    )


def test_a_sentence_of_both_fields_is_offered_once_and_near_the_top():
    filler = "".join(f"Worker number {number} painted the hull.\n\n" for number in range(9))
    early, late = (summarize(body=body) for body in (f"{INTRO}\n\n{filler}", f"{filler}{INTRO}"))
    for summary, field in ((early, None), (late, "intro")):
        assert [one.field for one in summary.sentences if one.text == INTRO and not one.excluded] == [field]


def test_only_the_start_of_an_endless_intro_is_read():
    assert "truncated" in summarize(intro=INTRO * 100_000).reason
