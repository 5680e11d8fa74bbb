"""One awkward page or feed item for each known kind of fault, with model-labelled expectations."""

import html
import json
from pathlib import Path

import pytest

from summarizers.errors import InvalidArticleError
from summarizers.inputs.events import parse_event
from summarizers.text.prepare import prepare
from tests.summarizers.text.reading import letters, pickable, pieces, read, texts

CASES = [json.loads(line) for line in Path(__file__).with_name("feeds.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_only_the_story_is_left_to_pick_from(case):
    article, expect = parse_event(case["event"], None).article, case["expect"]
    document = prepare(article)
    story = pickable(document)

    assert bool(story) == (expect.get("status", "ok") == "ok")
    assert document.language == expect.get("language", document.language)
    assert set(expect.get("sentences", ())) <= set(texts(document))
    assert not [text for text in story for never in expect.get("never", ()) if never in text]
    assert not " ".join(story).startswith(tuple(expect.get("caption_not_starts", ())))
    for passage in map(document.passage, document.candidates):
        assert letters(html.unescape("".join(pieces(article.body, passage)))) == letters(passage.text)


SENTENCE = "The Wierdam ferry will sail again in May."


@pytest.mark.parametrize(
    "content",
    [
        "<content:encoded></content:encoded>",
        "<content:encoded><![CDATA[<img src='a.jpg' alt='A ferry'>]]></content:encoded>",
        "<content type='text/html' src='https://example.org/a'/>",
    ],
)
def test_an_items_description_is_its_story_if_its_full_text_is_empty(content):
    assert pickable(read(f"<item><description>{SENTENCE}</description>{content}</item>")) == [SENTENCE]


def test_a_feed_of_several_items_is_refused():
    item = f"<item><description>{SENTENCE}</description></item>"
    assert pickable(read(f"<rss><channel>{item}</channel></rss>")) == [SENTENCE]
    with pytest.raises(InvalidArticleError, match="a feed of 2 items"):
        read(f"<rss><channel>{item * 2}</channel></rss>")


@pytest.mark.parametrize("front_matter", ["---\r\ndescription: {}\r\n---", '+++\ndescription = "{}"\n+++'])
def test_front_matter_alone_shows_a_body_to_be_markdown(front_matter):
    body = front_matter.format("Cats have taken over the old town hall.") + f"\n\n{SENTENCE}"
    assert texts(read(body)) == [SENTENCE]
