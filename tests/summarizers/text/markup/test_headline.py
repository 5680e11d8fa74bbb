"""Telling a page's headline from its logo, its kicker and its crossheads."""

import pytest

from tests.summarizers.text.markup.pages import H1, HEADLINE, LEAD, SECOND, STORY, TEXT, THIRD, page, paragraphs
from tests.summarizers.text.reading import pickable, read

SITE = "<meta property='og:site_name' content='The Daily Post of Fennow and Orrow'>"


@pytest.mark.parametrize(
    "heading",
    [
        f"<h1><span class='article__roofline'>Port plans</span>{HEADLINE}</h1>",
        f"<h1><span class='dachzeile'>Port plans</span> <span class='headline'>{HEADLINE}</span></h1>",
        f"<h1><span class='topline'>Shipping</span>{HEADLINE}</h1>",
        f"<h1 class='aural'>Main menu</h1><h2>{HEADLINE}</h2>",
        f"<nav><h1>Port plans: {HEADLINE}</h1></nav><h2>{HEADLINE}</h2>",
        f"<h1 class='site-title'>Fennow Quay News</h1><h2>{HEADLINE}</h2>",
    ],
)
def test_a_kicker_a_logo_and_a_breadcrumb_are_not_the_headline(heading):
    assert read(page(heading + TEXT)).title == HEADLINE


def test_a_separator_that_is_hidden_from_screen_readers_still_parts_the_words():
    heading = f"<h1><span>Port plans</span><span aria-hidden='true'> – </span><span>{HEADLINE}</span></h1>"
    assert read(page(heading + TEXT)).title == f"Port plans – {HEADLINE}"


@pytest.mark.parametrize(
    ("head", "heading", "expected"),
    [
        (f"<title>New crane | The Daily Post of Fennow and Orrow</title>{SITE}", "<h2>New crane</h2>", "New crane"),
        ("<title>New crane | fennowdailypost.com</title>", "<h2>New crane</h2>", "New crane"),
        (
            "<title>A larger crane for Fennow Quay</title>",
            "<h2>Fennow Quay gets its crane</h2>",
            "Fennow Quay gets its crane",
        ),
        ("<title>Home</title>", f"<h2 itemprop='headline'>{HEADLINE}</h2>", HEADLINE),
        ("<title>Home</title>", f"<h2 class='entry-title'>{HEADLINE}</h2>", HEADLINE),
        ("<title>Home</title>", "<h2>Opening hours</h2>", ""),
    ],
)
def test_a_lower_heading_is_the_headline_if_the_page_says_so(head, heading, expected):
    assert read(page(heading + TEXT, head)).title == expected


@pytest.mark.parametrize(
    "heading",
    ["<h2>Why does Fennow Quay need a crane?</h2>", "<div><h4 class='post-title'>Bus fares rise in April</h4></div>"],
)
def test_a_heading_within_the_text_is_not_its_headline(heading):
    body = f"<article>{paragraphs(LEAD, SECOND)}{heading}{paragraphs(*STORY[2:])}</article>"
    assert pickable(read(body, title=HEADLINE)) == STORY


def test_a_crosshead_that_equals_the_title_does_not_cost_the_opening():
    body = f"{H1}{paragraphs(LEAD, SECOND, THIRD)}<h2>A new crane</h2>{paragraphs(STORY[-1])}"
    document = read(page(body, "<title>A new crane | The Post</title>"))
    assert (document.title, pickable(document)) == (HEADLINE, STORY)


@pytest.mark.parametrize("crosshead", [HEADLINE, "A new crane"])
def test_a_crosshead_that_repeats_the_title_does_not_beat_its_articles_h1(crosshead):
    body = f"<article><h1>A sad day for us all</h1><p>{LEAD}</p><h2>{crosshead}</h2>{paragraphs(*STORY[1:])}</article>"
    document = read(page(body))
    assert (document.title, pickable(document)) == ("A sad day for us all", STORY)
