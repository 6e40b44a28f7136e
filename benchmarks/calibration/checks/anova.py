"""The ANOVA and its simple effects."""

from collections.abc import Iterator
from dataclasses import replace

from numpy.random import Generator

from calibration.harness import Outcome, check, rejects
from calibration.nulls import GROUPS, MEASURES, WITHIN, Scenario
from conflab.stats.anova import effect_test, effects_of

# A test costs a fraction of a millisecond, so every design is tried with every measure.
DESIGNS = (
    Scenario(people=(8, 24), levels=(3,), spreads=(2, 1)),
    Scenario(people=(8, 24), levels=(3,), spreads=(1, 2)),
    Scenario(people=(4, 12), levels=(5,), spreads=(2, 1)),
    Scenario(people=(4, 4), levels=(2,)),
    Scenario(people=(20, 20), levels=(4,), spreads=(2, 1), empty=0.1),
    Scenario(people=(6, 10, 20), levels=(4,), spreads=(2, 1, 1)),
    Scenario(people=(10, 20), levels=(), spreads=(2, 1)),
    Scenario(people=(8,), levels=(4,)),
    Scenario(people=(40,), levels=(8,)),
)
CROSSED = [replace(design, measure=measure) for design in DESIGNS for measure in MEASURES]


@check(
    list(dict.fromkeys([*CROSSED, *WITHIN, *GROUPS])),
    covers=["lab/anova", "comay2023/anova", "comay2023/robustness"],
    data_sets=2000,
    quick=400,
)
def anova(scenario: Scenario, rng: Generator) -> Iterator[Outcome]:
    grid = scenario.draw(rng).grid()
    for effect in effects_of([*grid.between, *grid.levels]):
        test = effect_test(grid, effect)
        if "group" not in effect:
            kind = "within effects"
        else:
            kind = "groups" if len(effect) == 1 else "group × within"
        yield rejects(f"ANOVA, {kind}", test.get("p_corrected"), test["effect"])
        if scenario.between:
            method, column = "ANOVA with groups' errors pooled (`p_gg`)", "p_gg"
        else:
            method, column = "ANOVA without correction (`p`), as in Comay et al.", "p"
        yield rejects(method, test.get(column), test["effect"], reference=True)


@check([Scenario(measure, (20,), (4,), slope=0) for measure in MEASURES])
def mauchly(scenario: Scenario, rng: Generator) -> Iterator[Outcome]:
    p = effect_test(scenario.draw(rng).grid(), ["a"]).get("p_mauchly")
    yield rejects("Mauchly's test (`p_mauchly`), which decides nothing", p, reference=True)
