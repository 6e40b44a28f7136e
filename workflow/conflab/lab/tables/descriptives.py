"""Means and error bars in each cell."""

import pandas as pd

from conflab.lab.design import measures_of
from conflab.stats.cells import cell_means
from conflab.stats.intervals import within_means
from conflab.tables import labelled


def descriptives(trials: pd.DataFrame, within: list[str], between: list[str]) -> pd.DataFrame:
    parts = {
        measure: within_means(cell_means(trials, measure, [*between, *within]), within, between)
        for measure in measures_of(trials)
    }
    return labelled(parts, "measure")
