"""Find each participant's likelihood curves for one variant, all at once or in batches."""

import pandas as pd

from conflab.engine.settings import Settings
from conflab.fitting.curves import curves_table, scales_table
from conflab.fitting.setup import fit_name
from conflab.fitting.variant import Variant
from conflab.models.family import Lookups
from conflab.tables import Tables


def run(
    settings: Settings,
    trials: pd.DataFrame,
    fits: pd.DataFrame,
    lookups: Lookups | None = None,
    batches: pd.DataFrame | None = None,
) -> Tables:
    scales = scales_table(Variant(settings["family"], lookups), settings["parameters"])
    curves = batch(settings, trials, fits, lookups) if batches is None else batches
    return {"curves": curves, "scales": scales}


def split(settings: Settings, trials: pd.DataFrame, fits: pd.DataFrame) -> Tables:
    """The tables whose participants are dealt into batches."""
    return {"trials": trials, "fits": fits}


def batch(
    settings: Settings, trials: pd.DataFrame, fits: pd.DataFrame, lookups: Lookups | None = None
) -> pd.DataFrame:
    models, label = Variant(settings["family"], lookups), f"Curves of {fit_name(settings)}"
    return curves_table(models, settings["parameters"], trials, fits, label)
