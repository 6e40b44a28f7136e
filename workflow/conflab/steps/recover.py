"""Run parameter and model recovery for one variant in one experiment, at once or in batches."""

import pandas as pd

from conflab.engine.settings import Settings
from conflab.fitting.recovery import Recovery, model_recovery, parameter_recovery
from conflab.fitting.setup import build_fitter, fit_name, fit_seed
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
    if batches is None:
        batches = batch(settings, **split(settings, trials, fits), lookups=lookups)
    tables = {
        "recovery_fits": batches,
        "parameter_recovery": parameter_recovery(batches, Variant(settings["family"], lookups)),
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
    settings: Settings, trials: pd.DataFrame, fits: pd.DataFrame, lookups: Lookups | None = None
) -> pd.DataFrame:
    fitter, seed = build_fitter(settings, lookups), fit_seed(settings, "recovery")
    label = f"Recovering {fit_name(settings)}"
    return Recovery(**settings["recovery"]).refit(fitter, trials, fits, seed, label)
