"""No result changes by accident. `record.py` says how to accept a change that is meant."""

from importlib.util import find_spec

import pytest

from tests.golden.record import RESULTS, RUNS, read_lines, results_of

RECORDED = read_lines(RESULTS)


@pytest.mark.parametrize("run", RUNS, ids=lambda run: "-".join(map(str, run.values())))
def test_results_are_the_recorded_ones(run):
    if run["method"] == "textrank-pos" and not find_spec("HanTa"):
        pytest.skip("needs the extra that installs HanTa")
    assert results_of(run) == [result for result in RECORDED if result["run"] == run]
