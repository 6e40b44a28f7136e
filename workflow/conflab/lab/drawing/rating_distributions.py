"""The ratings of correct choices and of errors at each level, beside a few models' predictions."""

from collections.abc import Mapping
from itertools import product

import numpy as np
import pandas as pd

from conflab.plots import style
from conflab.plots.lettering import wrapped
from conflab.plots.panel import where
from conflab.plots.sheet import Sheet

MOST_COLUMNS, COLUMN_INCHES = 6, 1.9
OUTCOMES = {1: "correct choices", 0: "errors"}
LINES = (("-", "o"), ("--", "s"), (":", "^"))


def distributions_sheet(
    cells: pd.DataFrame, models: pd.DataFrame, across: str, titles: Mapping[int, str]
) -> Sheet:
    """A column for each value of `across`. `models` has a row for each line, the best first."""
    if cells.empty:
        sheet = Sheet("a", 1)
        sheet["a"].note("No participant was fitted")
        return sheet
    totals = cells.groupby(["model", "correct", across, "rating"])[["observed", "expected"]].sum()
    totals, every = totals.reset_index(), np.unique(cells[across])
    shown = every[np.unique(np.linspace(0, len(every) - 1, MOST_COLUMNS).round().astype(int))]
    width = min(style.PAGE_WIDTH, 0.8 + COLUMN_INCHES * len(shown))
    sheet = Sheet((2, len(shown)), 3.8, width, sharey=True)
    for panel, (outcome, value) in zip(sheet.panels, product(OUTCOMES, shown), strict=True):
        own = where(totals, correct=outcome, **{across: value})
        data = where(own, model=models["model"].iloc[0])
        title, count = wrapped(titles[value], 14), data["observed"].sum()
        if not count:
            panel.note(f"{title}:\nno {OUTCOMES[outcome]}")
            continue
        panel.bars(
            "observed",
            data["rating"],
            data["observed"] / count,
            color=style.LIGHT_GREY,
            label="Data",
        )
        for model, (dashes, marker) in zip(models.itertuples(), LINES, strict=False):
            rows = where(own, model=model.model)
            look = {"color": model.colour, "ls": dashes, "marker": marker, "label": model.label}
            share = rows["expected"] / rows["observed"].sum()
            panel.line(model.model, rows["rating"], share, markersize=2.5, linewidth=1, **look)
        y_label = f"Share of\n{OUTCOMES[outcome]}" * int(value == shown[0])
        panel.describe("Rating" * (not outcome), y_label, f"{title}\n" * outcome + f"n = {count:,}")
        panel.axes.set_xticks(data["rating"][:: 1 + len(data) // 7])
    sheet.legend()
    if len(shown) < len(every):
        sheet.heading(f"{len(shown)} of {len(every)} levels; the table has them all")
    return sheet
