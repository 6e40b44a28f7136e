"""The ANOVA and its simple effects."""

from collections.abc import Iterator

from numpy.random import Generator

from calibration.harness import Outcome, check, rejects
from calibration.nulls import WITHIN, Scenario
from conflab.stats.anova import repeated_measures_anova


@check(WITHIN, covers=["lab/anova"])
def anova(scenario: Scenario, rng: Generator) -> Iterator[Outcome]:
    table = repeated_measures_anova(scenario.draw(rng).grid())
    for effect, p in zip(table["effect"], table["p_gg"], strict=True):
        yield rejects("ANOVA", p, effect)
