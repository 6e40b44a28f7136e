"""The intervals of model recovery's shares."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.special import softmax

from calibration.harness import Outcome, check, misses
from conflab.fitting.recovery import model_recovery

# The log-odds with which each model wins. The first generates the data.
MODELS = {"true": 3.0, "rival": 2.0, "rare": -1.5}
STUDIES = ("lab", "comay2023", "lima2020", "rehak")


@dataclass(frozen=True)
class Simulations:
    people: int
    replicates: int
    # The SD of the log-odds between people.
    spread: float
    # Whether the rival has a twin, with which it shares every win.
    twin: bool = False

    def __str__(self) -> str:
        sets = f"{self.people} people × {self.replicates} data sets"
        return f"{sets}, SD {self.spread:g}{', tied models' * self.twin}"


@check(
    [
        Simulations(20, 1, 0),
        Simulations(5, 4, 2),
        Simulations(20, 5, 0),
        Simulations(7, 3, 1, True),
    ],
    covers=[
        *(f"{study}/model_recovery" for study in STUDIES),
        "lima2020/pooled_recovery",
        *("dual_decision/recovery_by_trials", "dual_decision/recovery_by_people"),
        "comay2023/recovery_by_task",
    ],
    quick=40,
)
def recovered_shares(scenario: Simulations, rng: Generator) -> Iterator[Outcome]:
    """The truth is the share that endless data sets of the same people would give."""
    odds = rng.normal(list(MODELS.values()), scenario.spread, (scenario.people, len(MODELS)))
    truth = dict(zip(MODELS, softmax(odds, axis=1).mean(axis=0), strict=True))
    # With Gumbel noise, each model has the best score as often as the softmax says.
    scores = -100 * rng.gumbel(np.repeat(odds, scenario.replicates, axis=0))
    keys = pd.MultiIndex.from_product(
        [["true"], range(scenario.people), range(scenario.replicates)],
        names=["generating_model", "participant", "replicate"],
    )
    wide = pd.DataFrame(scores, keys, list(MODELS))
    if scenario.twin:
        wide["twin"] = wide["rival"]
        truth["twin"] = truth["rival"] = truth["rival"] / 2
    refits = wide.melt(var_name="model", value_name="aic", ignore_index=False).reset_index()
    for row in model_recovery(refits).itertuples():
        yield misses(
            "Shares of model recovery", row.ci_low, row.ci_high, truth[row.model], row.model
        )
