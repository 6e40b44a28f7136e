"""Go through fitted participants, to set what each model predicts beside what they did."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from conflab.fitting.participants import by_participant
from conflab.models.base import Model, Trials


class Fitted(NamedTuple):
    participant: str
    trials: Trials
    values: np.ndarray


def fitted_people(
    trials: pd.DataFrame, fits: pd.DataFrame, models: Mapping[str, Any]
) -> dict[str, list[Fitted]]:
    """By the name of each model, those whom it fitted, with their trials and estimates."""
    own, people = by_participant(trials), dict[str, list[Fitted]]()
    for fit in fits.dropna(subset="log_likelihood").to_dict("records"):
        name, values = fit["participant"], models[fit["model"]].values_from(fit)
        people.setdefault(fit["model"], []).append(Fitted(name, own[name], values))
    return people


def fitted_trials(trials: pd.DataFrame, fits: pd.DataFrame) -> pd.DataFrame:
    """The trials of those whom any model fitted."""
    return trials[trials["participant"].isin(fits.dropna(subset="log_likelihood")["participant"])]


def simulated(model: Model, person: Fitted, replicates: int, rng: np.random.Generator) -> Trials:
    """A participant's trials several times over, with the fitted model's responses to them."""
    design = {name: np.concatenate([column] * replicates) for name, column in person.trials.items()}
    return {**design, **model.simulate(person.values, design, rng)}
