"""The panel for tables of the 13 patterns."""

from collections.abc import Callable
from textwrap import fill

import pandas as pd

from conflab.plots import style
from conflab.plots.grids import text_grid, verdict_colours
from conflab.plots.panel import Panel

VERDICTS = {
    "holds": (style.VERDICT_COLOURS["for"], "Holds (p < 0.05)"),
    "reversed": (style.VERDICT_COLOURS["against"], "Reversed (p < 0.05)"),
    "inconclusive": (style.VERDICT_COLOURS["neither"], "Inconclusive"),
    "untestable": ("white", "Cannot be tested (–)"),
}


def pattern_grid(
    panel: Panel, patterns: pd.DataFrame, name: Callable[[str], str] = str, *, labelled: bool = True
) -> None:
    """Each pattern's estimate, coloured by its verdict, in a column for each `experiment`.

    `Sheet.legend` explains the colours. Without `labelled`, the patterns' names are left out.
    """
    if "experiment" not in patterns:
        patterns = patterns.assign(experiment="")
    numbers = {"x": "experiment", "y": "pattern", "value": "estimate", "verdict": "verdict"}
    panel.record("estimate", **{key: patterns[c].to_numpy() for key, c in numbers.items()})
    rows = [fill(text, 25) for text in pattern_names(patterns)]
    texts = list(map(_text, patterns["estimate"], patterns["verdict"]))
    colours = verdict_colours(panel, patterns["verdict"], VERDICTS)
    text_grid(panel, rows, patterns["experiment"].map(name), texts, colours, size=6)
    panel.axes.tick_params(labelleft=labelled)


def pattern_names(patterns: pd.DataFrame) -> list[str]:
    return list(patterns["pattern"].astype(str) + ". " + patterns["description"])


def _text(value: float, verdict: str) -> str:
    if verdict == "untestable":
        return "–"
    digits = 3 if abs(value) < 0.1 else 2 if abs(value) < 10 else 0
    return f"{value:.{digits}f}".replace("-", "−") + "*" * (verdict != "inconclusive")
