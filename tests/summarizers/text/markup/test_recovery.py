"""Bad HTML, and the XML of agencies and feeds."""

import html

import pytest

from tests.summarizers.text.reading import STORIES, pickable, pieces, read, texts

FIRST, SECOND = STORIES["en"]
OTHER = "Cats have taken over the old town hall."
START, END = FIRST[:11], FIRST[11:]


@pytest.mark.parametrize(
    "body",
    [
        f"<b><p>{START}</b>{END}</p><p>{SECOND}</p>",
        f"<a href=/x><i><div><p>{START}</a></i>{END}</p></div><p>{SECOND}</p>",
        f"<span><p>{START}</span>{END}<p>{SECOND}",
        f"<p><b><i>{START}</b></i>{END}</p><p>{SECOND}</p>",
        f"<p>{START}</span></em>{END}</p><p>{SECOND}</p>",
        f"<p>{FIRST}</br>{SECOND}</p>",
        f"<div>{FIRST}</p>{SECOND}</div>",
        f"<h2>A crane</h3>{FIRST} {SECOND}",
        f"<h2>A crane<p>{FIRST}<p>{SECOND}",
        f"<h2>A crane<div>{FIRST}</div><div>{SECOND}</div>",
        f"<svg><path d='M0 0'><p>{FIRST}</p><p>{SECOND}</p>",
        f"<svg><foreignObject><p>{OTHER}</p></foreignObject></svg><p>{FIRST}</p><p>{SECOND}</p>",
        f"<p>{FIRST}</p><iframe src=/video /><p>{SECOND}</p>",
        f"<p>{FIRST}</p><iframe src=/video><p>{SECOND}</p>",
        f"<script src='a.js'/><title/><p>{FIRST}</p><p>{SECOND}</p>",
        f"<button>Share<p>{FIRST}</p><p>{SECOND}</p>",
        f"<p>{FIRST}<span hidden>{OTHER}<p>{SECOND}",
        f"<div hidden><table><tr><td></div>{OTHER}</td></tr></table></div><p>{FIRST}<p>{SECOND}",
        f"<html><body><p>{FIRST}</p></body></html><p>{SECOND}</p>",
        f"<ul><li>{FIRST}<li>{SECOND}</ul>",
        f"<span style='display:block'>{FIRST}</span><span style='display:block'>{SECOND}</span>",
        f"<p><img src=a><span class=caption>{OTHER[:-1]}</span>{FIRST}</p><p>{SECOND}</p>",
        "<font>" * 500 + f"<p>{START}<b>{END}</b></p><p>{SECOND}</p>",
    ],
)
def test_bad_html_is_read_as_it_was_meant(body):
    assert pickable(read(body, format_="html")) == [FIRST, SECOND]


def test_a_link_that_ends_inside_a_block_is_still_a_link():
    assert pickable(read(f"<p>{FIRST}</p><a href=/cats><div>{OTHER}</a></div><p>{SECOND}</p>")) == [FIRST, SECOND]


TEXT = f"<p>{FIRST}</p><p>{SECOND}</p>"
XML = {
    "nitf": f"<nitf><head><title>Crane</title><docdata><doc.copyright holder='Post'/><ed-msg>{OTHER}</ed-msg></docdata>"
    f"</head><body><body.head><hedline><hl1>A crane</hl1><hl2>{OTHER}</hl2></hedline>"
    f"<byline>By <person>Ann Vole</person>"
    f"</byline><dateline><location>Fennow</location></dateline></body.head><body.content><media><media-reference/>"
    f"<media-caption>{OTHER}</media-caption></media><block><p><location>{START}</location>{END}</p><p>{SECOND}"
    f"</p></block>"
    f"</body.content><body.end><tagline>{OTHER}</tagline></body.end></body></nitf>",
    "newsml-g2": f"<?xml version='1.0'?>\n<newsItem><rightsInfo><usageTerms>{OTHER}</usageTerms></rightsInfo><itemMeta>"
    f"<edNote>{OTHER}</edNote></itemMeta><contentMeta><headline>A crane</headline></contentMeta>"
    f"<contentSet><inlineXML><html><head><title/></head><body>{TEXT}</body></html></inlineXML></contentSet></newsItem>",
    "newsml-1": f"<NewsML><NewsEnvelope><DateAndTime>2031</DateAndTime></NewsEnvelope><NewsItem><NewsComponent>"
    f"<NewsLines>"
    f"<HeadLine>{OTHER}</HeadLine></NewsLines><ContentItem><DataContent>{TEXT}</DataContent></ContentItem>"
    f"</NewsComponent></NewsItem></NewsML>",
    "rss": f"<item>\n<title><![CDATA[A crane]]></title>\n<link>/crane</link>\n<dc:creator>Ann Vole</dc:creator>\n"
    f"<description>{OTHER}</description>\n<content:encoded><![CDATA[{TEXT}]]></content:encoded>\n</item>",
    "rss, escaped": f"<item><guid>7</guid><description>{html.escape(TEXT)}</description>"
    f"<category>Ports</category></item>",
    "rss, text": f"<rss><channel><description>{OTHER}</description><item><pubDate>3 May</pubDate>"
    f"<description>{FIRST} {SECOND}</description></item></channel></rss>",
    "atom": f"<entry><id>7</id><link href='/crane'/><author><name>Ann Vole</name></author>"
    f"<summary type='html'>{html.escape(TEXT)}</summary></entry>",
    "own schema": f"<?xml version='1.0'?><story><headline>A crane</headline><para>{FIRST}</para><para>{SECOND}"
    f"</para></story>",
}


@pytest.mark.parametrize("format_", [None, "html"])
@pytest.mark.parametrize("kind", XML)
def test_only_the_story_of_news_xml_is_pickable(kind, format_):
    assert pickable(read(XML[kind], format_=format_)) == [FIRST, SECOND]


@pytest.mark.parametrize("format_", [None, "text", "html", "markdown"])
def test_cdata_is_unwrapped(format_):
    body = f"<![CDATA[{FIRST}\n\n{SECOND}]]>\n"
    document = read(body, format_=format_)
    assert texts(document) == [FIRST, SECOND]
    assert [pieces(body, document.passage(index)) for index in (0, 1)] == [[FIRST], [SECOND]]


@pytest.mark.parametrize("body", [f"<![CDATA[{TEXT}]]>", f"<p><![CDATA[{FIRST}]]></p><p><![CDATA[{SECOND}]]></p>"])
def test_cdata_may_hold_html_or_stand_in_it(body):
    assert texts(read(body)) == [FIRST, SECOND]
