"""Each participant's means in each cell, and their means with error bars."""

import pandas as pd

from conflab.stats.cells import cell_means_by_measure
from conflab.stats.intervals import within_means
from conflab.tables import labelled

# Times are skewed, so their medians are given too.
MEDIANS = {"decision_rt": "median_decision_rt", "confidence_rt": "median_confidence_rt"}


def participant_means(
    trials: pd.DataFrame, within: list[str], between: list[str], measures: list[str]
) -> pd.DataFrame:
    factors = [*between, *within]
    parts = cell_means_by_measure(trials, measures, factors)
    cells = trials.groupby(["participant", *factors], observed=True)
    for time in (measure for measure in measures if measure in MEDIANS):
        parts[MEDIANS[time]] = parts[time].assign(mean=cells[time].median().dropna().to_numpy())
    return labelled(parts, "measure")


def descriptives(each: pd.DataFrame, within: list[str], between: list[str]) -> pd.DataFrame:
    """Times, errors and accuracy near its ceiling have a long tail across participants."""
    parts = {
        name: within_means(own, within, between, skewed=name != "confidence")
        for name, own in each.groupby("measure", sort=False)
    }
    return labelled(parts, "measure")
