"""The rules that an experiment's design cannot tell apart."""

from typing import Any

import numpy as np
import pandas as pd

from conflab.fitting.participants import by_participant
from conflab.models.alternatives.equivalence import related_rules
from conflab.models.alternatives.observer import readouts
from conflab.models.alternatives.rules import rule_named
from conflab.models.alternatives.tasks import task_named, task_with


def relations(
    trials: pd.DataFrame, fits: pd.DataFrame, options: dict[str, Any] | None, seed: int
) -> pd.DataFrame:
    """Judged on the readouts that each participant's best fit gives on their own trials."""
    task = task_named(task_with(trials), **options or {})
    rng, own_trials = np.random.default_rng(seed), by_participant(trials)
    best = (
        fits.dropna(subset="aic").sort_values("aic", kind="stable").drop_duplicates("participant")
    )
    draws = [
        q
        for fit in best.itertuples()
        for _, q in readouts(
            task, task.stimuli(own_trials[fit.participant]), fit.sensory_noise, fit.precision, rng
        )
    ]
    rules = {name: rule_named(name) for name in fits["model"].unique()}
    rows = list(related_rules(rules, draws)) if draws else []
    return pd.DataFrame(rows, columns=["model", "relation", "other", "unexplained_variance"])
