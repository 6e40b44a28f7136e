"""Run parameter and model recovery for one variant in one experiment, at once or in batches."""

import pandas as pd

from conflab.engine.settings import Settings
from conflab.fitting.recovery import Recovery, model_recovery, parameter_recovery
from conflab.fitting.setup import build_fitter, build_models, fit_name, fit_seed
from conflab.models.base import Trials
from conflab.tables import Tables


def run(
    settings: Settings,
    trials: pd.DataFrame,
    fits: pd.DataFrame,
    model_tables: Trials | None = None,
    batches: pd.DataFrame | None = None,
) -> Tables:
    if batches is None:
        batches = batch(settings, **split(settings, trials, fits), model_tables=model_tables)
    tables = {
        "recovery_fits": batches,
        "parameter_recovery": parameter_recovery(batches, build_models(settings, model_tables)),
        "model_recovery": model_recovery(batches),
    }
    return {name: table.assign(simulated=True) for name, table in tables.items()}


def split(settings: Settings, trials: pd.DataFrame, fits: pd.DataFrame) -> Tables:
    """The trials and fits of the participants who are simulated."""
    everyone, seed = trials["participant"].unique(), fit_seed(settings, "recovery")
    chosen = Recovery(**settings["recovery"]).sample(everyone, seed)
    tables = {"trials": trials, "fits": fits}
    return {name: table[table["participant"].isin(chosen)] for name, table in tables.items()}


def batch(
    settings: Settings, trials: pd.DataFrame, fits: pd.DataFrame, model_tables: Trials | None = None
) -> pd.DataFrame:
    fitter, seed = build_fitter(settings, model_tables), fit_seed(settings, "recovery")
    label = f"Recovering {fit_name(settings)}"
    return Recovery(**settings["recovery"]).refit(fitter, trials, fits, seed, label)
