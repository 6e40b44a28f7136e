"""Factorial experiments in which no factor has an effect on average, though people differ.

Every person has a level of their own, a slope over each factor, and a small pattern over the cells.
These are skewed or bounded as the measure is, and are built so that the population's mean is
exactly `Scenario.truth` in every cell and group.
"""

from dataclasses import dataclass
from math import prod

import numpy as np
import pandas as pd

from conflab.stats.cells import CellGrid, column_of

MEASURES = ("confidence", "accuracy", "decision_rt")
TOP_RATING = 6
# The population's mean and the SD between people. For ratings, both are shares of the scale.
SHARES = {"confidence": (0.6, 0.12), "accuracy": (0.8, 0.06)}
# The mean time in seconds, and the SD of its logarithm between people and between trials.
MEAN_TIME, TIME_BETWEEN_PEOPLE, TIME_BETWEEN_TRIALS = 0.9, 0.25, 0.5
# SDs of a person's slopes and pattern, as shares of the room between their level and its bound.
SLOPE, PATTERN = 0.25, 0.05


@dataclass(frozen=True)
class Scenario:
    """The within factors are `a`, `b` and so on. With several groups, `group` is between."""

    measure: str = "confidence"
    people: tuple[int, ...] = (12,)
    levels: tuple[int, ...] = (4,)
    # How much more the people of each group differ, in level and in slope.
    spreads: tuple[float, ...] = ()
    # Each cell's number of trials is drawn from this range, evenly on a log scale.
    trials: tuple[int, int] = (5, 60)
    # The chance that a person lacks a cell.
    empty: float = 0
    # If set, only this many people of each group have the last level of `a`.
    have_last_level: int | None = None
    # With no slopes, sphericity holds.
    slope: float = SLOPE

    def __str__(self) -> str:
        words = [self.measure, f"{' + '.join(map(str, self.people))} people"]
        words += [f"SDs {':'.join(f'{s:g}' for s in self.spreads)}"] * bool(self.spreads)
        words += [f"{' × '.join(map(str, self.levels))} levels"] * bool(self.levels)
        words += [f"{self.trials[0]} to {self.trials[1]} trials"] * (self.trials != Scenario.trials)
        words += [f"{self.empty:.0%} empty cells"] * bool(self.empty)
        words += [f"{self.have_last_level} with the last level"] * bool(self.have_last_level)
        words += ["no slopes"] * (not self.slope)
        return ", ".join(words)

    @property
    def within(self) -> list[str]:
        return list("abcd"[: len(self.levels)])

    @property
    def between(self) -> list[str]:
        return ["group"] if len(self.people) > 1 else []

    @property
    def column(self) -> str:
        return column_of(self.measure)

    @property
    def truth(self) -> float:
        if self.measure == "decision_rt":
            return MEAN_TIME
        share = SHARES[self.measure][0]
        return share if self.measure == "accuracy" else 1 + (TOP_RATING - 1) * share

    def draw(self, rng: np.random.Generator) -> "Sample":
        group = np.repeat(np.arange(len(self.people)), self.people)
        spread = np.array(self.spreads or [1] * len(self.people))[group, None]
        expected, counts = self._expected(spread, rng), self._counts(group, rng)
        cell = np.repeat(np.arange(counts.size), counts.ravel())
        mean = expected.ravel()[cell]
        if self.measure == "decision_rt":
            values = mean * _lognormal(TIME_BETWEEN_TRIALS, len(cell), rng)
        elif self.measure == "accuracy":
            values = 1.0 * (rng.random(len(cell)) < mean)
        else:
            values = 1.0 + rng.binomial(TOP_RATING - 1, mean)
        return Sample(self, group, counts, cell, values)

    def _expected(self, spread: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Each person's expected time or share in each cell: (people, cells)."""
        people, cells = len(spread), prod(self.levels)
        places = np.meshgrid(*(np.linspace(-1, 1, k) for k in self.levels), indexing="ij")
        places = np.reshape(places, (-1, cells))
        slopes = rng.normal(0, self.slope, (people, len(places))) @ places
        shift = np.tanh(spread * (slopes + rng.normal(0, PATTERN, (people, cells))))
        if self.measure == "decision_rt":
            level = MEAN_TIME * _lognormal(TIME_BETWEEN_PEOPLE * spread, spread.shape, rng)
            return level * (1 + shift)
        mean, sd = SHARES[self.measure]
        precision = mean * (1 - mean) / (sd * spread) ** 2 - 1
        level = rng.beta(mean * precision, (1 - mean) * precision)
        return level + np.minimum(level, 1 - level) * shift

    def _counts(self, group: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        shape = (len(group), prod(self.levels))
        counts = np.exp(rng.uniform(*np.log(self.trials), shape)).round().astype(int)
        counts[rng.random(shape) < self.empty] = 0
        if self.have_last_level:
            place = np.arange(len(group)) - np.searchsorted(group, group)
            counts[place >= self.have_last_level, -prod(self.levels[1:]) :] = 0
        return counts


@dataclass(frozen=True)
class Sample:
    """One data set. `cell` is each trial's place in `counts`, which is shaped (people, cells)."""

    scenario: Scenario
    group: np.ndarray
    counts: np.ndarray
    cell: np.ndarray
    values: np.ndarray

    def trials(self) -> pd.DataFrame:
        """A row for each trial, as a lab's tables take them."""
        return pd.DataFrame(self._labels(self.cell) | {self.scenario.column: self.values})

    def cells(self) -> pd.DataFrame:
        """What `cell_means` makes of the trials, without its cost."""
        filled = np.flatnonzero(self.counts)
        summary = {"mean": self.means().ravel()[filled], "trials": self.counts.ravel()[filled]}
        return pd.DataFrame(self._labels(filled) | summary)

    def grid(self) -> CellGrid:
        """What `complete_grid` makes of the cells, without its cost."""
        scenario, complete = self.scenario, self.counts.all(axis=1)
        means = self.means()[complete].reshape(-1, *scenario.levels)
        levels = {f: list(range(k)) for f, k in zip(scenario.within, scenario.levels, strict=True)}
        dropped = np.flatnonzero(~complete).tolist()
        if not scenario.between:
            return CellGrid(means, levels, dropped)
        groups = {"group": list(range(len(scenario.people)))}
        return CellGrid(means, levels, dropped, groups, self.group[complete])

    def means(self) -> np.ndarray:
        """Shaped (people, cells), with NaN in an empty cell."""
        sums = np.bincount(self.cell, self.values, self.counts.size).reshape(self.counts.shape)
        return sums / np.where(self.counts > 0, self.counts, np.nan)

    def _labels(self, cell: np.ndarray) -> dict[str, np.ndarray]:
        person, *levels = np.unravel_index(cell, (len(self.group), *self.scenario.levels))
        labels = {"participant": person} | dict.fromkeys(self.scenario.between, self.group[person])
        return labels | dict(zip(self.scenario.within, levels, strict=True))


def _lognormal(sd: float | np.ndarray, size: int | tuple, rng: np.random.Generator) -> np.ndarray:
    """With a mean of 1."""
    return rng.lognormal(-(sd**2) / 2, sd, size)


# Short lists, for checks that cost several milliseconds a data set. The hardest is first.
WITHIN = (
    Scenario("decision_rt", (40,), (5,)),
    Scenario("accuracy", (8,), (2, 2)),
    Scenario("confidence", (20,), (3, 2), empty=0.1),
    Scenario("confidence", (12,), (2,), have_last_level=3),
)
GROUPS = (
    Scenario("confidence", (8, 24), (3,), spreads=(2, 1)),
    Scenario("decision_rt", (8, 16), (2,), spreads=(2, 1)),
    Scenario("accuracy", (6, 10, 20), (2,), spreads=(1, 1, 2), empty=0.05),
)
