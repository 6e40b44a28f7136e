"""Tests and intervals of fitted values, across participants."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.random import Generator

from calibration.fitted import Fitted
from calibration.harness import Outcome, check, misses, rejects
from conflab.fitting.comparison import difference_interval
from conflab.models.dual_decision.observers import MODELS
from conflab.stats.evidence import SkewedDifference
from conflab.studies.dual_decision.design import OBSERVERS
from conflab.studies.dual_decision.tables.domains import NULL_VALUES

BATCH = 100
STUDIES = ("lab", "balakrishnan1996", "comay2023", "dual_decision", "lima2020", "rehak")


@check(
    [
        Fitted(domain, people, trials)
        for domain, trials in (("perception", 500), ("knowledge", 150), ("knowledge", 250))
        for people in (8, 14, 21, 40)
    ],
    covers=[
        *(f"{study}/comparison" for study in STUDIES),
        *("lima2020/all_models", "lima2020/both_papers", "dual_decision/domain_comparison"),
    ],
    data_sets=4000,
    quick=1000,
    batch=BATCH,
)
def comparison(fitted: Fitted, rng: Generator) -> Iterator[Outcome]:
    for model, reference in combinations(OBSERVERS, 2):
        each = (
            fitted.population[f"aic_{model}"] - fitted.population[f"aic_{reference}"]
        ).to_numpy()
        extra = len(MODELS[model][0]) - len(MODELS[reference][0])
        limits = difference_interval(fitted.draw(each, BATCH, rng).T, np.full(BATCH, extra))
        method = f"Summed AIC, {'nested models' if extra else 'rival models'}"
        yield misses(method, *limits, fitted.people * each.mean(), f"{model} less {reference}")


# The study's smallest data set of each domain, and its demo's. Labs do not get these tests.
DOMAIN_SAMPLES = (
    Fitted("knowledge", 21, 150),
    Fitted("perception", 19, 500),
    Fitted("knowledge", 8, 150),
    Fitted("perception", 8, 500),
)


@check(DOMAIN_SAMPLES, covers=["dual_decision/domain_tests"], batch=BATCH)
def domain_means(fitted: Fitted, rng: Generator) -> Iterator[Outcome]:
    for measure in NULL_VALUES:
        each = fitted.population[measure].to_numpy()
        found = [SkewedDifference.from_zero(own) for own in fitted.draw(each, BATCH, rng)]
        yield from _judged(found, each.mean(), measure, tested=NULL_VALUES[measure] is not None)


class Domains(tuple):
    def __str__(self) -> str:
        return " against ".join(map(str, self))


@check(
    [Domains([DOMAIN_SAMPLES[0], Fitted("perception", 40, 500)]), Domains(DOMAIN_SAMPLES[2:])],
    batch=BATCH,
)
def domain_differences(domains: Domains, rng: Generator) -> Iterator[Outcome]:
    for measure in NULL_VALUES:
        first, second = (fitted.population[measure].to_numpy() for fitted in domains)
        samples = domains[0].draw(first, BATCH, rng), domains[1].draw(second, BATCH, rng)
        found = list(map(SkewedDifference.between, *samples))
        yield from _judged(found, first.mean() - second.mean(), measure, tested=True)


def _judged(
    found: list[SkewedDifference], truth: float, measure: str, tested: bool
) -> Iterator[Outcome]:
    method = "Dual decision, means and differences of domains"
    yield misses(method, *np.transpose([own.interval() for own in found]), truth, measure)
    if tested:
        yield rejects(method, [own.t_test(truth)["p"] for own in found], measure)
