"""Each factor's effect at each level of another."""

import pandas as pd

from conflab.lab import needs
from conflab.lab.analysis import Analysis
from conflab.lab.references import HOLM
from conflab.stats import simple_effects as simple
from conflab.tables import labelled

ANALYSIS = Analysis(
    "simple effects",
    # A study with no factor is told only that it needs one.
    needs=lambda lab: (
        needs.complete_cells(lab) | {"two factors": len(lab.within + lab.between) != 1}
    ),
    methods="Each factor was tested at each level of another, with its own error term, and p was "
    "adjusted over those levels (Holm, 1979).",
    references=HOLM,
)


@ANALYSIS.table(
    "simple_effects",
    "Each factor's effect at each level of another, with its own error term. Judge it by p "
    "(Holm), which adjusts the corrected p over those levels. Read them where the ANOVA shows an "
    "interaction.",
    reads={"cells": "cell_means"},
    show=True,
)
def simple_effects(cells: pd.DataFrame, within: list[str], between: list[str]) -> pd.DataFrame:
    keys = ["analysis", "measure"]
    parts = {
        key: simple.simple_effects(own, within, between)
        for key, own in cells.groupby(keys, sort=False)
    }
    return labelled(parts, *keys)
