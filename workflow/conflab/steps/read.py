"""Make an experiment's trial table, from its raw files or by simulation."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from conflab.engine.code import load_function
from conflab.engine.settings import Settings
from conflab.seeds import stable_rng
from conflab.tables import Tables


def run(settings: Settings, raw_files: Sequence[Path] = ()) -> Tables:
    function, own = load_function(settings["function"]), settings["experiment_settings"]
    if raw_files:
        found = function(raw_files, own)
    else:
        found = function(
            own, stable_rng(settings["seed"], settings["study"], settings["experiment"])
        )
    # A reader that leaves rows out returns their counts too.
    nothing = pd.DataFrame(columns=["participant", "rule", "rows"])
    trials, left_out = found if isinstance(found, tuple) else (found, nothing)
    return {"trials": trials, "left_out": left_out}
