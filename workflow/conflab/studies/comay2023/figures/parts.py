"""Panels that several of the study's figures share."""

from typing import Any

import numpy as np
import pandas as pd

from conflab.plots import style
from conflab.plots.panel import Panel, dodge, where, with_sem
from conflab.stats.cells import group_means

ALTERNATIVE_COLOURS = {2: style.DARK_GREY, 3: style.VERMILION, 4: style.BLUE, 5: style.TEAL}
DIFFICULTY_LABELS = {
    "size": "Difficulty (area 2 / area 1)",
    "clouds": "Difficulty (target position d)",
}
GAIN_LABEL = "Confidence gain from the dud"
PARAMETER_LABELS = {
    "sensory_noise": "Noise σ",
    "precision": "Precision α",
    "intercept": "Intercept",
    "slope": "Slope",
    "report_noise": "Report noise",
    "lapse": "Lapse rate",
    "dud_weight": "Dud weight",
}


def look_of(alternatives: int) -> dict[str, Any]:
    return {
        "color": ALTERNATIVE_COLOURS[alternatives],
        "marker": style.MARKERS[alternatives - 2],
        "label": f"{alternatives} alternatives",
    }


def cells_of(cells: pd.DataFrame, measure: str, analysis: str = "all_trials") -> pd.DataFrame:
    return where(cells, analysis=analysis, measure=measure)


def rows_of(predictions: pd.DataFrame, model: str, measure: str, group: object) -> pd.DataFrame:
    """One curve of a table of predictions. `group` is a number of alternatives, or a word."""
    rows = where(predictions, model=model, measure=measure)
    return rows[rows["alternatives"].astype(str) == str(group)]


def gains(cells: pd.DataFrame) -> pd.DataFrame:
    """Each cell's mean less the same participant's with two alternatives at that difficulty."""
    keys = ["participant", "difficulty"]
    without = cells.loc[cells["alternatives"] == 2, [*keys, "mean"]]
    both = cells[cells["alternatives"] > 2].merge(without, on=keys, suffixes=("", "_without"))
    return both.assign(mean=both["mean"] - both["mean_without"])


def difficulty_axis(panel: Panel, levels: pd.Series, task: str) -> None:
    """The levels are not evenly spaced, and two are too close to label on a linear axis."""
    values = np.sort(levels.unique())
    panel.axes.set_xscale("function", functions=_ordinal_scale(values))
    panel.axes.set_xticks(values, [f"{value:g}" for value in values])
    panel.axes.set_xlim(_ordinal_scale(values)[1](np.array([-0.35, len(values) - 0.65])))
    panel.axes.set_xlabel(DIFFICULTY_LABELS[task])


def by_difficulty(
    panel: Panel, cells: pd.DataFrame, task: str, label: str, title: str = ""
) -> None:
    """Mean and standard error at each difficulty, a line for each number of alternatives."""
    groups = group_means(cells, ["alternatives", "difficulty"]).groupby("alternatives")
    for index, (alternatives, rows) in enumerate(groups):
        look, shift = look_of(int(alternatives)), dodge(index, len(groups))
        panel.means(look["label"], rows["difficulty"], *with_sem(rows), shift, **look)
    panel.describe(y=label, title=title)
    difficulty_axis(panel, cells["difficulty"], task)


def _ordinal_scale(levels: np.ndarray) -> tuple:
    """Maps to and from an axis on which `levels` are one apart."""
    first, last = (np.diff(levels)[[0, -1]]) if len(levels) > 1 else (1, 1)
    values = np.r_[levels[0] - 9 * first, levels, levels[-1] + 9 * last]
    ranks = np.r_[-9, np.arange(len(levels)), len(levels) + 8]
    return lambda x: np.interp(x, values, ranks), lambda x: np.interp(x, ranks, values)
