"""Which sentences an editor's text names, and that a banned one is picked for nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers import Article, Summarizer
from summarizers.text.bans import _Wording, sentences_named_by
from summarizers.text.prepare import prepare

SENTENCES = [
    "The harbour board, which met on Monday, has ordered a new crane for the north quay from a yard in Marl.",
    "It won’t arrive before the café by the lock reopens in May.",
    "He said no.",
    "The board said that the old crane has no future at the quay.",
]
ARTICLE = Article("a", f"<p>FENNOW (AP) — {' '.join(SENTENCES)}</p>".replace("crane for", "<b>crane</b> for"))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (SENTENCES[0], [0]),
        (f"FENNOW (AP) — {SENTENCES[0]}", [0]),
        ("The harbour board has ordered a new crane…", [0]),
        (SENTENCES[0].replace("Monday", "Tuesday"), [0]),
        ("\ufeffIT WON'T ARRIVE\u00a0before the cafe\u0301\r\n", [1]),
        (" ".join(SENTENCES[1:3]), [1, 2]),
        ("crane", [0, 3]),
        ("He then said that there was no ship.", []),
        ("The mayor has ordered lunch.", []),
        ("…", []),
    ],
)
def test_a_text_names_its_sentences(text, named):
    assert sentences_named_by(text, prepare(ARTICLE)) == named


def test_a_part_of_a_sentence_without_spaces_names_it():
    document = prepare(Article("a", "港口周一订购了一台新起重机。渡轮将在五月恢复航行。", language="zh"))
    assert sentences_named_by("渡轮将在五月…", document) == [1]


@settings(derandomize=True, max_examples=200)
@given(*[st.lists(st.sampled_from("abc"), max_size=9)] * 2)
def test_shared_words_are_counted_as_the_usual_table_counts_them(one, other):
    row = [0] * (len(one) + 1)
    for word in other:
        above, row = row, [0]
        for place, own in enumerate(one):
            row.append(above[place] + 1 if own == word else max(above[place + 1], row[-1]))
    assert _Wording(one)._words_shared_in_order(other) == row[-1]


def summary_without(*banned):
    summarizer = Summarizer("lead", device="cpu", banned=banned, captions={"push": 60, "long": 600}, alternatives=3)
    return summarizer.summarize([ARTICLE])[0]


def test_a_banned_sentence_is_no_caption_alternative_or_highlight():
    assert "harbour" in summary_without().caption.text
    summary = summary_without(summary_without().captions["push"].text)
    assert "harbour" not in str(summary.to_dict())
    assert (summary.status, summary.reason.split(", ")[0]) == ("ok", "sentence_banned")


def test_a_ban_that_names_nothing_is_flagged_and_one_that_names_everything_leaves_no_caption():
    assert summary_without("The mayor has ordered lunch.").reason == "ban_unmatched"
    assert summary_without(*SENTENCES).status == "skipped"


INTERVIEW = [
    "The harbour master spoke about the new crane on Monday.",
    "Q: Who is to blame for the delay?",
    "The mayor of Marl took bribes from the crane's maker for years.",
]
TWEET = [
    "The harbour board has ordered a new crane for the north quay.",
    "The mayor of Marl is a fraud who has robbed the harbour for years.",
    "— Ina Marl (@inamarl) May 3, 2031",
    "The crane will arrive from a yard in Wessel in May.",
]


@pytest.mark.parametrize("option", ["banned", "patterns"])
@pytest.mark.parametrize(
    ("paragraphs", "excluded", "expected", "flags"),
    [
        (TWEET, TWEET[:1], TWEET[3], ()),
        (INTERVIEW, INTERVIEW[:2], INTERVIEW[2], ("caption_partial_quotation",)),
    ],
)
def test_excluding_a_sentence_makes_nobodys_words_the_publishers(option, paragraphs, excluded, expected, flags):
    article = Article("a", "\n\n".join(paragraphs), language="en")
    [summary] = Summarizer("lead", **{option: excluded}).summarize([article])
    assert (summary.caption.text, summary.caption.flags) == (expected, flags)


def test_a_pattern_also_holds_for_the_fragment_that_is_all_of_an_article():
    article = Article("a", "The Fennow ferry will stop sailing at night, the sta… [+2417 chars]")
    assert [Summarizer("lead", patterns=p).summarize([article])[0].status for p in ([], ["fennow"])] == [
        "ok",
        "skipped",
    ]
