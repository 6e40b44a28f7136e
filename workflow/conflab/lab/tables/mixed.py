"""The trial-level counterpart of the main ANOVA."""

import pandas as pd

from conflab.lab.design import measures_of
from conflab.lab.names import MEASURES
from conflab.stats.mixed import mixed_anova
from conflab.tables import labelled


def mixed_model(trials: pd.DataFrame, within: list[str], between: list[str]) -> pd.DataFrame:
    parts = {m: mixed_anova(trials, MEASURES[m], within, between) for m in measures_of(trials)}
    return labelled(parts, "measure")
