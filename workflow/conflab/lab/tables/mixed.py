"""The trial-level counterpart of the main ANOVA."""

import pandas as pd

from conflab.stats.cells import column_of
from conflab.stats.mixed import mixed_anova
from conflab.tables import labelled


def mixed_model(
    trials: pd.DataFrame, within: list[str], between: list[str], measures: list[str]
) -> pd.DataFrame:
    parts = {m: mixed_anova(trials, column_of(m), within, between) for m in measures}
    return labelled(parts, "measure")
