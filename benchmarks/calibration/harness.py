"""Declare checks, and count their errors over simulated data sets.

A check takes a scenario and a random generator. It simulates one data set, analyses it with
conflab's own functions, and yields an outcome for each test or interval:

    @check(WITHIN, covers=["lab/my_table"])
    def my_test(scenario, rng):
        table = my_table(scenario.draw(rng).trials(), ...)
        yield rejects("My test", table["p"].iloc[0])
"""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from calibration import checks
from conflab.seeds import stable_rng

ALPHA = 0.05
# The most that a test at .05 may reject, and that a 95% interval may miss.
LIMIT = 0.07
DATA_SETS = 1000
# The columns that name one rate.
CASE = ["check", "method", "kind", "reference", "scenario", "part"]


@dataclass(frozen=True)
class Outcome:
    """Of the `results` that one data set gave, how many were `errors`."""

    method: str
    kind: str
    errors: int
    results: int
    # Each part, such as an effect or a cell, has its own rate and must meet the limit.
    part: str = ""
    # A reference is shown and not judged: it is no default, or it repeats what a paper did.
    reference: bool = False


def rejects(method: str, p: ArrayLike, part: str = "", *, reference: bool = False) -> Outcome:
    """Tests of true nulls. An empty p is no result, and so does not lower the rate."""
    p = np.asarray(p, float)
    errors, results = np.sum(p <= ALPHA), np.isfinite(p).sum()
    return Outcome(method, "test", int(errors), int(results), part, reference)


def any_rejects(method: str, p: ArrayLike, part: str = "", *, reference: bool = False) -> Outcome:
    """A family of tests of true nulls, which errs if any of them rejects."""
    smallest = np.fmin.reduce(np.asarray(p, float), axis=None, initial=np.nan)
    return rejects(method, smallest, part, reference=reference)


def misses(
    method: str,
    low: ArrayLike,
    high: ArrayLike,
    truth: ArrayLike,
    part: str = "",
    *,
    reference: bool = False,
) -> Outcome:
    """95% intervals of a known value. An empty interval is no result."""
    low, high, truth = (np.asarray(values, float) for values in (low, high, truth))
    given = ~(np.isnan(low) | np.isnan(high))
    errors = np.sum(given & ((truth < low) | (truth > high)))
    return Outcome(method, "interval", int(errors), int(given.sum()), part, reference)


Simulation = Callable[[Any, np.random.Generator], Iterable[Outcome]]


@dataclass(frozen=True)
class Check:
    simulate: Simulation
    scenarios: Sequence[Any]
    covers: Sequence[str]
    data_sets: int
    quick: int
    batch: int

    @property
    def name(self) -> str:
        return self.simulate.__name__

    def count(self, scenario: Any, seed: int, start: int, stop: int) -> pd.DataFrame:
        """The errors and results of each case in these data sets. Each has its own seed."""
        outcomes = [
            vars(outcome)
            for index in range(start, stop, self.batch)
            for outcome in self.simulate(scenario, stable_rng(seed, self.name, scenario, index))
        ]
        table = pd.DataFrame(outcomes).assign(check=self.name, scenario=str(scenario))
        return totals([table])


def check(
    scenarios: Sequence[Any],
    covers: Sequence[str] = (),
    data_sets: int = DATA_SETS,
    quick: int = 100,
    batch: int = 1,
) -> Callable[[Simulation], Check]:
    """Make a check of a function.

    A scenario is anything whose `str` describes it; put the hardest first. `covers` names tables,
    as `lab/NAME` or `STUDY/NAME`. The tests run `quick` data sets of the first scenario. A function
    that simulates several data sets in a call gives their number as `batch`.
    """
    return lambda simulate: Check(simulate, scenarios, covers, data_sets, quick, batch)


def all_checks() -> dict[str, Check]:
    return {found.name: found for found in _declared()}


def totals(counts: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Add up the counts of each case, and give its `rate` of errors."""
    table = pd.concat(counts).groupby(CASE, sort=False)[["errors", "results"]].sum().reset_index()
    return table.assign(rate=table["errors"] / table["results"])


def _declared() -> Iterator[Check]:
    for module in pkgutil.iter_modules(checks.__path__, f"{checks.__name__}."):
        values = vars(importlib.import_module(module.name)).values()
        yield from (value for value in values if isinstance(value, Check))
