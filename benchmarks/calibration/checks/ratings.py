"""The dominance tests and the context test."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import Generator

from calibration.harness import Outcome, check, rejects
from conflab.stats.context import context_tests
from conflab.stats.dominance import dominance_tests

# Of the B in the block `weak` and in the block `strong`.
SENSITIVITIES = {"weak": 1, "strong": 2}
# Each participant has a test of their own, so each is one data set.
PARTICIPANTS = 20


@dataclass(frozen=True)
class Rater:
    """An observer who rates the likelihood ratio. At a d′ of 0, every ordering only just holds."""

    d_prime: float
    ratings: int
    trials: tuple[int, int]

    def __str__(self) -> str:
        a, b = self.trials
        return f"d′ {self.d_prime:g}, {self.ratings} ratings, {a} + {b} trials"


@check(
    [Rater(0, 8, (30, 90)), Rater(0, 6, (400, 400)), Rater(0.5, 12, (60, 60))],
    covers=["lab/dominance", "balakrishnan1996/dominance"],
    batch=PARTICIPANTS,
)
def dominance(rater: Rater, rng: Generator) -> Iterator[Outcome]:
    people = []
    for person in range(PARTICIPANTS):
        criteria = _criteria(rater.ratings, rng) + rater.d_prime / 2
        for stimulus, mean, count in zip("AB", (0, rater.d_prime), rater.trials, strict=True):
            people.append(
                _rated(criteria - mean, count, rng, participant=person, stimulus=stimulus)
            )
    table = dominance_tests(_table(people), seed=rng.integers(2**32))
    for test, p in table.groupby("test", sort=False)["p"]:
        yield rejects("Dominance tests", p, test)


@dataclass(frozen=True)
class Blocks:
    """People who rate the distance from a cutoff, or the likelihood ratio, in two blocks.

    `shift` is the mean and the SD, across people, of the cutoff's change between the blocks.
    """

    rule: str
    people: int
    trials: int
    shift: tuple[float, float] = (0, 0)

    def __str__(self) -> str:
        shift = f", cutoff shifts by {self.shift[0]:g} ± {self.shift[1]:g}" * any(self.shift)
        return f"{self.rule} observer, {self.people} people, {self.trials} trials{shift}"

    def draw(self, rng: Generator) -> pd.DataFrame:
        parts = []
        for person in range(self.people):
            criteria, shift = _criteria(8, rng), rng.normal(*self.shift)
            for block, d_prime in SENSITIVITIES.items():
                if self.rule == "distance":
                    cutoffs = criteria + 0.5 + shift * (block == "strong")
                else:
                    cutoffs = criteria / d_prime + d_prime / 2
                for stimulus, mean in (("A", 0), (f"B {block}", d_prime)):
                    count = round(self.trials / 4 * rng.uniform(0.5, 1.5))
                    labels = {"participant": person, "block": block, "stimulus": stimulus}
                    parts.append(_rated(cutoffs - mean, count, rng, **labels))
        return _table(parts)


CONTEXT = ["lab/context", "balakrishnan1996/context"]


@check([Blocks("distance", 8, 800, (0, 0.5)), Blocks("distance", 8, 200)], CONTEXT, quick=30)
def crossing(blocks: Blocks, rng: Generator) -> Iterator[Outcome]:
    table = context_tests(blocks.draw(rng), replicates=1)
    for level, p in table.groupby("level")["p"]:
        yield rejects("Context test, crossing (`p`)", p, level)


@check([Blocks("optimal", 8, 400)], CONTEXT, quick=30)
def optimality(blocks: Blocks, rng: Generator) -> Iterator[Outcome]:
    table = context_tests(blocks.draw(rng), replicates=199, seed=rng.integers(2**32))
    for level, p in table.groupby("level")["p_optimal"]:
        yield rejects("Context test, optimality (`p_optimal`)", p, level)


def _criteria(ratings: int, rng: Generator) -> np.ndarray:
    """People differ in their bias and in how widely they set their criteria."""
    return np.linspace(-1.8, 1.8, ratings - 1) * rng.lognormal(0, 0.3) + rng.normal(0, 0.3)


def _rated(cutoffs: np.ndarray, count: int, rng: Generator, **labels: object) -> dict:
    rating = 1 + np.searchsorted(cutoffs, rng.normal(size=count))
    return {name: np.full(count, label) for name, label in labels.items()} | {"rating": rating}


def _table(parts: list[dict]) -> pd.DataFrame:
    return pd.DataFrame({name: np.concatenate([part[name] for part in parts]) for name in parts[0]})
