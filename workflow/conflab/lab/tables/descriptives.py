"""Means and error bars in each cell."""

import pandas as pd

from conflab.stats.cells import cell_means
from conflab.stats.intervals import within_means
from conflab.tables import labelled


def descriptives(
    trials: pd.DataFrame, within: list[str], between: list[str], measures: list[str]
) -> pd.DataFrame:
    parts = {
        measure: within_means(cell_means(trials, measure, [*between, *within]), within, between)
        for measure in measures
    }
    return labelled(parts, "measure")
