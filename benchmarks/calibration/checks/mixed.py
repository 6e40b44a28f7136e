"""The trial-level mixed model."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from calibration.harness import Outcome, check, rejects
from calibration.nulls import GROUPS, SLOPE, WITHIN, Sample, Scenario
from conflab.stats.anova import repeated_measures_anova
from conflab.stats.mixed import mixed_anova


@dataclass(frozen=True)
class SteepSlopes(Scenario):
    """People differ twice as much in slope as usual."""

    slope: float = 2 * SLOPE

    def __str__(self) -> str:
        return f"{super().__str__()}, steep slopes"


@dataclass(frozen=True)
class NearCeiling(Scenario):
    """Accuracy of .97, with a tenth of the trials in the first cell: often nobody errs there."""

    def __str__(self) -> str:
        return f"{super().__str__()}, near ceiling, one small cell"

    def draw(self, rng: Generator) -> Sample:
        sample = super().draw(rng)
        mended = rng.random(len(sample.values)) < 0.85
        return replace(sample, values=np.maximum(sample.values, mended))

    def _counts(self, group: np.ndarray, rng: Generator) -> np.ndarray:
        counts = super()._counts(group, rng)
        counts[:, 0] = np.ceil(counts[:, 0] / 10)
        return counts


@dataclass(frozen=True)
class UnequalNoise(Scenario):
    """Further noise in each trial, whose SD differs between people and sixfold between cells."""

    def __str__(self) -> str:
        return f"{super().__str__()}, unequal noise"

    def draw(self, rng: Generator) -> Sample:
        sample = super().draw(rng)
        people, cells = sample.counts.shape
        sds = np.outer(rng.lognormal(0, 0.5, people), np.linspace(0.5, 3, cells))
        return replace(sample, values=rng.normal(sample.values, sds.ravel()[sample.cell]))


@dataclass(frozen=True)
class WithEffect(Scenario):
    """The measure rises by `gain` from the first level of `a` to the last."""

    gain: float = 0

    def __str__(self) -> str:
        return f"{super().__str__()}, a gain of {self.gain:g}"

    def draw(self, rng: Generator) -> Sample:
        sample = super().draw(rng)
        level = np.unravel_index(sample.cell, (len(sample.group), *self.levels))[1]
        return replace(sample, values=sample.values + self.gain * level / (self.levels[0] - 1))


NULLS = (
    SteepSlopes("confidence", (16,), (6,)),
    *WITHIN,
    *GROUPS,
    Scenario("confidence", (8,), (6, 4)),
    Scenario("decision_rt", (10,), (3, 2, 2), empty=0.1),
    SteepSlopes("confidence", (8,), (3, 2), empty=0.25),
    SteepSlopes("confidence", (12,), (2,), have_last_level=3),
    Scenario("confidence", (12,), (4,), have_last_level=3),
    Scenario("confidence", (12,), (4,), slope=0),
    Scenario("confidence", (4, 12), (4,), spreads=(2, 1), empty=0.1),
    Scenario("confidence", (8, 24), (3,), spreads=(1, 2)),
    NearCeiling("accuracy", (10,), (2,), trials=(40, 60)),
    NearCeiling("accuracy", (8, 24), (3, 2), trials=(20, 100)),
    UnequalNoise("confidence", (8,), (3, 2)),
    UnequalNoise("confidence", (10, 30), (4,), empty=0.1),
)
EFFECTS = (
    WithEffect("confidence", (20,), (3, 2), gain=0.55),
    WithEffect("confidence", (20,), (3, 2), empty=0.15, gain=0.55),
    WithEffect("accuracy", (8,), (2, 2), gain=0.12),
    WithEffect("decision_rt", (8, 24), (3,), gain=0.25),
)


@check(NULLS, covers=["lab/mixed_model", "comay2023/mixed_models"], quick=200)
def mixed_model(scenario: Scenario, rng: Generator) -> Iterator[Outcome]:
    for effect, p in _p_values(scenario.draw(rng)).items():
        yield rejects("Mixed model", p, effect)


@check(EFFECTS, quick=40)
def mixed_model_power(scenario: Scenario, rng: Generator) -> Iterator[Outcome]:
    """How often a true effect is found, while the other effects must still hold their rate."""
    sample = scenario.draw(rng)
    p_values = _p_values(sample)
    anova = repeated_measures_anova(sample.grid()).set_index("effect")["p_corrected"]
    yield rejects("Power of the mixed model", p_values.pop("a"), reference=True)
    yield rejects("Power of the ANOVA on the same trials", anova["a"], reference=True)
    for effect, p in p_values.items():
        yield rejects("Mixed model", p, effect)


def _p_values(sample: Sample) -> dict[str, float]:
    scenario = sample.scenario
    table = mixed_anova(sample.trials(), scenario.column, scenario.within, scenario.between)
    return dict(zip(table["effect"], table["p"], strict=True))
