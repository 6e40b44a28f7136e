"""Confidence against difficulty, for correct trials and errors."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from conflab.lab.figures.cells import CellPanel, Series, draw_cells
from conflab.lab.figures.labels import LINE_INCHES, Names, Ticks, confidence_label, lines_in
from conflab.lab.tables.difficulty import ANY
from conflab.plots import style
from conflab.plots.lettering import wrapped
from conflab.plots.panel import where
from conflab.plots.sheet import Sheet
from conflab.review.sentences import with_interval
from conflab.stats.intervals import within_means

AXIS_INCHES = 3.3
OUTCOMES: dict[str, tuple[str, dict[str, Any]]] = {
    "correct": ("Correct", {"color": style.BLACK}),
    "error": ("Errors", {"color": style.VERMILION, "ls": "--", "marker": "s", "mfc": "white"}),
    ANY: ("All trials", {"color": style.BLACK}),
}


def confidence_by_difficulty(
    each: pd.DataFrame,
    slopes: pd.DataFrame,
    difficulty: Mapping[str, Any],
    scale: list[float],
    stand_ins: Mapping[str, str],
) -> Sheet:
    names = Names(stand_ins)
    levels = list(map(names, difficulty["texts"]))
    ticks = Ticks.fitted(levels, AXIS_INCHES)
    order = "easy to hard" if difficulty["stated"] else "most to least accurate"
    order = order if difficulty["codes"] else f"each participant's bins, {order}"
    label = wrapped(f"{names(difficulty['name'])} ({order})", 55)
    sheet = Sheet("a", 2.8 + ticks.height + LINE_INCHES * lines_in(label), AXIS_INCHES + 0.7)
    cells = CellPanel(sheet["a"], levels, AXIS_INCHES)
    for outcome, rows in each.groupby("outcome"):
        name, look = OUTCOMES[outcome]
        for slope in where(slopes, outcome=outcome).dropna(subset="ci_low").itertuples():
            name += f": slope {with_interval(slope.estimate, slope.ci_low, slope.ci_high)}"
        means = within_means(rows, ["step"]).set_index("step").reindex(range(1, len(levels) + 1))
        values = rows["mean"].set_axis(rows["step"] - 1)
        cells.series.append(Series(outcome, means, values, look | {"label": name}))
    draw_cells([cells])
    ticks.draw(sheet["a"])
    sheet["a"].describe(label, confidence_label(scale), cells.n)
    sheet.legend(columns=1)
    names.record(sheet)
    return sheet
