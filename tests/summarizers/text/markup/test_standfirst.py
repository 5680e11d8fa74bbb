"""The editor's summary between a page's headline and its text."""

import pytest

from summarizers import Article, Summarizer
from tests.summarizers.text.markup.pages import H1, HEADLINE, OTHER, STORY, TEXT, page
from tests.summarizers.text.reading import caption, pickable, pieces, read

UNSTOPPED = "The port is to spend four million euros on a crane that can unload the largest ships of the coast"
STANDFIRST = UNSTOPPED + "."
BETWEEN = "<div class='byline'>Ann Lee</div><figure><img src='a.jpg'><figcaption>The quay</figcaption></figure>"


def article(opening, description=""):
    head = f"<title>{HEADLINE} | The Post</title><meta name='description' content='{description}'>"
    return page(f"<article>{opening}<div class='text'>{TEXT}</div></article>", head)


@pytest.mark.parametrize("text", [STANDFIRST, UNSTOPPED])
@pytest.mark.parametrize(
    "opening",
    [
        f"{H1}{BETWEEN}<h2>{{}}</h2>",
        f"<h2>{HEADLINE}</h2><h3><strong>{{}}</strong></h3>",
        f"{H1}<p class='article-subtitle'>{{}}</p>",
        f"{H1}<div class='leadText'><p>{{}}</p></div>",
        f"{H1}<div itemprop='description'><p>{{}}</p></div>",
        f"{H1}<p class='headline__lead'>{{}}</p>",
        f"{H1}<div class='commentLead'>{{}}</div>",
        f"<header class='caption-style'>{H1}<p class='dek'>{{}}</p></header>",
    ],
)
def test_a_standfirst_may_be_picked_however_it_is_set(opening, text):
    assert pickable(read(article(opening.format(text), description=STORY[0]))) == [text, *STORY]


def test_the_pages_description_shows_a_short_heading_to_be_one():
    text = "Four million euros will buy a crane for the largest ships"
    assert pickable(read(article(f"{H1}<h2>{text}</h2>", description=text))) == [text, *STORY]
    assert pickable(read(article(f"{H1}<h2>{text}</h2>"))) == STORY


def test_a_long_name_that_the_description_also_has_proves_nothing():
    name = "Harbour Commission President Ingeborg van der Marl"
    photo_text = f"<div><p class='lead-in'>{name} waves from the quay on a cold morning.</p></div>"
    assert pickable(read(article(photo_text + H1, description=f"A plan by {name} meets with doubt."))) == STORY


@pytest.mark.parametrize(
    "line",
    [
        "<h2>Why does a small port need a crane of this size, and who is going to pay for it in the end?</h2>",
        "<h2>A larger crane for the harbour and for its many ships</h2>",
        f"<div class='newsletter'><p class='intro'>{OTHER}</p></div>",
        f"<h4 class='byline'>{OTHER}</h4>",
        f"<p class='player__subtitle'>{OTHER[:-1]}</p>",
        "<h2>Why the port says that it cannot choose the crane vs. the new lock</h2>",
        f"<aside><h3>{OTHER}</h3></aside>",
        f"<h3><a href='/cats'>{OTHER}</a></h3>",
        "<p class='subtitle'>Posted by Ann Lee, who covers shipping for the Fennow Post</p>",
        "<p class='subtitle'>The port is to spend four million euros on a crane for:</p>",
        "<p class='subtitle'>The port is to spend four million euros on a crane for the</p>",
    ],
)
def test_other_lines_under_the_headline_stay_out(line):
    assert pickable(read(article(H1 + line))) == STORY


def test_half_a_sentence_before_stray_line_breaks_is_no_standfirst():
    half, rest = "The port is to spend four million euros on a crane from Orrow Heavy", "Industries, it said."
    body = page(
        f"{H1}<div>{'<br><br>'.join([half, rest, *STORY])}</div>", f"<meta name='description' content='{half} {rest}'>"
    )
    assert half not in pickable(read(body))


def test_a_date_inside_a_standfirst_stays_out():
    assert pickable(read(article(f"{H1}<h2>{STANDFIRST} <time>Monday, the third of May</time></h2>"))) == [
        STANDFIRST,
        *STORY,
    ]


def test_one_without_its_stop_is_printed_as_written_and_not_flagged():
    body = article(f"{H1}<p class='standfirst'>{UNSTOPPED}</p>")
    document = read(body)
    passage, flags = caption(document, favourite=document.candidates[0])
    assert (passage.text, pieces(body, passage), flags) == (UNSTOPPED, [UNSTOPPED], ())


@pytest.mark.parametrize(("text", "goes_on"), [(STANDFIRST, True), (UNSTOPPED, False)])
def test_a_long_slot_runs_no_sentence_into_one_without_its_stop(text, goes_on):
    follow_up = (
        "Since 2019 most container lines have sent their cargo to Wierdam instead, which lies 40 miles further north "
        "and has cost the port a third of its income."
    )
    body = page(f"{H1}<p class='standfirst'>{text}</p><p>{follow_up} {STORY[2]}</p>")
    [summary] = Summarizer("lead", captions={"newsletter": 400}).summarize([Article("a", body, language="en")])
    assert summary.captions["newsletter"].text.startswith(text)
    assert (follow_up in summary.captions["newsletter"].text) is goes_on


def test_an_accusation_without_its_stop_is_not_joined_to_its_source():
    claim = "The harbour master of Fennow Quay took bribes from a maker of cranes"
    document = read(
        page(f"{H1}<p class='standfirst'>{claim}</p><p>That is according to a lawsuit filed on Monday.</p>")
    )
    passage, flags = caption(document, favourite=document.candidates[0])
    assert (passage.text, flags) == (claim, ("caption_in_doubt",))
