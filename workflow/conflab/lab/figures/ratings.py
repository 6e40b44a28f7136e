"""The dominance curves and the 13 patterns."""

import numpy as np
import pandas as pd

from conflab.plots import style
from conflab.plots.patterns import VERDICTS, pattern_names
from conflab.plots.ratings import ab_curve
from conflab.plots.sheet import Sheet
from conflab.review.numbers import ALPHA
from conflab.stats.rating_curves import group_curves


def dominance(curves: pd.DataFrame, tests: pd.DataFrame) -> Sheet:
    sheet, means = Sheet("abc", 2.4), group_curves(curves)
    for panel, curve in zip(sheet.panels, ("certainty", "hazard", "convexity"), strict=True):
        p = tests.loc[tests["test"] == curve, "p"].dropna()
        title = f"{curve.capitalize()}: {(p < ALPHA).sum()} of {len(p)} violate"
        ab_curve(panel, curves, means, curve, title)
    return sheet


def patterns(table: pd.DataFrame) -> Sheet:
    sheet = Sheet("a", 3.6, 6.2)
    panel, names = sheet["a"], pattern_names(table)
    to_effect = table["d_z"] / table["estimate"]
    low, high = (table[end] * to_effect for end in ("ci_low", "ci_high"))
    colours = [VERDICTS[verdict][0] for verdict in table["verdict"]]
    for colour, label in list(VERDICTS.values())[:-1]:
        panel.swatch(label, colour)
    panel.named_bars("d_z", names, table["d_z"], (low, high), color=colours)
    for row in np.flatnonzero(table["verdict"] == "untestable").tolist():
        panel.axes.text(0, row, " cannot be tested", va="center", color=style.GREY, size=6.5)
    panel.guide(x=0)
    panel.describe("Mean / SD across participants")
    sheet.legend()
    return sheet
