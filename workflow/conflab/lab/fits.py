"""The models that a lab's study file asks for, as the common settings of a fit."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.models.alternatives.rules import RULES
from conflab.trials.options import PREFIX, typical_lead

# A rule with a weight of its own needs continuous confidence, and is fitted only when asked for.
PLAIN_RULES = [name for name, rule in RULES.items() if not rule.towards]
OBSERVERS = ("ideal", "bias", "noise", "bias_noise", "constant_shift", "no_shift")
# Without a lapse, one slip on an easy trial inflates the noise. Fitting one costs much precision.
ASSUMED_LAPSE = 0.01
RECOVERY = {"participants": 5, "replicates": 1}


def fit_settings(trials: pd.DataFrame, study: Mapping[str, Any]) -> dict[str, Any]:
    """The study's `fits`: one variant, or none."""
    asked = study.get("models", {})
    recovery = RECOVERY | asked.get("recovery", {})
    if "dual_decision" in study:
        fit: dict[str, Any] = {
            "family": "lab.dual_models",
            "models": _names(asked, OBSERVERS, OBSERVERS),
            "options": {"lapse": study["dual_decision"].get("lapse", ASSUMED_LAPSE)},
            "search": {"random_starts": 0, "borrowed_starts": 1},
            "seconds_per_participant": 0.3,
        }
        reference = "ideal" if "ideal" in fit["models"] else None
        return {"dual_decision": fit | {"reference": reference, "recovery": recovery}}
    if "options" not in study:
        return {}
    stimuli = trials.filter(like=PREFIX).rename(columns=lambda name: name.removeprefix(PREFIX))
    ratings = int(stimuli["report"].max()) if stimuli["report"].max() > 1 else 0
    if trials["confidence"].nunique() < 2:
        raise InputError("Confidence never varies, so no rule can be fitted. Remove 'options'.")
    known = PLAIN_RULES if ratings else list(RULES)
    fit = {
        "family": "lab.option_models",
        "models": _names(asked, _distinguishable(stimuli["alternatives"], bool(ratings)), known),
        "options": {"unit": typical_lead(stimuli), "ratings": ratings},
        "search": {"random_starts": 0, "borrowed_starts": 2},
        "seconds_per_participant": 2,
    }
    return {"trial_level": fit | {"recovery": recovery}}


def _distinguishable(alternatives: pd.Series, ordinal: bool) -> list[str]:
    """Some rules differ only in how they change with the number of options."""
    counts = np.unique(alternatives.dropna())
    if counts.max() == 2:
        return ["max"] if ordinal else ["max", "entropy", "ratio"]
    same_as_max = ("average_residual", "contrast") if len(counts) == 1 else ()
    return [rule for rule in PLAIN_RULES if rule not in same_as_max]


def _names(asked: Mapping[str, Any], usual: Sequence[str], known: Sequence[str]) -> list[str]:
    for name in asked.get("names", ()):
        if name not in known:
            raise InputError(
                f"'models.names': there is no model '{name}'. {suggestion(name, known)}"
            )
    return list(asked.get("names", usual))
