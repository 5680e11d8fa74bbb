"""From scores for each record to means, intervals and tests: what `standfirst evaluate --json` writes."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from summarizers.evaluation.measure import Measurements
from summarizers.evaluation.rouge import MEASURES, METRICS
from summarizers.evaluation.significance import half_width, holm, permutation_test
from summarizers.evaluation.systems import ORACLE, YARDSTICKS
from summarizers.scoring import Floats

FORMAT = 1
METRIC_NAMES = dict(zip(METRICS, ("ROUGE-1", "ROUGE-2", "ROUGE-L"), strict=True))

Results = dict[str, Any]


def summarize_measurements(measurements: Measurements, measure: str, baseline: str | None, seed: int) -> Results:
    """Compares every system with the baseline on one of MEASURES. By default that is the best on ROUGE-1."""
    scores = {name: np.array(measured.scores) for name, measured in measurements.systems.items()}
    compared = {name: array[:, :, MEASURES.index(measure)] for name, array in scores.items()}
    baseline = baseline or max(compared, key=lambda name: (name != ORACLE, compared[name][:, 0].mean()))
    gains = _gains(compared, baseline, seed)
    systems = []
    for name, measured in measurements.systems.items():
        seconds = None if name in YARDSTICKS else measured.seconds + measurements.preparing_seconds
        rouge = {
            metric: {kind: _estimate(scores[name][:, row, column]) for column, kind in enumerate(MEASURES)}
            for row, metric in enumerate(METRICS)
        }
        cost = {"cpu_ms": seconds and round(1000 * seconds / measurements.records, 3)}
        positions = measured.positions.round(2).tolist()
        systems.append({"name": name, **rouge, "gain": gains.get(name), **cost, "positions": positions})
    return {
        "format": FORMAT,
        "records": measurements.records,
        "left_out": measurements.without_reference + len(measurements.rejected),
        "measure": measure,
        "baseline": baseline,
        "preparing_cpu_ms": round(1000 * measurements.preparing_seconds / measurements.records, 3),
        "systems": systems,
    }


def _gains(scores: Mapping[str, Floats], baseline: str, seed: int) -> dict[str, dict[str, dict[str, float | None]]]:
    """Each system's gain over the baseline. The p-values are corrected over the systems, for each metric apart."""
    others = [name for name in scores if name != baseline]
    if not others:
        return {}
    differences = np.stack([scores[name] - scores[baseline] for name in others], axis=1)
    p_values = permutation_test(differences.reshape(len(differences), -1), seed).reshape(differences.shape[1:])
    adjusted = np.apply_along_axis(holm, 0, p_values)
    return {
        name: {
            metric: _estimate(differences[:, row, column]) | {"p": round(float(adjusted[row, column]), 6)}
            for column, metric in enumerate(METRICS)
        }
        for row, name in enumerate(others)
    }


def _estimate(samples: Floats) -> dict[str, float | None]:
    """The mean, and half the width of its 95% interval."""
    width = float(half_width(samples))
    return {"mean": round(float(samples.mean()), 4), "interval": None if np.isnan(width) else round(width, 4)}


def table(results: Results) -> list[list[str]]:
    """A row of headings, then a row for each system."""
    rows = [["Method", *METRIC_NAMES.values(), "ROUGE-1 gain", "p", "CPU ms"]]
    for system in results["systems"]:
        scores = [_with_interval(system[metric][results["measure"]], "") for metric in METRICS]
        gain = system["gain"] and system["gain"][METRICS[0]]
        test = [_with_interval(gain, "+"), _p(gain["p"])] if gain else ["baseline", ""]
        rows.append([system["name"], *scores, *test, "" if system["cpu_ms"] is None else f"{system['cpu_ms']:.1f}"])
    return rows


def describe(results: Results) -> str:
    measure = "F" if results["measure"] == "f" else results["measure"]
    length = f"{results['words']} words" if results["words"] else "shuffled, at the reference's length"
    return f"ROUGE {measure} with 95% intervals; {results['records']:,} records, {length}"


def _with_interval(estimate: Mapping[str, float | None], sign: str) -> str:
    return f"{estimate['mean']:{sign}.2f}" + ("" if estimate["interval"] is None else f" ±{estimate['interval']:.2f}")


def _p(value: float) -> str:
    return "<0.001" if value < 0.001 else f"{value:.3f}"
