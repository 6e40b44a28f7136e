"""A dynamic fit's adequacy."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from calibration.harness import Outcome, check, rejects
from conflab.fitting.estimate import Estimate, MaximumLikelihood
from conflab.models.adequacy import adequacy
from conflab.models.dynamic.expectation import expectation
from conflab.models.dynamic.family import build

SEARCH = MaximumLikelihood(random_starts=0, borrowed_starts=0)


@dataclass(frozen=True)
class Person:
    """Fitted with the model that they follow."""

    model: str
    trials: int
    levels: int
    ratings: int
    sides: bool = True
    confidence_time: bool = False

    def __str__(self) -> str:
        design = f"{self.trials} trials, {self.levels} levels, {self.ratings} ratings"
        return f"{self.model}, {design}{', timed' * self.confidence_time}"


@check(
    [
        Person("dynavite", 1600, 3, 4),
        Person("2dsd", 150, 1, 6, sides=False),
        Person("irmt", 400, 2, 3),
        Person("mtlnr", 300, 2, 4),
        Person("2dsd", 200, 1, 3, sides=False, confidence_time=True),
    ],
    covers=["lab/dynamic_adequacy"],
    quick=10,
)
def dynamic_adequacy(person: Person, rng: Generator) -> Iterator[Outcome]:
    options = {"ratings": person.ratings, "level_count": person.levels, "sides": person.sides}
    models = build([person.model], **options, confidence_time=person.confidence_time)
    model = models[person.model]
    low, high = np.transpose([parameter.plausible for parameter in model.parameters])
    values = low + (high - low) * rng.uniform(0.2, 0.6, len(low))
    shown = {
        "stimulus": rng.integers(2, size=person.trials),
        "level": rng.integers(person.levels, size=person.trials),
        "confidence_rt": rng.lognormal(-0.7, 0.5, person.trials),
    }
    trials = {**shown, **model.simulate(values, shown, rng)}
    fit, p = SEARCH(models, trials, 0)[person.model], np.nan
    if isinstance(fit, Estimate):
        p = adequacy(expectation(model, fit.values, trials), rng).p
    yield rejects("Adequacy of a dynamic fit", p)
