"""The panel for tables of the 13 patterns."""

from collections.abc import Callable
from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgb

from conflab.plots import style
from conflab.plots.panel import Panel

# The colour of a cell, the mark after its number, and the legend's words.
VERDICTS = {
    "holds": (style.SKY, "*", "Holds (p < 0.05)"),
    "reversed": (style.ORANGE, "*", "Reversed (p < 0.05)"),
    "inconclusive": (style.LIGHT_GREY, "", "Inconclusive"),
    "untestable": ("white", "", "Cannot be tested (–)"),
}


def pattern_grid(
    panel: Panel, patterns: pd.DataFrame, name: Callable[[str], str] = str, *, labelled: bool = True
) -> None:
    """Each pattern's estimate, coloured by its verdict, in a column for each `experiment`.

    `Sheet.legend` explains the colours. Without `labelled`, the patterns' names are left out.
    """
    if "experiment" not in patterns:
        patterns = patterns.assign(experiment="")
    rows, names = pd.factorize(patterns["pattern"].astype(str) + ". " + patterns["description"])
    columns, experiments = pd.factorize(patterns["experiment"])
    colours = np.ones((len(names), len(experiments), 3))
    for row, column, cell in zip(rows, columns, patterns.itertuples(), strict=True):
        colour, mark, _ = VERDICTS[cell.verdict]
        colours[row, column] = to_rgb(colour)
        text = "–" if cell.verdict == "untestable" else _number(cell.estimate) + mark
        panel.axes.text(column, row, text, ha="center", va="center", size=6)
    numbers = {"x": "experiment", "y": "pattern", "value": "estimate", "verdict": "verdict"}
    panel.record("estimate", **{key: patterns[c].to_numpy() for key, c in numbers.items()})
    edges = [np.arange(len(labels) + 1) - 0.5 for labels in (experiments, names)]
    panel.axes.pcolormesh(*edges, colours, edgecolors="white", linewidth=1)
    for colour, _, label in VERDICTS.values():
        panel.axes.fill([], [], facecolor=colour, edgecolor=style.GREY, lw=0.4, label=label)
    panel.axes.set_xticks(range(len(experiments)), [name(e) for e in experiments])
    panel.axes.set_yticks(range(len(names)), [fill(n, 25) if labelled else "" for n in names])
    panel.axes.set_ylim(len(names) - 0.5, -0.5)
    panel.axes.tick_params(length=0)
    panel.axes.spines[:].set_visible(False)


def _number(value: float) -> str:
    digits = 3 if abs(value) < 0.1 else 2 if abs(value) < 10 else 0
    return f"{value:.{digits}f}".replace("-", "−")
