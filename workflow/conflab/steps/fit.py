"""Fit one variant's models to an experiment's participants, all at once or in batches."""

import pandas as pd

from conflab.engine.settings import Settings
from conflab.fitting.setup import build_fitter, fit_name, fit_seed
from conflab.models.family import Lookups
from conflab.tables import Tables, leading


def run(
    settings: Settings,
    trials: pd.DataFrame,
    lookups: Lookups | None = None,
    batches: pd.DataFrame | None = None,
) -> Tables:
    fits = batch(settings, trials, lookups) if batches is None else batches
    fits = fits.assign(variant=settings["variant"])
    return {"fits": leading(fits, "participant", "model", "variant")}


def split(settings: Settings, trials: pd.DataFrame) -> Tables:
    """The tables whose participants are dealt into batches."""
    return {"trials": trials}


def batch(settings: Settings, trials: pd.DataFrame, lookups: Lookups | None = None) -> pd.DataFrame:
    fitter = build_fitter(settings, lookups)
    return fitter.fit_table(trials, fit_seed(settings), f"Fitting {fit_name(settings)}")
