"""Captions as the bundled judge picks them."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from summarizers import Article, ConfigurationError
from summarizers.captions.echoes import only_echoes_headline
from summarizers.captions.judge.judge import PART, Chances, Judge
from summarizers.captions.judge.network import Layer
from summarizers.captions.judge.opening import Excerpt
from summarizers.captions.judge.tokens import hash_of_mark, tokenize
from summarizers.model import Model, Part, create, save_part
from summarizers.text.prepare import prepare
from tests.summarizers.samples import summarizer
from tests.summarizers.text.reading import JUDGE

TITLE = "Council approves flood barrier for Marlow Quay"
SCENE = "It had rained for nine days, and nobody in the room had slept much."
NEWS = (
    "Marlow Quay council approved a £14 million flood barrier on Monday, "
    "after the river burst its banks twice in one year."
)
MORE = "The barrier will protect 600 homes."
QUOTATION = "“We have waited long enough. Now we build,” said mayor Ann Lee."
DETAIL = "A Dutch firm is expected to start work on the riverbank in May."
STORY = Article("a", "\n\n".join([SCENE, NEWS, MORE, QUOTATION, DETAIL]), TITLE, "text", "en")
RELEASED_MODEL = Path(__file__).parents[2] / "released" / "1.0.0" / "model"


def summary_of(article=STORY, method="rnn", **options):
    return summarizer(method, **options).summarize([article])[0]


def test_tokens_are_words_and_marks_whatever_their_case_or_style():
    tokens = tokenize(["It's 50 km.", "", "IT’S „港口“"])
    assert tokens.counts.tolist() == [6, 0, 7]
    assert tokens.letters.tolist() == [2, 1, 1, 2, 2, 1, 2, 1, 1, 1, 1, 1, 1]
    assert tokens.word[:3].tolist() == tokens.word[6:9].tolist()
    assert tokens.word[9] == tokens.word[12] == hash_of_mark('"')


def test_tokens_show_their_capitals():
    tokens = tokenize(["ANN LEEThe ferry, 1964The iPad of NATO I"])
    assert tokens.has_seam.tolist() == [False, True, False, False, True, True, False, False, False]
    assert tokens.is_in_capitals.tolist() == [True, False, False, False, False, False, False, True, False]
    assert tokens.follows_space.tolist() == [True, True, True, False, True, True, True, True, True]


def test_a_byline_that_is_glued_to_the_news_raises_the_doubt():
    clean, glued = (summary_of(Article("a", byline + NEWS, TITLE)).caption for byline in ("", "ANN LEE"))
    assert 1 - glued.confidence > 2 * (1 - clean.confidence)


def test_the_judge_passes_over_scene_setting_for_the_news():
    caption = summary_of().caption
    assert (caption.text, caption.review, caption.flags) == (NEWS, False, ())


@pytest.mark.parametrize(
    ("title", "sentence", "language", "is_an_echo"),
    [
        (TITLE, "The council has approved a flood barrier for Marlow Quay.", "en", True),
        ("Ferry crews not paid", "The ferry crews have not been paid.", "en", True),
        ("Veerpont Wierdam vaart weer", "De veerpont van Wierdam vaart weer.", "nl", True),
        ("Stadt eröffnet Bibliothek", "Die Stadt hat die Bibliothek eröffnet.", "de", True),
        (TITLE, "The council has approved a flood barrier for 600 homes.", "en", False),
        (TITLE, "The council has not approved a flood barrier for Marlow Quay.", "en", False),
        ("Will the ferry sail again?", "The ferry will sail again.", "en", False),
        (None, "It is all over for them now.", "en", False),
    ],
)
def test_an_echo_adds_nothing_to_the_headline(title, sentence, language, is_an_echo):
    assert only_echoes_headline(sentence, prepare(Article("a", sentence, title, language=language))) is is_an_echo


def test_a_sentence_that_only_echoes_the_headline_is_taken_if_there_is_no_other():
    echo, further = (
        "The council has approved a flood barrier for Marlow Quay.",
        "A flood barrier will protect 600 homes.",
    )
    assert summary_of(Article("a", f"{echo} {further}", TITLE)).caption.text == further
    assert summary_of(Article("a", f"{echo} {further}", "Relief for the riverside")).caption.text == echo
    assert summary_of(Article("a", echo, TITLE)).caption.text == echo


def test_a_papers_method_keeps_its_own_pick_and_gets_the_judges_confidence():
    story = Article("a", f"Rain fell on the hills for nine days in a row.\n\n{NEWS}", TITLE)
    by_lead, by_judge = summary_of(story, "lead").caption, summary_of(story).caption
    assert (by_lead.text[:4], by_judge.text) == ("Rain", NEWS)
    assert by_lead.confidence < by_judge.confidence
    assert summary_of(method="lead").caption == summary_of().caption


def test_a_pick_from_past_the_opening_gets_a_confidence_too():
    filler = [f"He said it again {count} times." for count in range(2, 20)]
    caption = summary_of(Article("a", "\n\n".join([*filler, NEWS]), TITLE), "lead").caption
    assert caption.text == NEWS
    assert 0 < caption.confidence < 1


@pytest.mark.parametrize(
    "body", ["He also said it would be ready by then, the spokesman added.", "“They lied to us all and they know it.”"]
)
def test_a_caption_that_cannot_stand_alone_asks_for_review(body):
    assert summary_of(Article("a", body, TITLE)).caption.review


def test_review_follows_the_threshold():
    confidence = summary_of().caption.confidence
    marks = [summary_of(review_below=threshold).caption.review for threshold in (0, confidence, confidence + 0.001)]
    assert marks == [False, False, True]


def test_a_language_that_the_judge_has_not_seen_always_asks_for_review():
    news = "Il comune di Portalba ha approvato lunedì una barriera contro le alluvioni da 14 milioni di euro."
    caption = summary_of(Article("a", f"{news} Sarà pronta a maggio.", "Portalba approva la barriera")).caption
    assert (caption.text, caption.review) == (news, True)


def test_confidence_falls_with_what_a_cut_loses():
    whole, clause, stump = (summary_of(Article("a", NEWS, TITLE), caption_chars=n).caption for n in (300, 90, 25))
    assert clause.text == "Marlow Quay council approved a £14 million flood barrier on Monday."
    assert whole.confidence > clause.confidence > 0.5 > stump.confidence


def test_named_captions_are_what_each_length_gives_alone():
    summary = summary_of(captions={"push": 90, "card": 160})
    assert summary.captions == {
        "push": summary_of(caption_chars=90).caption,
        "card": summary_of(caption_chars=160).caption,
    }
    assert (summary.caption, summary.reason) == (summary_of().caption, None)
    assert summary.captions["push"].flags == ("caption_cut",)


def test_alternatives_say_something_else_and_break_no_quotation():
    story = Article("a", f"{STORY.body}\n\n{NEWS.replace('Monday', 'Monday night')}", TITLE)
    summary = summary_of(story, alternatives=10)
    assert {alternative.text for alternative in summary.alternatives} <= {SCENE, MORE, QUOTATION, DETAIL}
    assert len(summary.alternatives) == 4
    assert summary_of(story, alternatives=2).alternatives == summary.alternatives[:2]


def test_a_result_has_the_fields_that_were_asked_for_and_no_others():
    asking = summarizer("lead", captions={"push": 90}, alternatives=1)
    for summary in asking.summarize([Article("empty", ""), Article("wrong", "Text.", format="pdf")]):
        assert (summary.to_dict()["captions"], summary.to_dict()["alternatives"]) == ({"push": None}, [])
    assert not {"captions", "alternatives"} & summary_of().to_dict().keys()


def test_a_model_folder_without_a_judge_uses_the_bundled_one():
    assert summary_of(method="lead", model=RELEASED_MODEL).caption == summary_of(method="lead").caption


def test_a_stored_judge_opens_as_it_was_and_a_later_version_is_refused(tmp_path):
    create(tmp_path)
    part = JUDGE.to_part()
    save_part(tmp_path, PART, part)
    assert summary_of(method="lead", model=tmp_path, caption_chars=60, alternatives=3).caption_fields() == (
        summary_of(method="lead", caption_chars=60, alternatives=3).caption_fields()
    )
    assert json.loads((tmp_path / "judge.json").read_text("utf-8"))["version"] == 4
    save_part(tmp_path, PART, Part(part.config | {"version": 5}, part.arrays))
    with pytest.raises(ConfigurationError, match="has version 5"):
        Judge.of(Model(tmp_path))


def test_a_judge_of_version_2_has_plain_tables(tmp_path):
    create(tmp_path)
    part, tables = JUDGE.to_part(), {"rarity": JUDGE.rarities.table, "phrases": JUDGE.phrases}
    save_part(tmp_path, PART, Part(part.config | {"version": 2}, part.arrays | tables))
    assert summary_of(method="lead", model=tmp_path).caption == summary_of(method="lead").caption


def test_up_to_version_3_the_reader_has_an_equal_share(tmp_path):
    create(tmp_path)
    part = JUDGE.to_part()
    config = {key: value for key, value in part.config.items() if key != "reader_share"}
    save_part(tmp_path, PART, Part(config | {"version": 3}, part.arrays))
    opening = [Excerpt.opening_of(prepare(STORY))]
    earlier, without, alone = (
        np.array([verdict.log_odds for verdict in judge.verdicts(opening)[0]])
        for judge in (Judge.of(Model(tmp_path)), replace(JUDGE, reader=None), replace(JUDGE, reader_share=1))
    )
    assert earlier == pytest.approx((without + alone) / 2)
    assert JUDGE.verdicts(opening)[0][0].log_odds == pytest.approx(0.25 * without[0] + 0.75 * alone[0])


def test_a_threshold_of_one_sends_even_the_surest_caption_to_review():
    assert JUDGE.confidence(Chances(1.0, 1.0), Chances(1.0, 1.0), "en") == 0.999
    assert summary_of(review_below=1).caption.review


@pytest.mark.parametrize(("own_share", "expected"), [(1, 0.881), (0.5, 0.731), (0, 0.5)])
def test_the_calibration_corrects_only_the_quick_judges_share_of_a_verdict(own_share, expected):
    judge = replace(JUDGE, calibration=Layer(np.ones((1, 1)), np.array([2.0])))
    assert judge.confidence(Chances(0.5, 0), Chances(1, 1), "en", own_share) == pytest.approx(expected, abs=1e-3)
