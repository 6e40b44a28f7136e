"""How many people and trials it takes to tell a group's bias from its noise."""

from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.fitting.curves import Wanted, curves_table, scales_table
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.fitting.variant import Variant
from conflab.models.dual_decision.responses import cv_from_variance
from conflab.seeds import stable_rng
from conflab.stats.group.parameters import Likelihoods
from conflab.stats.group.pool import means_of_groups
from conflab.studies.dual_decision.simulate import simulate_trials
from conflab.studies.dual_decision.tables.recovery import limits

BOTH = {"bias_noise": ["confidence_bias", "confidence_variance"]}
# Each trait's value in an ideal observer.
IDEAL = {"bias": 1, "noise": 0}


def recovery_by_people(
    design: dict[str, Any], truth: dict[str, Any], lapse: bool | float | None, seed: int
) -> pd.DataFrame:
    """A row for each number of trials, observer and size of group."""
    rows = []
    for trials, observer in product(sorted(design["trials"]), ("bias", "noise", "bias_noise")):
        rng = stable_rng(seed, trials, observer)
        true = {t: truth[f"confidence_{t}"] if t in observer else IDEAL[t] for t in IDEAL}
        session = {"participants": design["pool"], "trials": trials, "levels": truth["levels"]}
        pool = simulated_pool(session, true["bias"], true["noise"], design["spread"], lapse, rng)
        sizes, count = sorted(design["people"]), len(pool.participants)
        if sizes[-1] > count:
            raise InputError(
                f"A group of {sizes[-1]} cannot be drawn from {count} fitted people. "
                "Raise recovery_by_people.pool."
            )
        groups = [rng.permutation(count)[:n] for n in sizes for _ in range(design["groups"])]
        found = means_of_groups(pool, groups)
        found[:, 1] = np.vectorize(cv_from_variance)(found[:, 1])
        for people, own in zip(sizes, np.split(found, len(sizes)), strict=True):
            row = {"trials": trials, "people": people, "generating_model": observer}
            rows.append(row | {"groups": design["groups"]} | _shares(own, true))
    return pd.DataFrame(rows)


def simulated_pool(
    session: dict[str, Any],
    bias: float,
    noise: float,
    spread: float,
    lapse: bool | float | None,
    rng: np.random.Generator,
    wanted: Wanted = BOTH,
) -> Likelihoods:
    """The likelihoods of people who are log-normal around these medians, fitted as data are."""
    medians = {"sensory_noise": 1, "confidence_bias": bias, "confidence_noise": noise}
    assumed: dict[str, Any] = {k: {"median": v, "spread": spread} for k, v in medians.items()}
    assumed["lapse"] = 0 if lapse is True else lapse
    return fitted_pool(session | {"assumed": assumed}, lapse, rng, wanted)


def fitted_pool(
    design: dict[str, Any],
    lapse: bool | float | None,
    rng: np.random.Generator,
    wanted: Wanted = BOTH,
) -> Likelihoods:
    """`design` is as under an experiment's `simulate`, and `lapse` is what the fits assume."""
    trials = simulate_trials({"simulate": design}, rng)
    family = {"source": "models.dual_decision.observers", "models": list(wanted), "coding": {}}
    models = Variant(family | {"options": {"lapse": lapse or 0}}, None)
    fits = Fitter(models, MaximumLikelihood(0, 0)).fit_table(trials)
    if (curves := curves_table(models, wanted, trials, fits)).empty:
        raise InputError("No simulated person could be fitted. Change recovery_by_trials.levels.")
    return Likelihoods.of(curves, scales_table(models, wanted))


def _shares(found: np.ndarray, true: dict[str, float]) -> dict[str, float]:
    """`found` is (groups, traits, estimate and limits)."""
    row: dict[str, float] = {}
    right = []
    for trait, (estimate, low, high) in zip(IDEAL, found.transpose(1, 2, 0), strict=True):
        detected = (low > IDEAL[trait]) | (high < IDEAL[trait])
        right.append(detected == (true[trait] != IDEAL[trait]))
        row |= {f"{trait}_true": true[trait], f"{trait}_median": np.median(estimate)}
        row[f"{trait}_detected"] = detected.mean()
        row[f"{trait}_covered"] = np.mean((low <= true[trait]) & (true[trait] <= high))
    share = np.all(right, axis=0).mean()
    return {"told_apart": share} | limits("told_apart", share, len(found)) | row
