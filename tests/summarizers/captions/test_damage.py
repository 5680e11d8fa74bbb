"""Sentences that lost a word or a space when a feed stripped their tags."""

import pytest

from summarizers import Article
from summarizers.captions.flaws import Flaw, FlawFinder
from tests.summarizers.samples import summarizer
from tests.summarizers.text.reading import STORIES, each, read

DAMAGED = {
    "en": [
        "The harbour board will pay Â£2m for the townâ€™s new crane.",
        "The harbour board has ordered a new crane for the...",
        "The harbour board has reopened the for the first time in two years.",
        "Shares in the ferry company fell on Monday after its .",
        "The mayor called the new crane “.” at the opening on Monday.",
        ", who ran the harbour for nine years, has ordered a new crane.",
        "The skipper who sank the ferry -- -- has been fined by a court.",
        "The town will show its new documentaryFerry Tales on the quay in May.",
        "Shares of Fennow Ferries Inc. FNF -3.42% fell after the firm lost a boat.",
        "The shipyard FennowFennow has ordered a new crane for its north quay.",
    ],
    "de": ["Die Werft NordwerkNordwerk hat einen neuen Kran für den Hafen bestellt."],
    "nl": ["De gemeente Wierdam koopt volgend jaar een nieuwe kraan voor de ."],
}
SOUND = [
    ("The harbour choir sang an a cappella hymn when the new crane arrived.", None),
    ("The harbour board has ordered a new crane from a firm in Marl .", None),
    ("The harbour board has ordered a crane . . . and a tug to move it.", None),
    ("The start-up harbourBits has sold its first crane to the port of Marl.", "harbourBits sells a crane"),
    ("The port now sells ferry tickets through easyJet and on YouTube.", None),
]


def caption_of(body, language="en", title=None):
    return summarizer("lead").summarize([Article("a", body, title, language=language)])[0].caption


@each(DAMAGED)
def test_a_damaged_sentence_is_passed_over(language, text):
    assert caption_of(f"{text}\n\n{STORIES[language][0]}", language).text == STORIES[language][0]


@each(DAMAGED)
def test_with_nothing_else_it_is_flagged_and_sent_to_review(language, text):
    caption = caption_of(text, language)
    assert ("caption_damaged" in caption.flags, caption.review) == (True, True)
    assert "caption_partial_quotation" not in caption.flags


@pytest.mark.parametrize(("text", "title"), SOUND)
def test_a_brand_or_a_stray_space_is_no_damage(text, title):
    assert "caption_damaged" not in caption_of(text, title=title).flags


def test_an_ellipsis_is_a_feeds_cut_only_where_the_text_ends():
    text = "The harbour board has ordered a new crane, and the mayor called it…"
    assert "caption_damaged" in caption_of(f"{text} Read more").flags
    assert FlawFinder(read(f"{text} {STORIES['en'][1]}")).flaw(0, 0) < Flaw.DAMAGED
