"""Simulated participants, drawn from the populations that the settings assume."""

from typing import Any

import numpy as np
import pandas as pd

from conflab.models.dual_decision.responses import Traits, variance_from_cv
from conflab.models.dual_decision.task import Staircase, draw_strengths, run_session
from conflab.trials.dual_decisions import trial_table


def simulate_trials(settings: dict[str, Any], rng: np.random.Generator) -> pd.DataFrame:
    design = settings["simulate"]
    staircase = Staircase(**design["staircase"]) if "staircase" in design else None
    levels, trials = design.get("levels", [1]), design["trials"]
    sessions = []
    for number, own in enumerate(rng.spawn(design["participants"]), start=1):
        traits = _draw_traits(design["assumed"], own)
        strengths = draw_strengths(levels, trials, own, design.get("jitter", 0))
        labels = {"participant": np.full(trials, f"sim{number:02d}", object)}
        labels["trial"] = np.arange(1, trials + 1)
        sessions.append(labels | run_session(traits, strengths, own, staircase))
    columns = {name: np.concatenate([own[name] for own in sessions]) for name in sessions[0]}
    return trial_table(pd.DataFrame(columns))


def _draw_traits(assumed: dict[str, Any], rng: np.random.Generator) -> Traits:
    noise, bias, cv = (
        assumed[name]["median"] * rng.lognormal(0, assumed[name].get("spread", 0))
        for name in ("sensory_noise", "confidence_bias", "confidence_noise")
    )
    return Traits(noise, bias, variance_from_cv(cv), lapse=assumed.get("lapse") or 0)
