"""The figure of fitted against optimal confidence boundaries."""

from typing import Any

import numpy as np
import pandas as pd

from conflab.plots import style
from conflab.plots.panel import Panel, same_y_limits, where
from conflab.plots.sheet import Sheet
from conflab.studies.rehak.tables.shape import FREE, OPTIMAL, PEOPLE, PEOPLE_OPTIMAL, STAND_INS

LOOKS: dict[str, dict[str, Any]] = {
    PEOPLE: {"color": style.model_colour(FREE)},
    PEOPLE_OPTIMAL: {"color": style.model_colour(OPTIMAL)},
    STAND_INS: {"color": style.DARK_GREY, "linestyle": "--", "linewidth": 0.9},
}
LABELS = {
    PEOPLE: "Free boundaries, fitted to participants",
    PEOPLE_OPTIMAL: "Optimal boundaries, fitted to participants",
    STAND_INS: "Free boundaries, fitted to simulated optimal observers",
}
CASES = {
    "a": ("quick", "accurate", "Quick decision,\ntold to rate accurately"),
    "b": ("quick", "fast", "Quick decision,\ntold to rate fast"),
    "d": ("typical", "accurate", "Median decision,\ntold to rate accurately"),
    "e": ("typical", "fast", "Median decision,\ntold to rate fast"),
}


def boundary_shape(curves: pd.DataFrame, measures: pd.DataFrame) -> Sheet:
    sheet = Sheet("abc;def", 5.0)
    sheet.if_mixed = "Grey marks are fits to simulated data"
    for name, (speed, instruction, title) in CASES.items():
        _boundaries(sheet[name], where(curves, decision=speed, instruction=instruction), title)
    same_y_limits([sheet[name] for name in CASES])
    _each_data_set(sheet["c"], measures, "aic_lead", "AIC, optimal minus\nfree boundaries")
    _each_data_set(sheet["f"], measures, "upper_distance", "Distance to the upper\nfree boundary")
    sheet.legend(sheet["a"], columns=2)
    return sheet


def _boundaries(panel: Panel, curves: pd.DataFrame, title: str) -> None:
    if curves.empty:
        panel.note("Needs a model\nwith boundaries")
        return
    for (source, line), rows in curves.groupby(["source", "line"], sort=False):
        series, look, time = f"{source}_{line}", LOOKS[str(source)], rows["elapsed"]
        if line != "decision":
            panel.line(series, time, rows["median"], label=LABELS[str(source)], **look)
            if source != STAND_INS:
                quartiles = rows["first_quartile"], rows["third_quartile"]
                panel.band(f"{series}_quartiles", time, *quartiles, color=look["color"], alpha=0.15)
        elif source == curves["source"].iloc[0]:
            mark = {"color": style.BLACK, "markersize": 5, "zorder": 4}
            panel.points(series, [0], rows["median"].iloc[:1], label="The decision", **mark)
    panel.guide(y=0)
    panel.describe("Time since the decision (s)", "Evidence for the choice", title)


def _each_data_set(panel: Panel, measures: pd.DataFrame, measure: str, label: str) -> None:
    if measures.empty:
        panel.note("Needs optimal and\nfree boundaries")
        return
    for place, source in enumerate((PEOPLE, STAND_INS)):
        values = np.sort(where(measures, source=source)[measure])
        # Neighbours in rank are set side by side, so that none hides another.
        across = place + 0.1 * (np.arange(len(values)) * 2 % 5 - 2)
        panel.points(source, across, values, color=LOOKS[source]["color"], alpha=0.8)
    panel.axes.set_xticks([0, 1], ["Participants", "Simulated\noptimal"])
    panel.axes.set_xlim(-0.5, 1.5)
    panel.guide(y=0)
    panel.describe(y=label)
