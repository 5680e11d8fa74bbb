"""Draws the scores, and where in their texts the picked sentences stand (de Haas 2017, figures 8 and 16)."""

from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from summarizers.evaluation.results import METRIC_NAMES, Results, describe

_COLOUR, _BASELINE_COLOUR = "#1f5f8b", "#c2571a"


def draw_report(results: Results, path: Path) -> None:
    """A row for each system, the best on top. The file's suffix chooses PNG, SVG or PDF."""
    systems = sorted(results["systems"], key=lambda system: -system["rouge1"][results["measure"]]["mean"])
    colours = [_BASELINE_COLOUR if system["name"] == results["baseline"] else _COLOUR for system in systems]
    # Names may come from the user, and a dollar sign in one is no formula.
    with rc_context({"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}):
        figure = Figure(figsize=(13, 1.6 + 0.36 * len(systems)), layout="constrained")
        figure.suptitle(describe(results))
        *panels, last = figure.subplots(1, len(METRIC_NAMES) + 1, sharey=True, width_ratios=[2, 2, 2, 3])
        for panel, (metric, title) in zip(panels, METRIC_NAMES.items(), strict=True):
            for row, (system, colour) in enumerate(zip(systems, colours, strict=True)):
                estimate = system[metric][results["measure"]]
                panel.errorbar(estimate["mean"], row, xerr=estimate["interval"], fmt="o", color=colour)
            panel.set_title(title)
            panel.grid(alpha=0.25)
        _draw_positions(last, [system["positions"] for system in systems], colours)
        panels[0].set_yticks(range(len(systems)), [system["name"] for system in systems])
        panels[0].set_ylim(len(systems) - 0.4, -0.7)
        figure.savefig(path, dpi=110)


def _draw_positions(panel: Axes, histograms: list[list[float]], colours: list[str]) -> None:
    """Each histogram is scaled to its own highest bar."""
    for row, (counts, colour) in enumerate(zip(histograms, colours, strict=True)):
        heights = -0.8 * np.array(counts) / max(1, *counts)
        width = 100 / len(counts)
        panel.bar(np.arange(len(counts)) * width, heights, 0.9 * width, row + 0.4, align="edge", color=colour)
    panel.set_title("Picked sentences")
    panel.set_xlabel("Position in the text, %")
