"""One awkward page or feed item for each known kind of fault, with model-labelled expectations."""

import html
import json
from pathlib import Path

import pytest

from summarizers.inputs.events import parse_event
from summarizers.text.prepare import prepare
from tests.summarizers.text.reading import letters, pickable, pieces, texts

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
