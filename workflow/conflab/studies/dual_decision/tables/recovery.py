"""How well models and parameters are recovered from sessions of each length."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import chdtri

from conflab.errors import InputError
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.fitting.recovery import Recovery, model_recovery
from conflab.models.dual_decision.observers import build
from conflab.models.dual_decision.responses import cv_from_variance, variance_from_cv
from conflab.models.dual_decision.task import draw_strengths
from conflab.seeds import stable_rng
from conflab.shares import share_interval
from conflab.significance import ALPHA
from conflab.studies.dual_decision.design import OBSERVERS

# Each model's twin with the bias fixed at 1, and with the noise fixed at 0.
WITHOUT = {
    "bias": {"bias": "ideal", "bias_noise": "noise"},
    "noise": {"noise": "ideal", "bias_noise": "bias"},
}
# The fall in log-likelihood at the end of a 95% profile interval.
CUTOFF = chdtri(1, ALPHA) / 2


def recovery_by_trials(
    design: dict[str, Any], lapse: bool | float | None, seed: int
) -> pd.DataFrame:
    """A row for each number of trials and generating model."""
    # One start each is enough here: tests compare it with a search from many.
    fitter = Fitter(build(OBSERVERS, lapse or 0), MaximumLikelihood(0, 0))
    truth = {
        "sensory_noise": 1,
        "confidence_bias": design["confidence_bias"],
        "confidence_variance": variance_from_cv(design["confidence_noise"]),
        "lapse": 0,
    }
    rows = []
    for count in sorted(design["trials"]):
        first, second = draw_strengths(design["levels"], count, stable_rng(seed, count))
        trials = pd.DataFrame({"participant": count, "strength_1": first, "strength_2": second})
        observers = pd.DataFrame(
            {"participant": count, "model": OBSERVERS, "log_likelihood": 0, **truth}
        )
        refits = Recovery(design["replicates"]).refit(
            fitter, trials, observers, seed, f"Recovering at {count} trials"
        )
        refits = refits.dropna(subset="log_likelihood")
        for generating, own in refits.groupby("generating_model", sort=False):
            wins = model_recovery(own).set_index("model")
            row = {"trials": count, "generating_model": generating, "n": wins["n"].iloc[0]}
            row |= wins["share"].add_prefix("chosen_").to_dict()
            row |= limits("right", row[f"chosen_{generating}"], row["n"])
            rows.append(row | _parameters(own, generating))
    if not rows:
        raise InputError("No simulated session had an error. Lower recovery_by_trials.levels.")
    return pd.DataFrame(rows)


def _parameters(refits: pd.DataFrame, generating: str) -> dict[str, float]:
    """The generating model's estimates, and how often their intervals would exclude no effect."""
    own = refits[refits["model"] == generating]
    likelihoods = refits.pivot(index="replicate", columns="model", values="log_likelihood")
    row = {}
    for name, parameter, convert in (
        ("bias", "confidence_bias", np.asarray),
        ("noise", "confidence_variance", cv_from_variance),
    ):
        if generating in WITHOUT[name]:
            quantiles = np.quantile(convert(own[parameter]), [0.1, 0.5, 0.9])
            gain = likelihoods[generating] - likelihoods[WITHOUT[name][generating]]
            row[f"{name}_true"] = float(convert(own[f"true_{parameter}"].iloc[0]))
            row |= dict(
                zip([f"{name}_q10", f"{name}_median", f"{name}_q90"], quantiles, strict=True)
            )
            row[f"{name}_at_bound"] = own["bound_parameters"].str.contains(parameter).mean()
            row[f"{name}_detected"] = (gain > CUTOFF).mean()
            row |= limits(f"{name}_detected", row[f"{name}_detected"], len(gain))
    return row


def limits(name: str, share: float, n: int) -> dict[str, float]:
    low, high = share_interval(share, n)
    return {f"{name}_low": float(low), f"{name}_high": float(high)}
