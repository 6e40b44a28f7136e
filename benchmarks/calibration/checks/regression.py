"""Regressions of single trials."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import Generator

from calibration.harness import Outcome, check, misses, rejects
from conflab.stats.regression import INTERCEPT, Design, regress

# `x` is skewed and `on` is 0 or 1, and both vary within people. `trait` and `group` do not.
TRUTH = {"x": 0.5, "on": 0.0, "trait": 0.0, "group": 0.0, "x:group": 0.0}
THRESHOLDS = {"(Threshold 1|2)": -1.5, "(Threshold 2|3)": 0.0, "(Threshold 3|4)": 1.0}
SERIAL = 0.3


@dataclass(frozen=True)
class Trials:
    family: str
    people: tuple[int, int]
    trials: tuple[int, int]
    # How many times as much the first group's people differ as the second's.
    spread: float = 1
    slopes: float = 0.3
    intercept: float = 0
    # Whether the trait is skewed, and those with more of it differ more from each other.
    fanning: bool = False

    def __str__(self) -> str:
        parts = [self.family, "{} + {} people".format(*self.people)]
        parts += ["{} to {} trials".format(*self.trials)]
        parts += [f"SDs {self.spread:g}:1"] * (self.spread != 1) + ["no slopes"] * (not self.slopes)
        parts += ["spread grows with a skewed trait"] * self.fanning
        return ", ".join(parts + [f"intercept {self.intercept:g}"] * bool(self.intercept))

    def draw(self, rng: Generator) -> Design:
        group = np.repeat([0, 1], self.people)
        person = np.repeat(np.arange(len(group)), rng.integers(*self.trials, len(group)))
        trait, typical, level, *own = rng.normal(size=(5, len(group)))
        spread = np.where(group, 1, self.spread) * np.exp(0.35 * trait * self.fanning)
        trait = np.exp(trait / 2) - 1 if self.fanning else trait
        x = rng.gamma(4, 0.5, len(person)) - 2 + 0.3 * typical[person]
        on = 1.0 * (rng.random(len(person)) < 0.3)
        columns = [x, on, trait[person], group[person], x * group[person]]
        fixed = pd.DataFrame(dict(zip(TRUTH, columns, strict=True)))
        slopes = self.slopes * (0.8 * np.array(own) + 0.6 * level)[:, person]
        departure = 0.6 * level[person] + slopes[0] * x + slopes[1] * on
        mean = self.intercept + fixed.to_numpy() @ list(TRUTH.values())
        mean += departure * spread[person]
        if self.family == "linear":  # People differ in noise too.
            y = rng.normal(mean, rng.lognormal(0, 0.3, len(group))[person])
        else:
            cuts = list(THRESHOLDS.values()) if self.family == "ordinal" else [0]
            y = np.digitize(rng.logistic(mean), cuts)
        return Design(self.family, y, fixed, fixed[["x", "on"]], person, group, tuple("1234"))


LINEAR = (
    Trials("linear", (4, 4), (10, 60)),
    Trials("linear", (8, 24), (10, 60), spread=2),
    Trials("linear", (10, 10), (5, 30), slopes=0),
    Trials("linear", (10, 10), (3, 100), fanning=True),
)
ORDERED = (
    Trials("logistic", (6, 6), (40, 120), intercept=1),
    Trials("logistic", (10, 20), (30, 60), spread=2, intercept=2.5),
    Trials("ordinal", (5, 10), (20, 80), spread=2),
)


@check(LINEAR, covers=["lab/regression"], quick=40)
def linear_regression(scenario: Trials, rng: Generator) -> Iterator[Outcome]:
    yield from _outcomes(scenario, rng)


@check(ORDERED, quick=20)
def ordered_regression(scenario: Trials, rng: Generator) -> Iterator[Outcome]:
    yield from _outcomes(scenario, rng)


@check(["30 people, 60 trials"], quick=40)
def serial_regression(scenario: str, rng: Generator) -> Iterator[Outcome]:
    """The previous outcome as a predictor, which shares each person's level with the outcome."""
    level, carried = rng.normal(0, 0.6, 30), rng.normal(SERIAL, 0.1, 30)
    y = rng.normal(size=(71, 30))
    for trial in range(1, len(y)):
        y[trial] += carried * y[trial - 1]
    y = (y[10:] + level).T
    before, person = pd.DataFrame({"before": y[:, :-1].ravel()}), np.repeat(np.arange(30), 60)
    design = Design("linear", y[:, 1:].ravel(), before, before, person, np.zeros(30, int))
    row = regress(design).iloc[-1]
    yield misses("Regression on the previous outcome", row["ci_low"], row["ci_high"], SERIAL)


def _outcomes(scenario: Trials, rng: Generator) -> Iterator[Outcome]:
    truth = TRUTH | THRESHOLDS | {INTERCEPT: scenario.intercept}
    method = f"Regression, {scenario.family}"
    for row in regress(scenario.draw(rng)).itertuples():
        yield misses(method, row.ci_low, row.ci_high, truth[row.term], row.term)
        if truth[row.term] == 0:
            yield rejects(method, row.p, row.term)
