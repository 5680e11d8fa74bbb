"""What goes from an article to its outputs as it came: numbers and traces."""

import orjson
import pytest

from stream.cli.publish import to_outputs
from summarizers.inputs.files import read_entries
from tests.stream.processing.test_processor import caption, process
from tests.stream.rig import article

NUMBERS = ["18446744073709551617", "-9223372036854775809", "0.1000000000000000055511", "1.10", "1E2", "-0.0", "1e-400"]


def with_values(revision, metadata):
    return orjson.dumps(article(1, revision=orjson.Fragment(revision), metadata=orjson.Fragment(metadata)))


@pytest.mark.parametrize("number", NUMBERS)
def test_a_number_keeps_its_digits_from_the_file_to_both_events(number, tmp_path):
    metadata = f'{{"price":[7,{number}],"é":"\\n"}}'
    (tmp_path / "day.jsonl").write_bytes(with_values(number, metadata))
    [published] = to_outputs(read_entries([tmp_path / "day.jsonl"]), "articles", 10**6, {}, pytest.fail)
    outputs = process(published.value).outputs

    assert [f'"revision":{number},"metadata":{metadata},'.encode() in output.value for output in outputs] == [True] * 2


def test_revisions_that_a_float_cannot_tell_apart_have_their_own_event_ids():
    assert len({caption(with_values(str(2**64 + step), "null"))["event_id"] for step in (1, 2)}) == 2


def test_numbers_that_are_nested_too_deeply_make_a_dead_letter():
    outcome = process(with_values("1", "[" * 1020 + "0.5" + "]" * 1020))

    assert (outcome.status, "nested too deeply" in outcome.reason) == ("dead_letter", True)
