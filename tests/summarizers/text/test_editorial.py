"""Small awkward articles with model-labelled expectations, under every possible ranking."""

import html
import json
from pathlib import Path

import pytest

from summarizers.inputs.events import parse_event
from summarizers.text.prepare import prepare
from tests.summarizers.text.reading import every_caption, letters, pickable, pieces, texts

CASES = [json.loads(line) for line in Path(__file__).with_name("editorial.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_an_editor_accepts_whatever_is_ranked_first(case):
    article, expect = parse_event(case["event"], None).article, case["expect"]
    document = prepare(article)

    assert bool(document.candidates) == (expect["status"] == "ok")
    assert document.language == expect.get("language", document.language)
    assert set(expect.get("sentences", ())) <= set(texts(document))
    assert not [text for text in pickable(document) for never in expect.get("never", ()) if never in text]
    assert not [
        text for text in every_caption(document) if text.startswith(tuple(expect.get("caption_not_starts", ())))
    ]
    for passage in map(document.passage, document.candidates):
        assert letters(html.unescape("".join(pieces(article.body, passage)))) == letters(passage.text)
