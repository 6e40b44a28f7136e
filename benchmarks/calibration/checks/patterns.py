"""The 13 patterns of choice, confidence and time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import Generator

from calibration.harness import Outcome, check, misses, rejects
from calibration.nulls import SLOPE, TIME_BETWEEN_PEOPLE, TIME_BETWEEN_TRIALS, TOP_RATING
from conflab.stats.patterns import participant_estimates, pattern_test

# Estimates are each person's own, so one table of trials serves this many data sets.
BATCH = 100


@dataclass(frozen=True)
class Unrelated:
    """In each person the measures depend on each other, as often in one direction as in the other.

    With few errors, some people lack the trials that a pattern compares.
    """

    people: int
    trials: tuple[int, int]

    def __str__(self) -> str:
        return f"{self.people} people, {self.trials[0]} to {self.trials[1]} trials"

    def draw(self, people: int, rng: Generator) -> pd.DataFrame:
        person = np.repeat(np.arange(people), rng.integers(*self.trials, people))
        count = len(person)

        def shift(*causes: np.ndarray) -> np.ndarray:
            return np.tanh(sum(rng.normal(0, SLOPE, people)[person] * cause for cause in causes))

        def share(a: float, b: float, *causes: np.ndarray) -> np.ndarray:
            level = rng.beta(a, b, people)[person]
            return level + np.minimum(level, 1 - level) * shift(*causes)

        def time(*causes: np.ndarray) -> np.ndarray:
            level = rng.lognormal(0, TIME_BETWEEN_PEOPLE, people)[person]
            return level * (1 + shift(*causes)) * rng.lognormal(0, TIME_BETWEEN_TRIALS, count)

        difficulty, pressure = rng.integers(-1, 2, count), rng.integers(2, size=count)
        correct = rng.random(count) < share(34, 6, difficulty, pressure - 0.5)
        # The last cause is a state, such as attention, that all measures of a trial share.
        causes = (difficulty, pressure - 0.5, correct - 0.5, rng.normal(size=count))
        columns = {
            "participant": person,
            "difficulty": difficulty,
            "time_pressure": pressure,
            "correct": correct,
            "confidence": 1 + rng.binomial(TOP_RATING - 1, share(9, 6, *causes)),
            "decision_rt": time(*causes),
            "confidence_rt": time(*causes),
        }
        return pd.DataFrame(columns)


@check(
    [Unrelated(8, (60, 300)), Unrelated(40, (40, 120))],
    covers=["lab/patterns", "rehak/patterns", "rehak/model_patterns", "rehak/fitted_patterns"],
    batch=BATCH,
)
def patterns(scenario: Unrelated, rng: Generator) -> Iterator[Outcome]:
    for pattern, values in participant_estimates(scenario.draw(BATCH * scenario.people, rng)):
        data_sets = values.reindex(range(BATCH * scenario.people)).to_numpy().reshape(BATCH, -1)
        tests = pd.DataFrame([pattern_test(own[~np.isnan(own)]) for own in data_sets])
        part = f"pattern {pattern.name}"
        yield rejects("The 13 patterns", tests["p"], part)
        yield misses("The 13 patterns", tests["ci_low"], tests["ci_high"], 0, part)
