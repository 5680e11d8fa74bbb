"""`summarize --fields`, with the examples of the manual."""

import re
from pathlib import Path

import orjson
import pytest
from typer.testing import CliRunner

from summarizers.cli.app import app

PAGE = (Path(__file__).parents[3] / "docs" / "own-events.md").read_text("utf-8")
EVENT, SPANS = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
NEWS = "The Wierdam ferry sails again in May."
SYSTEMS = {
    "Arc XP": {
        "_id": "a1",
        "headlines": {"basic": "Ferry returns"},
        "subheadlines": {"basic": ""},
        "content_elements": [
            {"type": "image", "caption": "The ferry lies in the dock."},
            {"type": "text", "content": 'The <a href="/w">Wierdam ferry</a> sails again in May.'},
        ],
    },
    "Contentful": {
        "sys": {"id": "a1"},
        "fields": {
            "title": "Ferry returns",
            "body": {
                "content": [
                    {"nodeType": "embedded-asset-block", "content": []},
                    {
                        "nodeType": "paragraph",
                        "content": [
                            {"nodeType": "text", "value": "The "},
                            {"nodeType": "hyperlink", "content": [{"nodeType": "text", "value": "Wierdam ferry"}]},
                            {"nodeType": "text", "value": " sails again in May."},
                        ],
                    },
                ]
            },
        },
    },
}


def summarize(mapping, event):
    return CliRunner().invoke(app, ["summarize", "-", "--json", "--fields", mapping], input=orjson.dumps(event))


def test_the_manuals_event_gives_the_manuals_spans():
    result = orjson.loads(summarize("body=parts.*.content", orjson.loads(EVENT)).stdout)
    assert result["caption"]["spans"] == orjson.loads(SPANS)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_manuals_mappings_read_their_systems_events(system):
    [mapping] = re.findall(rf"\| {system}[^|]*\| `(.*)` \|", PAGE)
    result = orjson.loads(summarize(mapping, SYSTEMS[system]).stdout)
    assert (result["id"], result["caption"]["text"], result["caption"]["spans"][0]["block"]) == ("a1", NEWS, 1)


def test_a_rejected_event_is_named_by_its_mapped_id():
    result = summarize("id=uuid,body=parts.*", {"uuid": "a1"})
    assert (result.exit_code, orjson.loads(result.stdout)["id"]) == (1, "a1")


def test_a_wrong_path_ends_the_command_and_a_doubtful_one_gets_a_warning():
    wrong, doubtful = (summarize(mapping, {"parts": [NEWS]}) for mapping in ("body=parts[*]", "body=parts.0"))
    assert (wrong.exit_code, "can never match" in wrong.stderr) == (2, True)
    assert (doubtful.exit_code, "reads only one item" in doubtful.stderr) == (0, True)
