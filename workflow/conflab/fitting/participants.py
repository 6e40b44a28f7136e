"""Fit models to every participant of a trial table, and record the fits as a table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.fitting.cross_validation import cross_validated_log_likelihood
from conflab.fitting.estimate import Estimate, Estimator, MaximumLikelihood
from conflab.fitting.profile import profile_interval
from conflab.fitting.progress import with_progress
from conflab.fitting.search import Scale, Search
from conflab.models.base import CannotFit, Model, Trials, trial_count
from conflab.seeds import stable_seed

COLUMNS = (
    *("participant", "model", "trials", "free_parameters"),
    *("log_likelihood", "aic", "bic", "converged", "at_bound"),
)
Record = dict[str, Any]


@dataclass(frozen=True)
class Fitter:
    """Models, and how they are fitted. Real and simulated participants take this one path."""

    models: Mapping[str, Model]
    estimator: Estimator = field(default_factory=MaximumLikelihood)
    # Whether to find profile intervals, or the parameters for which to find them.
    profile: bool | Sequence[str] = False
    folds: int = 0
    # From one participant's rows of the trial table to the trials that the models take.
    prepare: Callable[[Trials], Trials] = dict

    def __post_init__(self) -> None:
        known = dict.fromkeys(name for model in self.models.values() for name in model.names)
        for name in () if isinstance(self.profile, bool) else self.profile:
            if name not in known:
                raise InputError(
                    f"Setting 'profile' names '{name}', which is a parameter of none of the "
                    f"models. {suggestion(name, known)}"
                )

    def fit_table(self, trials: pd.DataFrame, seed: int = 0, label: str = "") -> pd.DataFrame:
        """A row for each participant and model. Each depends on that participant alone."""
        records = [
            {"participant": participant, **record}
            for participant, own in with_progress(list(by_participant(trials).items()), label)
            for record in self.fit(self.prepare(own), stable_seed(seed, participant))
        ]
        return self.table(records)

    def fit(self, trials: Trials, seed: int) -> list[Record]:
        """A record for each model. One that cannot be fitted has the reason under `failure`."""
        count = trial_count(trials)
        models = {name: m for name, m in self.models.items() if count > len(m.parameters)}
        estimates = self.estimator(models, trials, seed)
        fitted = {name: models[name] for name in models if isinstance(estimates[name], Estimate)}
        held_out = (
            cross_validated_log_likelihood(fitted, trials, self.estimator, self.folds, seed)
            if self.folds
            else {}
        )
        records = []
        for name, model in self.models.items():
            record: Record = {"model": name, "trials": count, "seed": seed}
            record["free_parameters"] = len(model.parameters)
            estimate = estimates.get(name, CannotFit("no more trials than parameters"))
            if isinstance(estimate, CannotFit):
                record |= {"converged": False, "at_bound": False, "failure": str(estimate)}
            else:
                record |= _describe(model, estimate, count)
                record |= _intervals(model, estimate, trials, self.profile)
                record |= {"cv_log_likelihood": held_out[name]} if held_out else {}
            records.append(record)
        return records

    def table(self, records: list[Record]) -> pd.DataFrame:
        """Records with the common columns first, then the parameters, then the rest."""
        parameters = [name for model in self.models.values() for name in model.names]
        first = dict.fromkeys([*COLUMNS, *parameters, "bound_parameters", "failure"])
        rest = dict.fromkeys(key for record in records for key in record)
        return pd.DataFrame(records, columns=list(first | rest))


def by_participant(trials: pd.DataFrame) -> dict[str, Trials]:
    columns = {str(name): trials[name].to_numpy() for name in trials}
    rows = trials.groupby("participant", sort=False).indices
    return {
        participant: {name: column[rows[participant]] for name, column in columns.items()}
        for participant in trials["participant"].unique()
    }


def _describe(model: Model, estimate: Estimate, trials: int) -> Record:
    free = len(model.parameters) - len(estimate.unidentified)
    values = estimate.values.astype(float)
    values[list(estimate.unidentified)] = np.nan
    at_bound = np.array(model.names)[Scale(model).at_bound(values)]
    return {
        "free_parameters": free,
        "log_likelihood": estimate.log_likelihood,
        "aic": 2 * free - 2 * estimate.log_likelihood,
        "bic": np.log(trials) * free - 2 * estimate.log_likelihood,
        "converged": estimate.converged,
        "at_bound": len(at_bound) > 0,
        "bound_parameters": ";".join(at_bound),
        **dict(zip(model.names, values, strict=True)),
        **estimate.details,
    }


def _intervals(
    model: Model, estimate: Estimate, trials: Trials, wanted: bool | Sequence[str]
) -> Record:
    names = [name for name in model.names if wanted is True or name in (wanted or ())]
    if not names:
        return {}
    search = Search(model.finer() or model, trials)  # On the grid that scored the estimate.
    record: Record = {}
    for name in names:
        index = model.names.index(name)
        record[f"{name}_low"], record[f"{name}_high"] = profile_interval(search, estimate, index)
    return record
