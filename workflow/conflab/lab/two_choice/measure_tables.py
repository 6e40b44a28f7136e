"""Every measure of metacognition for each participant, and how reliable each is in these data."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from conflab.fitting.meta_noise import noise_measures
from conflab.stats.measures import table
from conflab.stats.metacognition import rating_counts, stratified

Settings = Mapping[str, Any]


def measures(
    trials: pd.DataFrame, by: Sequence[str], cutting: Settings, padding: float | None
) -> pd.DataFrame:
    """A row for each participant and level of `by`. `cutting` is for `stratified`."""
    trials, stratum, owner = stratified(trials, by, **cutting)
    found = _all_measures(rating_counts(trials, trials["_level"], stratum), owner, padding)
    cells = trials.groupby(["participant", *by]).size().reset_index(name="trials")
    return beside(cells, found).join(found)


def beside(factors: pd.DataFrame, table: pd.DataFrame) -> pd.DataFrame:
    """A factor can have a measure's name, such as gamma, and then gives way."""
    return factors.rename(columns={name: f"{name} (factor)" for name in table})


def reliability(trials: pd.DataFrame, cutting: Settings, padding: float | None) -> pd.DataFrame:
    """A row for each measure, from alternate trials."""
    trials, stratum, owner = stratified(trials, (), **cutting)
    halves = table.halves(trials, trials["_level"], stratum)
    return table.split_half_reliability(*(_all_measures(half, owner, padding) for half in halves))


def _all_measures(counts: np.ndarray, owner: np.ndarray, padding: float | None) -> pd.DataFrame:
    found = table.measures(counts, owner, padding)
    noise = pd.DataFrame(noise_measures(counts, owner, found["auroc2_ratio"].notna()))
    return found.drop(columns="flag").join([noise, found["flag"]])
