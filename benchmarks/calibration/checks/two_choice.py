"""A two-choice fit's adequacy, the tests of its estimates, and a split-half reliability."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from numpy.random import Generator

from calibration.harness import Outcome, any_rejects, check, misses, rejects
from conflab.fitting.estimate import Estimate, MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.lab.two_choice import estimate_tables
from conflab.lab.two_choice.fit_tables import built
from conflab.models.adequacy import adequacy
from conflab.models.two_choice.adequacy import expectation
from conflab.models.two_choice.design import Design
from conflab.models.two_choice.model import TwoChoiceModel
from conflab.seeds import stable_rng
from conflab.stats.measures.table import split_half_reliability

SEARCH = MaximumLikelihood(random_starts=0, borrowed_starts=0)


@dataclass(frozen=True)
class Person:
    """Fitted with the model that they follow. No `levels` is a staircase."""

    model: str
    trials: int
    levels: int
    ratings: int

    def __str__(self) -> str:
        difficulty = f"{self.levels} levels" if self.levels else "a staircase"
        return f"{self.model}, {self.trials} trials, {difficulty}, {self.ratings} ratings"


@check(
    [
        Person("wev", 150, 5, 5),
        Person("wev", 1620, 5, 5),
        Person("sdt", 60, 1, 4),
        Person("logn", 400, 3, 6),
        Person("itgcm", 200, 1, 2),
        Person("gn", 300, 0, 4),
    ],
    covers=["lab/adequacy"],
)
def two_choice_adequacy(person: Person, rng: Generator) -> Iterator[Outcome]:
    design = Design(person.ratings, max(person.levels, 1), scaled=not person.levels)
    model = TwoChoiceModel(person.model, design)
    values = rng.uniform(*np.transpose([parameter.plausible for parameter in model.parameters]))
    shown = {
        "stimulus": rng.integers(2, size=person.trials),
        "level": rng.integers(design.level_count, size=person.trials),
        "strength": rng.lognormal(0, 0.4, person.trials),
    }
    trials = {**shown, **model.simulate(values, shown, rng)}
    fit, p = SEARCH({"own": model}, trials, 0)["own"], np.nan
    if isinstance(fit, Estimate):
        p = adequacy(expectation(model, fit.values, trials), rng).p
    yield rejects("Adequacy of a two-choice fit", p)


@dataclass(frozen=True)
class Instructed:
    """A parameter that is the same in each cell, although accuracy and boundaries are not."""

    model: str
    parameter: str
    value: float
    people: int
    # For each person and cell.
    trials: tuple[int, ...]
    between: bool = False

    def __str__(self) -> str:
        cells = f"{'groups' if self.between else 'conditions'} of {self.trials} trials"
        return f"{self.model}'s {self.parameter} near {self.value}, {self.people} people, {cells}"

    def draw(self, rng: Generator) -> pd.DataFrame:
        model, tables = TwoChoiceModel(self.model, Design(4, 3)), []
        for person in range(self.people):
            usual = {"sensitivity": 0.7, "criterion": 0.1, "visibility_weight": 0.4}
            usual |= {"boundaries": 0.45, self.parameter: self.value}
            groups = [term.group for term in model.layout.terms]
            own = np.array([usual[g] for g in groups]) * rng.lognormal(0, 0.2, len(groups))
            for cell, count in enumerate(self.trials):
                if not self.between or person % len(self.trials) == cell:
                    shift = {"sensitivity": 0.85**cell, "boundaries": 1.15**cell}
                    shown = {"stimulus": np.arange(count) % 2, "level": np.arange(count) % 3}
                    said = model.simulate(own * [shift.get(g, 1) for g in groups], shown, rng)
                    tables.append(
                        pd.DataFrame({"participant": person, "cell": cell} | shown | said)
                    )
        return pd.concat(tables, ignore_index=True)


@check(
    [
        Instructed("gn", "noise", 0.7, 12, (300, 300)),
        Instructed("logn", "noise", 0.4, 16, (400, 150)),
        Instructed("itgcm", "efficiency", 0.8, 10, (200, 200, 200)),
        Instructed("wev", "noise", 0.6, 20, (300, 300), between=True),
    ],
    covers=["lab/estimates_anova", "lab/estimates_tukey"],
    data_sets=500,
    quick=20,
)
def two_choice_estimates(study: Instructed, rng: Generator) -> Iterator[Outcome]:
    within, between = ([], ["cell"]) if study.between else (["cell"], [])
    options = {"ratings": 4, "level_count": 3, "follow": within, "vary": {study.parameter: within}}
    options["factors"] = dict.fromkeys(within, range(len(study.trials)))
    models = built({"models": [study.model], "options": options, "coding": {}})
    trials = study.draw(rng)
    fits = Fitter(models, SEARCH).fit_table(trials.assign(condition=trials["cell"]))
    table = estimate_tables.estimates(fits, models, [], {x: x for x in within})
    table = table[table["parameter"] == study.parameter]
    table = (
        table.join(trials.groupby("participant")[between].first(), on="participant")
        if between
        else table
    )
    yield rejects(
        "ANOVA of a model's estimates", estimate_tables.tests(table, within, between)["p_corrected"]
    )
    if len(study.trials) > 2:
        pairs = estimate_tables.pairs(table, within, between, ["cell"])
        yield any_rejects("Tukey's test of a model's estimates", pairs["p"])


@dataclass(frozen=True)
class Halves:
    """A measure with heavy-tailed noise, as a ratio has."""

    people: int
    noise: float

    def __str__(self) -> str:
        return f"{self.people} people, noise of {self.noise} SDs"

    def reliability(self, people: int, rng: Generator) -> pd.Series:
        both = rng.normal(size=people) + self.noise * rng.standard_t(3, (2, people))
        return split_half_reliability(*(pd.DataFrame({"x": half}) for half in both)).iloc[0]


@check(
    [Halves(10, 0.3), Halves(16, 1), Halves(60, 0.3)],
    covers=["lab/reliability", "lab/leading_measures"],
)
def split_half(halves: Halves, rng: Generator) -> Iterator[Outcome]:
    row = halves.reliability(halves.people, rng)
    yield misses("Split-half reliability", row["ci_low"], row["ci_high"], _true_reliability(halves))


@cache
def _true_reliability(halves: Halves) -> float:
    return halves.reliability(200_000, stable_rng("halves"))["rank_reliability"]
