"""Compute the lookups that a model family shares between participants, if it has any."""

import pandas as pd

from conflab.engine.settings import Settings
from conflab.fitting.variant import tabulate
from conflab.models.family import Lookups


def run(
    settings: Settings, trials: pd.DataFrame, shared_lookups: Lookups | None = None
) -> dict[str, Lookups]:
    return {"lookups": tabulate(settings["family"], trials, shared_lookups)}
