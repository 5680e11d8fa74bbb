"""What goes from an article to its outputs as it came: numbers and traces."""

import orjson
import pytest

from stream.cli.publish import to_outputs
from summarizers.inputs.files import read_entries
from tests.stream.processing.test_processor import caption, process
from tests.stream.rig import article

NUMBERS = ["18446744073709551617", "-9223372036854775809", "0.1000000000000000055511", "1.10", "1E2", "-0.0", "1e-400"]
TRACE = [("traceparent", b"00-%032x-%016x-01" % (7, 8)), ("X-B3-Sampled", b"1"), ("baggage", b"a=1"), ("baggage", None)]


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


@pytest.mark.parametrize("value", [article(1), article(1, body=""), None], ids=["ok", "skipped", "tombstone"])
def test_tracing_headers_go_to_both_outputs_and_change_nothing_else(value):
    plain = process(value).outputs
    traced = process(value, headers=[("authorization", b"secret"), *TRACE, ("standfirst-schema", b"9")]).outputs

    assert len(plain) == 2
    assert traced == [output._replace(headers=[*TRACE, *output.headers]) for output in plain]


def test_a_trace_that_does_not_fit_costs_no_caption():
    assert process(article(1), headers=[("baggage", b"x" * 5000)], limit=5000).outputs == process(article(1)).outputs
