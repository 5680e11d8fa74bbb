import io
import json
import sys
from pathlib import Path

import pytest

from summarizers import ConfigurationError
from summarizers.errors import InvalidArticleError
from summarizers.inputs.events import parse_event
from summarizers.inputs.files import read_entries, read_patterns
from summarizers.text.prepare import prepare
from tests.summarizers.text.reading import STORIES, pickable

FIRST, SECOND = STORIES["de"]
EVENT = {"id": "a", "body": f"{FIRST}\n\n{SECOND}"}
FILES = {
    "a.txt": f"Ein Kran\n\n{FIRST}\n\n{SECOND}\n",
    "a.md": f"---\ntitle: Ein Kran kommt bald.\n---\n# Ein Kran kommt bald.\n\n{FIRST}\n\n{SECOND}\n",
    "a.html": f"<!doctype html>\n<h1>Ein Kran kommt bald.</h1>\n<p>{FIRST}\n<p>{SECOND}\n",
    "a.json": json.dumps(EVENT, indent=2, ensure_ascii=False),
    "a.jsonl": json.dumps(EVENT) + "\n",
}
VARIANTS = {
    "clean": lambda text: text,
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: f"\n \n{text}\n\n",
    "no last line end": str.rstrip,
}


def entries(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    return list(read_entries([tmp_path / name]))


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("name", FILES)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, name, variant):
    [entry] = entries(tmp_path, name.upper(), VARIANTS[variant](FILES[name]).encode())
    assert pickable(prepare(parse_event(entry.event, entry.place).article)) == [FIRST, SECOND]


@pytest.mark.parametrize("name", FILES)
def test_standard_input_takes_every_kind_of_file(monkeypatch, name):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FILES[name].encode())))
    [entry] = read_entries([Path("-")])
    assert pickable(prepare(parse_event(entry.event, entry.place).article)) == [FIRST, SECOND]


def test_a_bad_line_is_one_error_and_places_count_blank_lines(tmp_path):
    found = entries(tmp_path, "a.jsonl", b'{"body": "a"}\n\n{"body": \n{"body": "\\ud800"}\n{"body": "b"}')
    assert [(entry.place, bool(entry.error)) for entry in found] == [
        ("a.jsonl:1", False),
        ("a.jsonl:3", True),
        ("a.jsonl:4", True),
        ("a.jsonl:5", False),
    ]


def test_a_json_array_holds_several_events(tmp_path):
    assert [entry.place for entry in entries(tmp_path, "a.json", b"[{}, {}]")] == ["a.json:1", "a.json:2"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", FIRST.encode("cp1252"), "not UTF-8"),
        ("a.md", FIRST.encode("utf-16"), "not UTF-8"),
        ("a.pdf", b"%PDF", "unknown file type"),
    ],
)
def test_an_unreadable_file_is_an_error_that_names_the_cause(tmp_path, name, content, cause):
    [entry] = entries(tmp_path, name, content)
    assert cause in entry.error


def test_a_missing_file_does_not_stop_the_next(tmp_path):
    (tmp_path / "b.txt").write_text("Text")
    missing, found = read_entries([tmp_path / "a.txt", tmp_path / "b.txt"])
    assert ("No such file" in missing.error, found.error) == (True, None)


def test_patterns_are_read_without_comments_and_blank_lines(tmp_path):
    (tmp_path / "patterns").write_bytes(b"\xef\xbb\xbf^Tip us\r\n\r\n# ours\r\nShop now$\r\n")
    assert read_patterns(tmp_path / "patterns") == ["^Tip us", "Shop now$"]
    with pytest.raises(ConfigurationError, match="cannot read the patterns"):
        read_patterns(tmp_path / "missing")


def test_fields_are_found_by_dotted_paths():
    event = {"story": {"key": 7, "parts": [{"text": "Body"}]}, "format": " HTML "}
    article = parse_event(event, None, {"id": "story.key", "body": "story.parts.0.text"}).article
    assert (article.id, article.body, article.format) == (7, "Body", "html")


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ([], "not a JSON object"),
        ({"id": True, "body": ""}, "neither a string nor an integer"),
        ({"body": 3}, "'body' is not a string"),
        ({"body": "", "format": "pdf"}, "not one of text, html, markdown"),
    ],
)
def test_a_bad_event_is_refused_with_its_cause(event, cause):
    with pytest.raises(InvalidArticleError, match=cause):
        parse_event(event, "key")


@pytest.mark.parametrize(
    ("given", "ids"),
    [
        ("a/story.txt b/story.txt b/other.txt", ["a/story.txt", "b/story.txt", "other.txt"]),
        ("a/day.jsonl b/day.jsonl", ["a/day.jsonl:1", "b/day.jsonl:1"]),
        ("a/story.txt a/story.txt", ["story.txt", "story.txt"]),
        ("a/index.html", ["a/index.html"]),
    ],
)
def test_two_files_with_one_name_do_not_share_an_id(tmp_path, monkeypatch, given, ids):
    monkeypatch.chdir(tmp_path)
    files = list(map(Path, given.split()))
    for file in files:
        file.parent.mkdir(exist_ok=True)
        file.write_text('{"body": "Text"}')
    assert [parse_event(entry.event, entry.place).article.id for entry in read_entries(files)] == ids
