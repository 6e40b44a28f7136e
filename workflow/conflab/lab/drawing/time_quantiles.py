"""Quantiles of decision time by outcome and rating, with a panel for each model."""

from math import ceil
from typing import Any

import numpy as np
import pandas as pd

from conflab.plots import style
from conflab.plots.models import POINTS_AND_LINES
from conflab.plots.panel import Panel, where, with_sem
from conflab.plots.sheet import Sheet

MOST_COLUMNS, COLUMN_INCHES, ROW_INCHES = 4, 2.4, 2.0


def quantiles_sheet(summaries: pd.DataFrame, models: pd.DataFrame) -> Sheet:
    """`summaries` is the table `fit_summaries`. `models` has a row for each panel, in order."""
    rows = summaries[(summaries["x_label"] == "Rating") & summaries["y_label"].str.endswith("(s)")]
    if rows.empty:
        sheet = Sheet("a", 1)
        sheet["a"].note("No participant was fitted, or no rating has enough trials")
        return sheet
    # Errors go to the left, with the surest furthest out.
    rows = rows.assign(x=rows["x"] * np.where(rows["title"] == "Errors", -1, 1))
    lines = ceil(len(models) / MOST_COLUMNS)
    columns = ceil(len(models) / lines)
    width = min(style.PAGE_WIDTH, 0.8 + COLUMN_INCHES * columns)
    sheet = Sheet((lines, columns), ROW_INCHES * lines + 0.4, width, sharey=True, lettered=False)
    sheet.drop(sheet.panels[len(models) :])
    sheet.letter()
    for index, (panel, model) in enumerate(zip(sheet.panels, models.itertuples(), strict=True)):
        _quantiles(panel, rows, str(model.model), str(model.colour))
        y_label = "Decision time (s)" * (index % columns == 0)
        panel.describe("Rating of\nerrors    correct", y_label, str(model.label))
        panel.log_scale("y")
    sheet.if_mixed = POINTS_AND_LINES
    return sheet


def _quantiles(panel: Panel, rows: pd.DataFrame, model: str, colour: str) -> None:
    look: dict[str, Any] = {
        "color": style.BLACK,
        "linestyle": "none",
        "markersize": 2.5,
        "zorder": 3,
    }
    for (quantile, outcome), own in rows.groupby(["y_label", "title"]):
        predicted, data = where(own, model=model), where(own, source="observed")
        name = f"{quantile}, {outcome}"
        panel.line(f"predicted: {name}", predicted["x"], predicted["mean"], color=colour, marker="")
        panel.means(f"observed: {name}", data["x"], *with_sem(data), **look)
    top = int(rows["x"].abs().max())
    ratings = np.arange(1, top + 1, 1 + top // 7)
    ticks = np.append(-ratings[::-1], ratings)
    panel.axes.set_xticks(ticks, [str(abs(tick)) for tick in ticks])
    panel.guide(x=0)
