"""A model's free parameters in a design, and the linear map from them to each kind's quantities.

A kind's quantities are its process's, then the delay, the delay's range and the rate of lapses, and
then the edges of the ratings, from −ENDLESS to ENDLESS. Thresholds are fitted as the first and the
widths between them, which keeps them in order within plain bounds.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from conflab.models.base import Parameter
from conflab.models.conditions import SIDES
from conflab.models.dynamic import diffusion, lognormal, race
from conflab.models.dynamic.catalogue import DIFFUSION, RACE, Definition
from conflab.models.dynamic.design import SHORTEST_STAGE, Design
from conflab.models.dynamic.process import ENDLESS
from conflab.models.lapses import LAPSE

FARTHEST = 500
DRIFT = Parameter("drift", (0, 15), (0, 3))
BOUND = Parameter("bound", (0.1, 20), (0.8, 2.5))
# Variances, since the slope by an SD vanishes at 0, where these often lie.
DRIFT_VARIANCE = Parameter("drift_variance", (0, 50), (0, 2), variance=True)
VISIBILITY_NOISE = Parameter("visibility_noise", (0, 100), (0, 1), variance=True)
VISIBILITY_VARIANCE = Parameter("visibility_variance", (1e-6, 100), (0, 1), variance=True)
START_BIAS = Parameter("start_bias", (0.01, 0.99), (0.35, 0.65))
START_RANGE = Parameter("start_range", (0, 0.99), (0, 0.6))
SECOND_STAGE = Parameter("second_stage", (SHORTEST_STAGE, 20), (0.1, 1.5))
V_RATIO = Parameter("v_ratio", (0, 10), (0.3, 1.8))
EVIDENCE_WEIGHT = Parameter("evidence_weight", (0.001, 1), (0.2, 0.9))
TIME_EXPONENT = Parameter("time_exponent", (0, 4), (0, 1.2))
TIME_WEIGHT = Parameter("time_weight", (0, 0.99), (0, 0.5))
INTERACTION_SHARE = Parameter("interaction_share", (0, 1), (0, 1))
CORRELATION = Parameter("correlation", (-0.99, 0.99), (-0.5, 0.8))
DISTANCE = Parameter("log_distance", (-8, 8), (-1, 1))
LOG_TIME_SD = Parameter("log_time_sd", (0.05, 5), (0.3, 1.2))
DELAY = Parameter("delay", (0, 60), (0.1, 0.6))
DELAY_RANGE = Parameter("delay_range", (0.001, 120), (0.05, 0.6))


@dataclass(frozen=True)
class Term:
    """One parameter, with what a unit of it adds to each quantity of each kind."""

    parameter: Parameter
    adds: Mapping[int, float | np.ndarray]
    # The name by which `Design.vary` knows it.
    group: str = ""


class Layout:
    """The quantities, shaped (kinds, quantities), are `constants + chain @ values`."""

    def __init__(self, definition: Definition, design: Design) -> None:
        self.definition, self.design = definition, design
        self.own = definition.process.quantities
        self.delay, self.width, self.lapse, self.edges = range(self.own, self.own + 4)
        self.timed = design.confidence_time and definition.has_stage
        self.response, stratum, stimulus = np.indices((2, design.strata, 2)).reshape(3, -1)
        self.condition, self.level = np.divmod(stratum, design.level_count)
        self.correct = self.response == stimulus
        self.constants = np.zeros((len(stratum), self.edges + design.ratings + 1))
        self.constants[:, [self.edges, -1]] = -ENDLESS, ENDLESS
        self.fixed = dict(definition.fixed)
        self.fixed |= {} if design.sides else {"start_bias": 0.5}
        self.fixed |= {} if design.lapse is True else {"lapse": design.lapse}
        # With a fitted length, a weaker drift in the second stage would be a shorter stage.
        self.fixed |= {"second_stage": 0} if self.timed else {"v_ratio": 1}
        if definition.process is DIFFUSION:
            self.constants[:, diffusion.PLACE] = self.response

        parameters, effects = [], []
        # For each free parameter: its name without the condition, and its group.
        self.stems: list[str] = []
        self.groups: list[str] = []
        for term in self._terms():
            name, effect = term.parameter.name, np.zeros_like(self.constants)
            for index, amount in term.adds.items():
                effect[:, index] = amount
            if name in self.fixed:
                self.constants += self.fixed[name] * effect
                continue
            for end, kinds in self.cells(term.group or name).items():
                parameters.append(replace(term.parameter, name=name + end))
                effects.append(effect * kinds[:, None])
                self.stems.append(name)
                self.groups.append(term.group or name)
        self.parameters, self.chain = tuple(parameters), np.stack(effects, axis=-1)

    def quantities(self, values: np.ndarray) -> np.ndarray:
        return self.constants + self.chain @ values

    def cells(self, *groups: str) -> dict[str, np.ndarray]:
        """The kinds of each cell in which these groups vary, by the end of its columns' names."""
        ends = self.design.suffixes(*groups)
        return {end: np.array(ends)[self.condition] == end for end in ends}

    def threshold_sides(self) -> dict[str, np.ndarray]:
        return self._sides(self.design.symmetric)

    def _sides(self, tied: bool = False) -> dict[str, np.ndarray]:
        """The kinds with each response, by the end of a name, or all if the two are alike."""
        if tied or not self.design.sides:
            return {"": self.response >= 0}
        return {f"_{side}": self.response == index for index, side in enumerate(SIDES)}

    def _terms(self) -> Iterator[Term]:
        process = self.definition.process
        if process is DIFFUSION:
            yield from self._diffusion()
        else:
            yield from self._race() if process is RACE else self._lognormal()
        yield Term(DELAY, {self.delay: 1})
        yield Term(DELAY_RANGE, {self.width: 1})
        yield Term(LAPSE, {self.lapse: 1})
        lowest = -FARTHEST if self.definition.has_stage else 0
        for side, kinds in self.threshold_sides().items():
            for k in range(1, self.design.ratings):
                name = f"width{side}_{k}" if k > 1 else f"threshold{side}_1"
                parameter = Parameter(name, (0 if k > 1 else lowest, FARTHEST), (0.05, 1.2))
                beyond = range(self.edges + k, self.edges + self.design.ratings)
                yield Term(parameter, dict.fromkeys(beyond, kinds), "thresholds")

    def _drifts(self, adds: Mapping[int, float | np.ndarray]) -> Iterator[Term]:
        for k in range(levels := self.design.level_count):
            parameter = replace(DRIFT, name=f"drift_{k + 1}") if levels > 1 else DRIFT
            own = {index: amount * (self.level == k) for index, amount in adds.items()}
            yield Term(parameter, own, "drift")

    def _each_accumulator(self, parameter: Parameter, winner: int, loser: int) -> Iterator[Term]:
        for side, wins in self._sides().items():
            adds = {winner: wins, loser: ~wins if side else wins}
            yield Term(replace(parameter, name=parameter.name + side), adds, parameter.name)

    def _diffusion(self) -> Iterator[Term]:
        d = diffusion
        yield from self._drifts({d.DRIFT: 2 * self.correct - 1, d.STRENGTH: 1})
        yield Term(BOUND, {d.BOUND: 1})
        yield Term(START_BIAS, {d.PLACE: 1 - 2 * self.response})
        yield Term(START_RANGE, {d.RANGE: 1})
        yield Term(DRIFT_VARIANCE, {d.DRIFT_VARIANCE: 1})
        waited = self.design.one_response and self.definition.has_stage
        yield Term(SECOND_STAGE, {d.STAGE: 1, self.delay: waited})
        yield Term(V_RATIO, {d.GAIN: 1})
        yield Term(EVIDENCE_WEIGHT, {d.WEIGHT: 1})
        yield Term(VISIBILITY_NOISE, {d.VISIBILITY_NOISE: 1})
        yield Term(VISIBILITY_VARIANCE, {d.VISIBILITY_VARIANCE: 1})
        yield Term(TIME_EXPONENT, {d.EXPONENT: 1})

    def _race(self) -> Iterator[Term]:
        towards = 2 * self.correct - 1
        yield from self._drifts({race.DRIFT: towards, race.OTHER_DRIFT: -towards})
        height = replace(BOUND, bounds=(0.05, 10), plausible=(0.4, 1.5))
        yield from self._each_accumulator(height, race.HEIGHT, race.OTHER_HEIGHT)
        yield Term(TIME_WEIGHT, {race.TIME_WEIGHT: 1})
        yield Term(INTERACTION_SHARE, {race.MIXTURE: 1})
        yield Term(CORRELATION, {race.CORRELATION: 1})

    def _lognormal(self) -> Iterator[Term]:
        n = lognormal
        yield from self._drifts({n.MEAN: -1 * self.correct, n.OTHER_MEAN: -1 * ~self.correct})
        for term in self._each_accumulator(DISTANCE, n.MEAN, n.OTHER_MEAN):
            yield replace(term, group="bound")
        yield from self._each_accumulator(LOG_TIME_SD, n.SD, n.OTHER_SD)
        yield Term(CORRELATION, {n.CORRELATION: 1})
