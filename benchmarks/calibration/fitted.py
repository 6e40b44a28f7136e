"""Simulated people of the dual-decision task, fitted as the study fits them.

Estimates and differences of AIC have awkward shapes: skewed, and piled up at a bound. A check draws
its people from a population of such fits, whose mean is then the truth.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.models.dual_decision.observers import ASSUMED_LAPSE, build
from conflab.seeds import stable_rng
from conflab.studies.dual_decision.design import OBSERVERS, VARIANT
from conflab.studies.dual_decision.simulate import simulate_trials
from conflab.studies.dual_decision.tables.domains import with_measures
from conflab.studies.dual_decision.tables.measures import participants

POPULATION = 200
LEVELS = [0.2, 0.6, 1.0, 1.4, 1.8]
# As in the study's settings: the median and the spread of sensory noise, bias and confidence noise.
TRAITS = ("sensory_noise", "confidence_bias", "confidence_noise")
DOMAINS = {
    "knowledge": [(1, 0.3), (1.3, 0.5), (1, 0.4)],
    "perception": [(1, 0.2), (2, 0.4), (0.3, 0.5)],
}
SEARCH = MaximumLikelihood(random_starts=0, borrowed_starts=1)


@dataclass(frozen=True)
class Fitted:
    domain: str
    people: int
    trials: int

    def __str__(self) -> str:
        return f"fits of {self.domain}, {self.people} people, {self.trials} trials"

    @property
    def population(self) -> pd.DataFrame:
        """The study's table `participants`."""
        return _population(self.domain, self.trials)

    def draw(self, column: np.ndarray, data_sets: int, rng: np.random.Generator) -> np.ndarray:
        """Samples of one of the population's columns, shaped (data sets, people)."""
        return rng.choice(column, (data_sets, self.people))


@cache
def _population(domain: str, trials: int) -> pd.DataFrame:
    assumed = {
        trait: {"median": median, "spread": spread}
        for trait, (median, spread) in zip(TRAITS, DOMAINS[domain], strict=True)
    }
    design = {"participants": POPULATION, "trials": trials, "levels": LEVELS, "assumed": assumed}
    table = simulate_trials({"simulate": design}, stable_rng(domain, trials))
    labels = {"experiment": domain, "variant": VARIANT, "simulated": True}
    fits = Fitter(build(OBSERVERS, ASSUMED_LAPSE), SEARCH).fit_table(table).assign(**labels)
    experiments = {domain: {"domain": domain}}
    return with_measures(participants(table.assign(**labels), fits, experiments, ASSUMED_LAPSE))
