"""Fit one variant's models to an experiment's participants, all at once or in batches."""

import pandas as pd

from conflab.engine.settings import Settings
from conflab.fitting.setup import build_fitter, fit_name, fit_seed
from conflab.models.base import Trials
from conflab.tables import Tables, leading


def run(
    settings: Settings,
    trials: pd.DataFrame,
    model_tables: Trials | None = None,
    batches: pd.DataFrame | None = None,
) -> Tables:
    fits = batch(settings, trials, model_tables) if batches is None else batches
    fits = fits.assign(variant=settings["variant"])
    return {"fits": leading(fits, "participant", "model", "variant")}


def split(settings: Settings, trials: pd.DataFrame) -> Tables:
    """The tables whose participants are dealt into batches."""
    return {"trials": trials}


def batch(
    settings: Settings, trials: pd.DataFrame, model_tables: Trials | None = None
) -> pd.DataFrame:
    fitter = build_fitter(settings, model_tables)
    return fitter.fit_table(trials, fit_seed(settings), f"Fitting {fit_name(settings)}")
