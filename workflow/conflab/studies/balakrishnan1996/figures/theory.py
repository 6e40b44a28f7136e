"""Figures 1 to 4, which the models alone determine."""

import pandas as pd

from conflab.plots import style
from conflab.plots.panel import where
from conflab.plots.sheet import Sheet
from conflab.studies.balakrishnan1996.figures.parts import (
    BLOCK_COLOURS,
    OBSERVERS,
    STIMULUS_LINES,
    block_look,
    stimulus_key,
)

STRENGTH = "Strength (SDs of A)"
EVIDENCE = {
    "likelihood_ratio": "Confidence x, as ln L",
    "distance": "Confidence x, as distance from the cutoff (SDs of A)",
}


def strength_distributions(curves: pd.DataFrame) -> Sheet:
    sheet = Sheet("abc", 2.2, sharey=True)
    blocks = where(curves, quantity="density", variances="equal").groupby("block", sort=False)
    for panel, (block, rows) in zip(sheet.panels, blocks, strict=True):
        for stimulus, own in rows.groupby("stimulus", sort=False):
            look = {"color": BLOCK_COLOURS[block], "linestyle": STIMULUS_LINES[stimulus]}
            panel.line(stimulus, own["x"], own["y"], **look)
        label = "Density × prior probability" if panel.name == "a" else ""
        panel.describe(STRENGTH, label, block.capitalize())
    stimulus_key(sheet["a"])
    sheet.legend()
    return sheet


def likelihood_ratios(curves: pd.DataFrame) -> Sheet:
    sheet = Sheet("a", 2.8, style.COLUMN_WIDTH)
    panel, ratios = sheet["a"], where(curves, quantity="likelihood_ratio", variances="equal")
    for block, rows in ratios[ratios["x"].between(-2, 4)].groupby("block", sort=False):
        panel.line(block, rows["x"], rows["y"], **block_look(block))
    panel.guide(y=1)
    panel.log_scale("y")
    panel.describe(STRENGTH, "Likelihood ratio of B to A, L", "Computed from the model")
    panel.axes.legend()
    return sheet


def confidence_distributions(curves: pd.DataFrame, observer: str, variances: list[str]) -> Sheet:
    sheet = Sheet((1, len(variances)), 3.1, style.PAGE_WIDTH if len(variances) > 1 else 4.4)
    for panel, kind in zip(sheet.panels, variances, strict=True):
        rows = where(curves, quantity="cumulative", observer=observer, variances=kind)
        for (block, stimulus), own in rows.groupby(["block", "stimulus"], sort=False):
            look = block_look(block) if stimulus == "A" else {"color": BLOCK_COLOURS[block]}
            look["linestyle"] = STIMULUS_LINES[stimulus]
            panel.line(f"{block}, {stimulus}", own["x"], own["y"], **look)
        title = f"{OBSERVERS[observer]}, {kind} variances"
        panel.describe(EVIDENCE[observer], "P(confidence ≤ x)", title)
    stimulus_key(sheet["a"])
    sheet.legend(columns=6 if len(variances) > 1 else 2)
    return sheet
