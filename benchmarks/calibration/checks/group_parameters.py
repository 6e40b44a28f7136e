"""The group's model parameters, from simulated people's own fits and likelihood curves.

Fitting costs too much to repeat for every data set, so groups are drawn from one pool of people.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from numpy.random import Generator

from calibration.fitted import LEVELS
from calibration.harness import Outcome, check, misses
from conflab.engine.settings import load_settings
from conflab.fitting.curves import curves_table, scales_table
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.fitting.variant import Variant
from conflab.models.alternatives import continuous
from conflab.models.dual_decision.observers import ASSUMED_LAPSE
from conflab.models.dual_decision.responses import variance_from_cv
from conflab.seeds import stable_rng
from conflab.stats.group.parameters import Likelihoods, terms
from conflab.studies.comay2023.design import STIMULI, session
from conflab.studies.comay2023.simulate import SENSORY_NOISE
from conflab.studies.dual_decision.tables.group_recovery import BOTH, fitted_pool, simulated_pool

# Bias and noise together are quick to fit, and so weakly known that a small pool would be off.
POOL, JOINT_POOL = 500, 2000
# The SD across people of the logarithm of each dual-decision trait.
SPREAD = 0.3


@dataclass(frozen=True)
class Decisions:
    """With `noise`, even of 0, the bias and the noise are estimated together."""

    people: int
    trials: int
    bias: float
    noise: float | None = None
    # Whether the people are dealt into two groups and given a covariate, which have no effect.
    effects: bool = False

    def __str__(self) -> str:
        noise = "" if self.noise is None else f", noise {self.noise:g}"
        groups = " in two groups" * self.effects
        return f"bias {self.bias:g}{noise}, {self.people} people{groups}, {self.trials} trials"

    @property
    def truths(self) -> dict[tuple[str, str], float]:
        truths = {("confidence_bias", "mean"): np.log(self.bias), ("confidence_bias", "sd"): SPREAD}
        return truths | {("confidence_variance", "mean"): variance_from_cv(self.noise or 0) ** 0.5}

    def simulate(self, rng: Generator) -> Likelihoods:
        pool = POOL if self.noise is None else JOINT_POOL
        design = {"participants": pool, "trials": self.trials, "levels": LEVELS}
        wanted = {"bias": ["confidence_bias"]} if self.noise is None else BOTH
        return simulated_pool(
            design, self.bias, self.noise or 0, SPREAD, ASSUMED_LAPSE, rng, wanted
        )


@dataclass(frozen=True)
class Staircases:
    """One of the dual-decision study's own data sets. Nobody lapses, though the fits assume so."""

    experiment: str
    effects: bool = False

    def __str__(self) -> str:
        return f"{self.experiment}, {self.people} people, {self.design['trials']} staircase trials"

    @property
    def design(self) -> dict:
        return _studies()["dual_decision"]["experiments"][self.experiment]["simulate"]

    @property
    def people(self) -> int:
        return self.design["participants"]

    @property
    def truths(self) -> dict[tuple[str, str], float]:
        bias, noise = (self.design["assumed"][f"confidence_{trait}"] for trait in ("bias", "noise"))
        return {
            ("confidence_bias", "mean"): np.log(bias["median"]),
            ("confidence_bias", "sd"): bias["spread"],
            ("confidence_variance", "mean"): variance_from_cv(noise["median"]) ** 0.5,
        }

    def simulate(self, rng: Generator) -> Likelihoods:
        return fitted_pool(self.design | {"participants": JOINT_POOL}, ASSUMED_LAPSE, rng)


@dataclass(frozen=True)
class Duds:
    """People in the design of one of Comay et al.'s experiments."""

    people: int
    experiment: str
    weight: float
    sd: float
    effects: bool = False

    def __str__(self) -> str:
        groups, stimuli = " in two groups" * self.effects, STIMULI[self.design["task"]]
        return f"dud weight {self.weight:g} ± {self.sd:g}, {self.people} people{groups}, {stimuli}"

    @property
    def design(self) -> dict:
        return _studies()["comay2023"]["experiments"][self.experiment]["design"]

    @property
    def truths(self) -> dict[tuple[str, str], float]:
        return {("dud_weight", "mean"): self.weight, ("dud_weight", "sd"): self.sd}

    def simulate(self, rng: Generator) -> Likelihoods:
        name, design = "weighted_residual", self.design
        shown, shared = session(design), continuous.tabulate_shared()
        family = {"source": "models.alternatives.continuous", "models": [name], "options": {}}
        lookups = shared | continuous.tabulate(shown, [name], shared=shared)
        models, parts = Variant(family | {"coding": {}}, lookups), []
        # Sensory noise, precision, intercept, slope, report noise and lapse.
        ranges = [SENSORY_NOISE[design["task"]], (15, 300), (0.1, 0.4), (0.4, 0.7), (0.05, 0.15)]
        for person in range(POOL):
            values = [*rng.uniform(*np.transpose(ranges)), 0.01, rng.normal(self.weight, self.sd)]
            responses = models[name].simulate(np.array(values), shown, rng)
            parts.append(pd.DataFrame(shown | responses).assign(participant=person))
        trials, wanted = pd.concat(parts), {name: ["dud_weight"]}
        fits = Fitter(models, MaximumLikelihood(0, 0)).fit_table(trials)
        curves = curves_table(models, wanted, trials, fits)
        return Likelihoods.of(curves, scales_table(models, wanted))


Scenario = Decisions | Staircases | Duds


@cache
def _studies() -> dict:
    return load_settings()["studies"]


@cache
def _pool(scenario: Scenario) -> Likelihoods:
    return scenario.simulate(stable_rng(scenario))


@check(
    [
        Decisions(20, 150, 1.3, effects=True),
        Duds(30, "3", 0, 0),
        Duds(40, "1", 0.25, 0.35, effects=True),
        Decisions(20, 150, 2, 0),
        Decisions(20, 500, 2, 0),
        Decisions(20, 500, 1.3, 1),
        Decisions(20, 150, 2, 1),
        *map(Staircases, ["study1_gdp", "study2_food", "constant_motion"]),
    ],
    covers=[
        *(f"{study}/group_parameters" for study in ("lab", "comay2023", "dual_decision")),
        *("comay2023/weight_by_task", "comay2023/weight_recovery"),
    ],
    quick=30,
)
def group_parameters(scenario: Scenario, rng: Generator) -> Iterator[Outcome]:
    pool, count = _pool(scenario), scenario.people
    group = pool.sample(rng.permutation(len(pool.participants))[:count])
    people = pd.DataFrame({"group": np.arange(count) % 2, "score": rng.normal(size=count)})
    design = (people, {"group": [0, 1]}, ["score"]) if scenario.effects else ()
    two = len(pool.axes) == 2
    method = "The group's bias and noise together" if two else "One model parameter of the group"
    truths = scenario.truths
    for row in terms(group, *design):
        name, kind = row["parameter"], row["kind"]
        truth = truths.get((name, "mean" if kind == "level" else kind))
        truth = 0 if kind in ("difference", "covariate") else truth
        if truth is not None:
            part = f"{name}, {row['term']}"
            yield misses(method, row["ci_low"], row["ci_high"], truth, part)
