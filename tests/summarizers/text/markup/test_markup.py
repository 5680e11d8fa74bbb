import pytest

from summarizers.text.markup.detection import detect_format
from tests.summarizers.text.reading import STORIES, pickable, pieces, read, texts

FIRST, SECOND = STORIES["en"]
OTHER = "Cats have taken over the old town hall."

NOT_THE_ARTICLE = [
    "<h2>{}</h2>",
    "<figure><img src=a><figcaption>{}</figure>",
    "<table><tr><th>Town<td>{}</table>",
    "<aside><p>{}</aside>",
    "<nav><ul><li>{}</ul></nav>",
    "<p><a href=/cats>{}</a></p>",
    "<p><b>Elsewhere:</b> <a href=/cats>{}</a></p>",
    "<p><img src=a></p><p><em>{}</em></p>",
    "<div class='c-RelatedLinks'><p>{}</p></div>",
    "<div id=comments><p>{}</p></div>",
    "<blockquote class=twitter-tweet><p>{}</p></blockquote>",
    "<div role=navigation>{}</div>",
    "<pre>{}</pre>",
    "<div><div><h3>Most read</h3></div><div><h4>Cats</h4><p>{}</p></div></div>",
    "<section><h2>Mehr zum <b>Thema</b>:</h2><p>{}</p></section>",
    "<div><h2>Lees ook</h2><p>{}</p></div>",
]
UNSEEN = [
    "<p hidden>{}",
    "<P STYLE='Display: None'>{}</P>",
    "<div aria-hidden=true><p>{}</div>",
    "<span class='a sr-only'>{}</span>",
    "<script>document.write('<p>{}</p>')</script>",
    "<noscript><p>{}</p></noscript>",
    "<svg><text>{}</text></svg>",
    "<template><p>{}</p></template>",
    "<!-- <p>{}</p> -->",
]


@pytest.mark.parametrize("element", NOT_THE_ARTICLE)
def test_html_furniture_is_found_but_not_pickable(element):
    document = read(f"<p>{FIRST}</p>{element.format(OTHER)}<p>{SECOND}</p>")
    assert any(OTHER in text for text in texts(document))
    assert pickable(document) == [FIRST, SECOND]


def test_a_name_that_may_mean_for_screen_readers_hides_words_but_no_paragraphs():
    body = f"<p class='sr-text'>{FIRST}<span class='sr-text'>{OTHER}</span></p><p class='sr-text'>{SECOND}</p>"
    assert texts(read(body)) == [FIRST, SECOND]


@pytest.mark.parametrize("element", UNSEEN)
def test_hidden_html_is_not_text(element):
    assert texts(read(f"<p>{FIRST}</p>{element.format(OTHER)}<p>{SECOND}</p>")) == [FIRST, SECOND]


@pytest.mark.parametrize(
    "wrapper",
    [
        "<div class='sidebar-layout'>{}</div>",
        "<div class='post tag-cookies with-sidebar'>{}</div>",
        "<div class='hidden md:block'>{}</div>",
        "<form>{}</form>",
        "<table><tr><td>{}</table>",
        "<figure><img src=a>{}",
        "<svg/>{}",
    ],
)
def test_an_element_around_the_whole_article_is_not_furniture(wrapper):
    assert pickable(read(wrapper.format(f"<p>{FIRST}<p>{SECOND}"), format_="html")) == [FIRST, SECOND]


@pytest.mark.parametrize("block", ["div", "article"])
@pytest.mark.parametrize("teaser", ["div", "article"])
def test_the_block_around_the_headline_is_the_article(block, teaser):
    third = "Work on the quay starts in March."
    story = f"<{block}><header><h1>A crane</h1></header><div><p>{FIRST}<p>{SECOND}<p>{third}</div></{block}>"
    page = f"<body><div>{story}<{teaser}><p>{OTHER}</p></{teaser}></div></body>"
    assert pickable(read(page)) == [FIRST, SECOND, third]


def test_a_heading_between_paragraphs_takes_nothing_along():
    assert pickable(read(f"<div><p>{FIRST}</p><h3>Read more</h3><p>{SECOND}</p></div>")) == [FIRST, SECOND]


def test_only_the_article_of_a_whole_page_is_pickable():
    page = (
        f"<!DOCTYPE html><html><head><title>{OTHER}</title></head><body><header><p>News since 1901, every day.</header>"
        f"<article><h1>A crane</h1><p><time>3 May</time> {FIRST}<br><br>{SECOND}</article><div>{OTHER}</div></html>"
    )
    assert pickable(read(page)) == [FIRST, SECOND]


def test_html_without_blocks_is_parted_by_its_blank_lines():
    assert pickable(read(f"<b>A new crane</b>\r\n\r\n{FIRST}\r\n\r\n{SECOND}")) == [FIRST, SECOND]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>🚢 Caf&eacute; <b>Orrow</b></> opens\r\nin May.", ["🚢 Caf&eacute; ", "Orrow", " opens\r\nin May."]),
        (
            "🚢 Caf&eacute; **Orrow** [opens](/a)\r\n`in` May.",
            ["🚢 Caf&eacute; ", "Orrow", " ", "opens", "\r\n", "in", " May."],
        ),
    ],
)
def test_spans_hold_no_markup(body, expected):
    passage = read(body).passage(0)
    assert (passage.text, pieces(body, passage)) == ("🚢 Café Orrow opens in May.", expected)


@pytest.mark.parametrize(
    "block",
    [
        "## {}",
        "{}\n===",
        "```\n{}\n```",
        "| Town |\n| --- |\n| {} |",
        "[{}](/cats)",
        "![{}](a.jpg)",
        "![](a.jpg)\n*{}*",
    ],
)
def test_markdown_furniture_is_not_pickable(block):
    body = f"\ufeff---\ntitle: {OTHER}\n---\n\n{FIRST}\n\n{block.format(OTHER)}\n\n{SECOND}"
    assert pickable(read(body, format_="markdown")) == [FIRST, SECOND]


def test_html_inside_markdown_is_read_as_html():
    body = f"{FIRST}<span hidden>{OTHER}</span>\n\n<figure>\n{OTHER}\n</figure>\n\n<p>{SECOND}</p>"
    assert pickable(read(body, format_="markdown")) == [FIRST, SECOND]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Orrow <ORW.L> fell <4% and >2%, as a<b and 3*8*2 shifts show.", "text"),
        ("Mail <ann@example.org> about #cranes [sic] (soon).", "text"),
        ("One line<BR>and another", "html"),
        ("<p>Stars ** and **more** stars</p>", "html"),
        ("A **bold** plan<br>for the harbour", "markdown"),
        ("# Cranes\r\nText", "markdown"),
        ("See [the plan](plan.pdf).", "markdown"),
    ],
)
def test_only_unmistakable_markup_is_read_as_markup(body, expected):
    assert detect_format(body) == expected
