"""A lab's trials in the codes that all families share, which models/offer.py lists."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from conflab.models.base import Trials
from conflab.tables import quantile_bins
from conflab.trials.rows import code

# For each column that a family takes, how it follows from the trial table's column `source`:
#   values   each becomes its place in this list
#   bins     each participant's values are cut into so many of about equal size
#   falling  the first bin has the highest values
#   first    the number of the first value or bin, if it is not 0
#   absent   what an empty cell becomes. Without it, the trial is left out
Coding = Mapping[str, Mapping[str, Any]]


def coded(trials: Trials, coding: Coding) -> dict[str, np.ndarray]:
    """The trials that have a value in all the coded columns, with their other columns too."""
    columns = {name: _column(trials, **how) for name, how in coding.items()}
    complete = np.all([pd.notna(column) for column in columns.values()], axis=0)
    kept = {name: column[complete] for name, column in {**trials, **columns}.items()}
    numbered = (name for name, how in coding.items() if "values" in how or "bins" in how)
    return kept | {name: kept[name].astype(int) for name in numbered}


def _column(
    trials: Trials,
    source: str,
    values: list[str] | None = None,
    bins: int = 0,
    falling: bool = False,
    first: int = 0,
    absent: float = np.nan,
) -> np.ndarray:
    if bins:
        own = pd.Series(trials[source], dtype=float) * (-1 if falling else 1)
        return first + quantile_bins(own, trials["participant"], bins).to_numpy()
    if values is None:
        return trials[source]
    which, distinct = pd.factorize(trials[source])  # An empty cell is -1, so it takes the last.
    places = {value: first + place for place, value in enumerate(values)}
    return np.array([*(places.get(code(value), absent) for value in distinct), absent])[which]
