"""Finding the story on a whole page, with helpful names, with misleading names and with none."""

import re
from itertools import count

import pytest

from tests.summarizers.text.markup.pages import (
    H1,
    HEADLINE,
    LEAD,
    OTHER,
    SECOND,
    STORY,
    TEXT,
    page,
    paragraphs,
)
from tests.summarizers.text.reading import pickable, read, texts


def comment(number):
    return (
        f"<div class='comment'><div class='who'><a href='/u{number}'>Reader {number}</a></div><div>{number} May</div>"
        f"<div class='says'><p>Reader {number} thinks that the money should have gone to the swimming pool instead.</p>"
        f"<p>Nobody asked the {number} people in the street behind the harbour.</p></div><a href='#r'>Reply</a></div>"
    )


def teaser(number):
    return (
        f"<div class='related'><h3><a href='/s{number}'>Story number {number} from the coast</a></h3>"
        f"<p>Ferry crew {number} went back to work on Monday after a pay deal that took all weekend.</p></div>"
    )


def scrambled(html):
    """Each name gives way to one that means nothing. Equal names stay equal."""
    numbers, letters = {}, str.maketrans("0123456789", "qwzxkvjhgf")

    def meaningless(name):
        return "z" + str(numbers.setdefault(name[0], len(numbers))).translate(letters)

    return re.sub(r"(?<=class=')[^']*", lambda names: re.sub(r"\S+", meaningless, names[0]), html)


def all_different(html):
    numbers = count()
    return scrambled(re.sub(r"(?<=class=')[^']*", lambda _: f"n{next(numbers)}", html))


COMMENTS = "<div class='comments'>" + "".join(map(comment, range(1, 25))) + "</div>"
TEASERS = "<div class='more'>" + "".join(map(teaser, range(12))) + "</div>"
PHOTO = f"<div class='caption'><img src='a.jpg'><span>{OTHER}</span></div>"

LAYOUTS = {
    "side column after": f"<div class='main'>{H1}<div class='text'>{TEXT}</div></div><div class='sidebar'><p>"
    f"{OTHER}</div>",
    "side column before": f"<div class='sidebar'><p>{OTHER}</p></div><div class='main'>{H1}{TEXT}</div>",
    "side column beside": f"{H1}<div class='row'><div class='text'>{TEXT}</div><div class='sidebar'><p>{OTHER}"
    f"</div></div>",
    "many comments": f"<div class='main'>{H1}<div class='text'>{TEXT}</div>{COMMENTS}</div>",
    "many teasers after": f"<div class='main'>{H1}<div class='text'>{TEXT}</div>{TEASERS}</div>",
    "many teasers before": f"{TEASERS}<div class='main'>{H1}<div class='text'>{TEXT}</div></div>",
    "teaser inside": f"{H1}<div class='text'>{paragraphs(*STORY[:2])}{teaser(1)}{paragraphs(*STORY[2:])}</div>",
    "photo before": f"<article>{H1}{PHOTO}{TEXT}</article>",
    "photo inside": f"<article>{H1}<p>{LEAD}</p>{PHOTO}{paragraphs(*STORY[1:])}</article>",
    "photo text apart": f"{H1}<div><img alt='{OTHER}'></div><div class='credit'>{OTHER}</div><div class='t'>"
    f"{TEXT}</div>",
    "photo text below": f"<article>{H1}<img src=a><div class='credit'>{OTHER}</div>{TEXT}</article>",
    "photo text beside": f"<article>{H1}<p><img src=a><span class='credit'>{OTHER}</span></p>{TEXT}</article>",
    "box inside": f"{H1}<div class='t'><p>{LEAD}</p><div class='promo'><p>{OTHER}</p></div>"
    f"{paragraphs(*STORY[1:])}</div>",
    "form before": f"<article>{H1}<div class='signup'><p>{OTHER}</p><input type=email></div>{TEXT}</article>",
    "author after": f"<article>{H1}<div class='text'>{TEXT}</div><div class='bio'><p>{OTHER}</p></div></article>",
    "note in italics": f"<article>{H1}{TEXT}<p><em>{OTHER}</em></p></article>",
    "note in small type": f"<article>{H1}{TEXT}<p style='font-size: 10px'>{OTHER}</p></article>",
    "lead in the header": f"<header>{H1}<p class='intro'>{LEAD}</p></header>{PHOTO}<div class='t'>"
    f"{paragraphs(*STORY[1:])}</div>",
    "a box for each paragraph": H1 + "".join(f"<div class='block'><p>{sentence}</p></div>" for sentence in STORY),
    "no p elements": f"<div>{H1}<div class='text'>{'<br><br>'.join(STORY)}</div></div><div class='footer'>"
    f"{OTHER}</div>",
    "the rest behind a wall": f"<div>{H1}<div class='free'><p>{LEAD}</p></div><div class='paid'>"
    f"{paragraphs(*STORY[1:])}</div></div>",
    "layout table": f"<table><tr><td class='sidebar'><p>{OTHER}</td><td class='text'>{H1}{TEXT}</td></tr></table>",
    "logo in h1": f"<h1>The Fennow Post</h1><div class='sidebar'><p>{OTHER}</div><div><h2>{HEADLINE}</h2>{TEXT}</div>",
    "next story follows": f"<article>{H1}{TEXT}</article><article><h1>Cats</h1>"
    f"{paragraphs(OTHER, OTHER[:-1] + ' too.')}</article>",
    "title again below": f"<div>{H1}<div class='text'>{TEXT}</div></div><div class='card'><h1>{HEADLINE}</h1>"
    f"<p>{OTHER}</div>",
}


@pytest.mark.parametrize("rename", [str, scrambled, all_different], ids=["named", "scrambled", "all different"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_story_is_found_whatever_the_names(layout, rename):
    assert pickable(read(rename(page(LAYOUTS[layout])))) == STORY


@pytest.mark.parametrize("is_page", [True, False])
@pytest.mark.parametrize(
    "wrapper",
    [
        "<div class='sidebar-grid'><div class='sidebar-grid__content'>{}</div></div>",
        "<div class='share-wrapper'>{}</div>",
        "<div id='ad-container'>{}</div>",
        "<div class='content-and-comments'>{}</div>",
        "<div class='related-layout'>{}</div>",
        "<div class='modal'>{}</div>",
        "<section class='author-page gallery'>{}</section>",
        "<span class='social'>{}</span>",
        "<aside>{}</aside>",
        "<figure>{}</figure>",
        "<nav>{}",
        "<a href='/home'>{}",
        "<a name='top'>{}</a>",
    ],
)
def test_a_box_that_holds_the_story_is_no_furniture(wrapper, is_page):
    body = H1 + wrapper.format(TEXT)
    assert pickable(read(page(body) if is_page else body)) == STORY


def test_a_lead_that_restates_the_headline_overrules_a_name():
    body = f"{H1}<div class='ad-slot-parent'><p>{LEAD}</p></div>{paragraphs(*STORY[1:])}"
    assert pickable(read(page(body))) == STORY


@pytest.mark.parametrize("name", ["cookie-banner", "wp-caption"])
def test_a_lone_notice_or_photo_text_is_no_story(name):
    assert pickable(read(page(f"{H1}<div class='{name}'><p>{OTHER}</p></div>"))) == []


def test_text_beside_a_picture_is_story_if_it_is_set_like_the_rest():
    body = paragraphs(*(f"<span class='s1'>{sentence}</span>" for sentence in STORY))
    assert pickable(read(body.replace("<p>", "<p><img src=a>", 1))) == STORY


def test_a_name_in_italics_after_a_picture_does_not_split_its_sentence():
    assert pickable(read(f"<p><img src=a><i>Fennow</i>{LEAD.removeprefix('Fennow')}</p><p>{SECOND}</p>")) == STORY[:2]


def test_a_name_on_every_paragraph_means_nothing():
    assert pickable(read(page(H1 + TEXT.replace("<p>", "<p class='share-text'>")))) == STORY


@pytest.mark.parametrize(
    "names",
    [
        "id='ad3f91c2-77b0-4e1d-9c55-0b8e2f6a41d7'",
        "id='c07b52e9-ad12-4f60-8a13-5e9d7c2b30f8'",
        "id='ad482913'",
        "class='css-1ad9x'",
        "class='sc-bdVaJa AdXkqz'",
        "class='Text_root__nav3X'",
        "class='has-ad after-promo'",
        "class='print:hidden overflow-hidden'",
    ],
)
def test_a_made_up_or_describing_name_does_not_cost_the_lead(names):
    body = f"<article>{H1}<div {names}><p>{LEAD}</p></div><div class='text'>{paragraphs(*STORY[1:])}</div></article>"
    assert pickable(read(page(body))) == STORY


def test_the_paragraph_that_the_page_gives_as_its_description_is_the_lead():
    body = f"{H1}<div class='share-header'><p>{LEAD}</p></div><div class='text'>{paragraphs(*STORY[1:])}</div>"
    assert pickable(read(page(body, f"<meta name=description content='{LEAD}'>"))) == STORY


def test_nothing_before_a_described_opening_is_a_lead():
    body = f"{H1}<div><p>{OTHER}</p></div><div class='text'>{TEXT}</div>"
    assert pickable(read(page(body, f"<meta property=og:description content='{LEAD[:70]}…'>"))) == STORY


def test_sections_with_a_picture_each_are_no_photo_texts():
    sections = "".join(f"<section><img src=a><p>{sentence}</p></section>" for sentence in STORY)
    assert pickable(read(sections)) == STORY


def test_a_list_of_linked_items_is_the_story_if_there_is_no_other():
    items = "".join(f"<div><h2><a href=/a>The next thing to see</a></h2><p>{sentence}</p></div>" for sentence in STORY)
    assert pickable(read(page(H1 + items))) == STORY


def test_a_story_that_is_all_in_italics_has_no_closing_notes():
    assert pickable(read(paragraphs(*(f"<i>{sentence}</i>" for sentence in STORY)))) == STORY


@pytest.mark.parametrize(
    "body",
    [
        f"<main><div>Loading</div></main><div hidden id='S:1'>{H1}{TEXT}</div>",
        f"<main>{H1}<p>{LEAD}</p></main><div hidden id='S:a'>{paragraphs(*STORY[1:])}</div>",
        f"<div>Loading…</div><div style='display:none'>{TEXT}</div>",
        f"{H1}<div class='text hidden'>{TEXT}</div>",
        f"<div aria-hidden=true><main>{H1}{TEXT}</main></div><div role=dialog>{paragraphs(OTHER, OTHER)}</div>",
        f"<div id=app></div><noscript>{H1}{TEXT}</noscript>",
        f"<template><article>{H1}{TEXT}</article></template>",
    ],
)
def test_a_hidden_story_is_read_when_the_page_shows_no_other(body):
    assert pickable(read(page(body))) == STORY


@pytest.mark.parametrize("hidden", ["<div hidden>{}</div>", "<div class='cookie-banner hidden'><h1>Hello</h1>{}</div>"])
def test_hidden_text_stays_hidden_beside_a_short_story(hidden):
    assert texts(read(f"<p>{LEAD}</p>{hidden.format(paragraphs(*[OTHER] * 9))}")) == [LEAD]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (page(LAYOUTS["logo in h1"]), HEADLINE),
        (page(TEASERS + H1 + TEXT), HEADLINE),
        (f"# {HEADLINE}\n\n{LEAD}", HEADLINE),
        (page(H1 + TEXT, f"<title>{HEADLINE} - The Post, for all news from the coast</title>"), HEADLINE),
        (TEXT, ""),
    ],
    ids=["under a logo", "under teasers", "markdown", "shorter than the site's name", "none"],
)
def test_an_article_without_a_title_takes_its_headline(body, expected):
    assert list(read(body).title_words) == expected.lower().split()


@pytest.mark.parametrize(
    "opening",
    [
        f"{H1}<h2>{LEAD}</h2>",
        f"<h4>{LEAD}</h4>",
        f"<div class='wp-block-cover'><img src='a.jpg'><div><p>{LEAD}</p></div></div>",
        f"<img src='a.jpg'><p class='mt-2 text-xs'>{OTHER}</p><p>{LEAD}</p>",
        f"<p><img src='a.jpg'><span class='caption'>{OTHER}</span><span class='credit'>Ann Lee</span>{LEAD}</p>",
        f"<p>{LEAD}</p><h3>{OTHER}</h3>",
    ],
)
def test_the_lead_is_told_from_headings_and_photo_texts(opening):
    assert pickable(read(opening + paragraphs(*STORY[1:]))) == STORY


@pytest.mark.parametrize(
    "layout",
    [
        "<div><img src='a.jpg'>{0}</div>",
        "<div><div><img src='a.jpg'></div><div><p>{0}</p></div></div>",
        "<img src='a.jpg'><div class='itemIntroText'>{0}</div>",
        "<img src='a.jpg'><p><em>{0}</em></p>",
        "<img src='a.jpg' alt='{0}'><p>{0}</p>",
    ],
)
def test_the_text_by_a_picture_is_the_lead_if_only_it_restates_the_headline(layout):
    rest = paragraphs(*STORY[1:])
    assert pickable(read(layout.format(LEAD) + rest, title=HEADLINE)) == STORY
    assert pickable(read(page(f"<article>{H1}{layout.format(LEAD)}{rest}</article>"))) == STORY
    assert pickable(read(layout.format("The old crane stands at Fennow Quay.") + TEXT, title=HEADLINE)) == STORY


def test_a_long_text_beside_the_first_picture_is_the_lead():
    assert pickable(read(f"<div><img src='a.jpg'><p>{LEAD} {SECOND}</p></div>{paragraphs(*STORY[2:])}")) == STORY


def test_a_sentence_with_a_link_on_each_part_is_prose_and_a_row_of_links_is_not():
    linked = re.sub(r"Fennow Quay|replace.*spring|port.*Monday", r"<a href='/a'>\g<0></a>", LEAD)
    row = f"<a href='/a'>{OTHER}</a> | <a href='/b'>Bus fares rise in April</a>."
    assert pickable(read(paragraphs(linked, row, *STORY[1:]))) == STORY


def test_cards_with_a_link_under_their_text_are_other_stories_too():
    cards = f"<div class='card'><h3>Cats take over</h3><p>{OTHER}</p><a href='/x'>Read more</a></div>" * 3
    body = f"<main>{H1}<div><p>{LEAD}</p></div><section><h2>Related articles</h2>{cards}</section></main>"
    assert pickable(read(page(body))) == [LEAD]


def test_a_story_that_is_all_in_small_type_has_no_photo_text():
    assert pickable(read("<img src='a.jpg'>" + TEXT.replace("<p>", "<p class='text-sm'>"))) == STORY


def test_a_videos_transcript_gives_way_to_the_written_story():
    transcript = f"<div class='video-transcript'><p>{f'{OTHER} ' * 4}</p></div>"
    assert pickable(read(page(f"{H1}{transcript}<div>{paragraphs(LEAD, SECOND)}</div>"))) == [LEAD, SECOND]


@pytest.mark.parametrize("rename", [str, scrambled])
def test_other_stories_are_not_the_story_of_a_page_that_has_only_a_video(rename):
    others = f"<section><h2>More from the Post</h2>{''.join(map(teaser, range(4)))}</section>"
    assert pickable(read(rename(page(f"<main>{H1}<video src='a.mp4'></video>{others}</main>")))) == []


@pytest.mark.parametrize(
    "box",
    [
        f"<div class='ai-summary'><p>{OTHER}</p></div>",
        f"<section><h2>AI Summary</h2><p>{OTHER}</p></section>",
        f"<div class='breaking-news-banner'><p>{OTHER}</p></div>",
    ],
)
def test_a_box_under_the_headline_that_the_author_did_not_write_is_no_lead(box):
    assert pickable(read(page(f"<article>{H1}{box}<div>{TEXT}</div></article>"))) == STORY


def test_a_wrapper_that_opens_on_other_stories_still_holds_its_own():
    others = "<h2>More from the Post</h2>" + "".join(map(teaser, range(5)))
    story = [*STORY, *(f"Berth {number} closes for a week while the crane is put up." for number in range(9))]
    assert pickable(read(page(f"{H1}<div>{others}<main>{paragraphs(*story)}</main></div>"))) == story


def test_the_rest_of_a_story_is_read_under_its_fold_and_teasers_there_are_not():
    rest = [f"Berth {number} closes for a week." for number in range(4)]

    def folding(content):
        return page(f"{H1}<div class='text'>{TEXT}<div id='read-more'><div>{content}</div></div></div>")

    assert pickable(read(folding(paragraphs(*rest)))) == STORY + rest
    linked = "".join(f"<h3><a href='/s'>Story {n}</a></h3><p>{text}</p>" for n, text in enumerate(rest))
    assert pickable(read(folding(linked))) == STORY
    assert pickable(read(folding(paragraphs(*rest)).replace("read-more", "related-posts"))) == STORY


def test_numbered_sections_are_no_comments():
    more = [f"Harbour {number} has waited for a crane since the storm." for number in range(1, 4)]
    sections = "".join(f"<div><a href='#s'>{n}. Harbour</a><p>{text}</p></div>" for n, text in enumerate(more, 1))
    assert pickable(read(page(f"<article>{H1}{TEXT}{sections}</article>"))) == STORY + more


def test_a_long_menu_does_not_use_up_the_limit_on_sentences():
    menu = "<nav>" + "".join(f"<div>Section {number}</div>" for number in range(2100)) + "</nav>"
    document = read(page(menu + H1 + TEXT))
    assert (pickable(document), document.flags) == (STORY, ())


@pytest.mark.parametrize(
    "box",
    [
        f"<ol class='c-references'><li>{OTHER}</li></ol>",
        f"<ol><li itemprop='citation'>{OTHER}</li></ol>",
        f"<div class='article-infobox'><p>{OTHER}</p></div>",
        f"<p class='!hidden'>{OTHER}</p>",
    ],
)
def test_references_and_fact_boxes_are_no_story(box):
    assert pickable(read(page(f"<article>{H1}{TEXT}{box}</article>"))) == STORY


@pytest.mark.parametrize(
    ("opening", "lead"),
    [
        (f"<p><span class='keyword'>Transport</span>{LEAD}</p>", LEAD),
        (f"<p><img src='a.jpg'><em style='display: block'>© Ann Lee</em>{LEAD}</p>", LEAD),
        (f"<p><span class='s1'>Black</span>{LEAD}</p>", f"Black{LEAD}"),
        (f"<p><span class='keyword'>Fennow</span>{LEAD[6:]}</p>", LEAD),
    ],
)
def test_what_only_its_style_sets_apart_is_not_glued_to_the_lead(opening, lead):
    assert pickable(read(opening + paragraphs(*STORY[1:]))) == [lead, *STORY[1:]]
