"""What follows an ANOVA: Tukey's pairs, simple effects and contrasts."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from calibration.harness import Outcome, any_rejects, check, misses, rejects
from calibration.nulls import GROUPS, WITHIN, Scenario
from conflab.stats.anova import effects_of
from conflab.stats.contrasts import contrast_test
from conflab.stats.simple_effects import simple_effects
from conflab.stats.tukey import tukey_hsd

PAIRS = (
    Scenario("confidence", (20,), (2, 2)),
    Scenario("confidence", (8,), (6,)),
    Scenario("accuracy", (8,), (8,)),
    Scenario("accuracy", (30,), (8,)),
    WITHIN[0],
    WITHIN[2],
    *GROUPS,
    Scenario("decision_rt", (6, 10, 20), (), spreads=(2, 1, 1)),
)


@check(PAIRS, covers=["lab/tukey", "comay2023/tukey"], quick=200)
def tukey(scenario: Scenario, rng: Generator) -> Iterator[Outcome]:
    grid = scenario.draw(rng).grid()
    for effect in effects_of([*grid.between, *grid.levels]):
        kind = "main effects" if len(effect) == 1 else "cells of an interaction"
        yield any_rejects(f"Tukey, {kind}", tukey_hsd(grid, effect)["p"], ":".join(effect))


@check([PAIRS[0], WITHIN[0]], covers=["comay2023/pooled_tukey"], quick=200)
def pooled_tukey(scenario: Scenario, rng: Generator) -> Iterator[Outcome]:
    grid = scenario.draw(rng).grid()
    p = tukey_hsd(grid, scenario.within, pooled=True)["p"]
    yield any_rejects("Tukey with a pooled error, as in Comay et al.", p, reference=True)


@check([GROUPS[0], GROUPS[1], WITHIN[1], WITHIN[2]], covers=["lab/simple_effects"], quick=80)
def simple(scenario: Scenario, rng: Generator) -> Iterator[Outcome]:
    table = simple_effects(scenario.draw(rng).cells(), scenario.within, scenario.between)
    for effect, p in table.groupby("effect", sort=False)["p_holm"]:
        yield any_rejects("Simple effects, with Holm's correction", p, effect)


@check([GROUPS[1], GROUPS[2], WITHIN[0], WITHIN[1], WITHIN[3]], covers=["lab/contrasts"], quick=80)
def contrasts(scenario: Scenario, rng: Generator) -> Iterator[Outcome]:
    """A linear trend over `a`, over the groups, and over both. With two levels, it is a t test."""
    cells, levels = scenario.draw(rng).cells(), zip(scenario.within, scenario.levels, strict=True)
    average = {factor: dict.fromkeys(range(count), 1 / count) for factor, count in levels}
    trend = average | {"a": _trend(scenario.levels[0])}
    tests = {"a": contrast_test(cells, trend)}
    if scenario.between:
        groups = {"group": _trend(len(scenario.people))}
        tests["group"] = contrast_test(cells, average, groups)
        tests["group:a"] = contrast_test(cells, trend, groups)
    for part, test in tests.items():
        yield rejects("Contrasts and t tests", test.get("p"), part)
        yield misses("Contrasts and t tests", test.get("ci_low"), test.get("ci_high"), 0, part)


def _trend(levels: int) -> dict[int, float]:
    return dict(enumerate(np.linspace(-1, 1, levels)))
