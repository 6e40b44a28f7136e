"""The observers that sample on after deciding, as the fitting layer asks for them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from conflab.errors import InputError
from conflab.models.base import Model, Trials, require_known
from conflab.models.stopping.densities import Tables, stage_tables
from conflab.models.stopping.second_stages import FixedTime, Optimal

OBSERVERS = {"optimal": Optimal, "fixed_time": FixedTime}


def build(names: Sequence[str], tables: Tables, **options: Any) -> dict[str, Model]:
    for name in names:
        require_known("stopping model", name, OBSERVERS)
    return {name: OBSERVERS[name](tables, **options) for name in names}


def tabulate(trials: Trials, names: Sequence[str], **options: Any) -> dict[str, np.ndarray]:
    if not np.isin(trials["confidence"], np.arange(options["ratings"]) + 1).all():
        raise InputError(
            f"The fit's option 'ratings' is {options['ratings']}, but the ratings run from "
            f"{trials['confidence'].min()} to {trials['confidence'].max()}. Set it to the top of "
            "confidence_scale."
        )
    return stage_tables()
