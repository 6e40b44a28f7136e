"""A row for each participant: what they did, what the ideal observer would do, and their fits."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.fitting.participants import by_participant
from conflab.fitting.search import Search
from conflab.models.base import Trials
from conflab.models.dual_decision.observers import FirstDecision, outcome_probabilities
from conflab.models.dual_decision.responses import Traits, cv_from_variance
from conflab.studies.dual_decision.design import OBSERVERS, VARIANT


def participants(
    trials: pd.DataFrame,
    fits: pd.DataFrame,
    experiments: dict[str, Any],
    lapse: bool | float | None = 0,
) -> pd.DataFrame:
    """Real and simulated people are never pooled: if any are real, the others are left out.

    `lapse` is the one that the fits assumed, or True if they estimated it.
    """
    fits = fits[fits["variant"] == VARIANT]
    if missing := [name for name in OBSERVERS if name not in set(fits["model"])]:
        raise InputError(f"The study's tables need {', '.join(missing)} in fits.{VARIANT}.models.")
    if not fits["simulated"].all():
        fits = fits[~fits["simulated"]]
    rows = []
    for experiment, fitted in fits.groupby("experiment", sort=False):
        settings = experiments[experiment]
        people = by_participant(trials[trials["experiment"] == experiment])
        for participant, own in fitted.groupby("participant", sort=False):
            if own["log_likelihood"].isna().any():  # fits.csv gives the reason.
                continue
            models = own.set_index("model").to_dict("index")
            traits = _traits(
                models["bias_noise"] | ({} if lapse is True else {"lapse": lapse or 0})
            )
            rows.append(
                {
                    "experiment": experiment,
                    "participant": participant,
                    "cohort": settings.get("cohort", experiment),
                    "domain": settings["domain"],
                    **behaviour(people[participant], traits.lapse),
                    **_estimates(models),
                    **error_shares(traits, people[participant]),
                    **{
                        f"{score}_{name}": fit[score]
                        for score in ("log_likelihood", "aic", "bic")
                        for name, fit in models.items()
                    },
                    "simulated": own["simulated"].iloc[0],
                }
            )
    if not rows:
        reason = fits["failure"].dropna().iloc[0]
        raise InputError(f"No participant could be fitted: {reason}. See fits.csv.")
    return pd.DataFrame(rows)


def behaviour(trials: Trials, lapse: float = 0) -> dict[str, float]:
    """Observed proportions, beside an ideal observer's with the first decisions' sensory noise."""
    model = FirstDecision(lapse)
    noise = Search(model, trials).climb(model.starts(trials)[0]).values[0]
    ideal = _expected(Traits(noise, lapse=lapse), trials)
    accuracy_2, ideal_accuracy = trials["correct_2"].mean(), ideal[:, 1].sum()
    return {
        "trials": len(trials["correct_1"]),
        "accuracy_1": trials["correct_1"].mean(),
        "accuracy_2": accuracy_2,
        "right_observed": trials["right_2"].mean(),
        "right_optimal": np.trace(ideal),
        "sensory_noise_1": noise,
        "ideal_accuracy_2": ideal_accuracy,
        "efficiency": accuracy_2 / ideal_accuracy,
    }


def error_shares(traits: Traits, trials: Trials) -> dict[str, float]:
    """The shares of expected second-decision errors that bias and noise add to the ideal's.

    The two interact, so each gets the mean of what it adds with and without the other.
    """
    neither, bias, noise, both = (
        _expected(replace(traits, confidence_bias=m, confidence_variance=v), trials)[:, 0].sum()
        for v in (0, traits.confidence_variance)
        for m in (1, traits.confidence_bias)
    )
    return {
        "error_share_bias": (bias - neither + both - noise) / (2 * both),
        "error_share_noise": (noise - neither + both - bias) / (2 * both),
    }


def _expected(traits: Traits, trials: Trials) -> np.ndarray:
    """The mean of P(correct_1, correct_2) over the trials shown."""
    packed = trials["strength_1"] + 1j * trials["strength_2"]  # Sorts faster than rows do.
    pairs, counts = np.unique(packed, return_counts=True)
    return outcome_probabilities(traits, pairs.real, pairs.imag) @ counts / counts.sum()


def _traits(fit: dict[str, Any]) -> Traits:
    names = ("sensory_noise", "confidence_bias", "confidence_variance", "lapse")
    return Traits(**{name: fit[name] for name in names})


def _estimates(models: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """Bias and noise, each from its own model and, as `joint_`, from the model with both."""
    row = {}
    for prefix, with_bias, with_noise in (("", "bias", "noise"), ("joint_", *["bias_noise"] * 2)):
        for name, fit, parameter, convert in (
            (f"{prefix}bias", models[with_bias], "confidence_bias", float),
            (f"{prefix}noise", models[with_noise], "confidence_variance", cv_from_variance),
        ):
            for end in ("", "_low", "_high"):
                row[name + end] = convert(fit.get(parameter + end, np.nan))
            row[f"{name}_at_bound"] = parameter in str(fit["bound_parameters"]).split(";")
        # The poster's noise parameter: the SD of the believed noise, in units of the stimulus.
        believed = models[with_noise]["sensory_noise"] * (row["joint_bias"] if prefix else 1)
        row[f"{prefix}sigma_m"] = row[f"{prefix}noise"] * believed
    return row
