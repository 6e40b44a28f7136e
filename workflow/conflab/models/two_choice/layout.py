"""A model's free parameters in a design, and the linear map from them to a formula's quantities.

Sensitivities and boundaries are fitted as a first value and steps that cannot be negative, which
keeps them in order within plain bounds. The same map ties symmetric boundaries together, and gives
a parameter separate values in separate conditions.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from conflab.models.base import Parameter
from conflab.models.conditions import SIDES
from conflab.models.lapses import LAPSE
from conflab.models.two_choice import formulas as f
from conflab.models.two_choice.catalogue import Definition
from conflab.models.two_choice.design import Design

# Lognormal boundaries are means, which lie far beyond the medians when the noise is large.
FARTHEST = 200


@dataclass(frozen=True)
class Term:
    """One free parameter."""

    parameter: Parameter
    # The name by which `Design.vary` knows it.
    group: str
    adds: Mapping[int, float]
    # The strata in which it acts, and those of which one must be shown for it to be identified.
    acts: np.ndarray
    needs: np.ndarray


class Layout:
    """The quantities, shaped (strata, quantities), are `constants + values @ chain`."""

    def __init__(self, definition: Definition, design: Design) -> None:
        self.definition, self.design = definition, design
        self.level = np.arange(design.strata) % design.level_count
        self.constants = np.zeros((design.strata, f.DISTANCE + 2 * (design.ratings - 1)))
        lapse = 0 if design.lapse is True else design.lapse
        for index, value in {f.ANCHOR: 1, f.SPREAD: 1, f.LAPSE: lapse}.items():
            self.constants[:, index] = value
        for index, value in definition.constants.items():
            self.constants[:, index] = value
        for extra in definition.extras:
            for index, amount in extra.adds.items():
                self.constants[self.level == self.level[-1], index] += amount * (extra.easiest or 0)
        self.terms = [
            Term(
                replace(term.parameter, name=term.parameter.name + suffix),
                *(term.group, term.adds, term.acts & strata, term.needs & strata),
            )
            for term in (*self._choice(), *self._boundaries(), *self._extras())
            for suffix, strata in self.cells(term.group).items()
        ]
        self.chain = np.zeros((design.strata, len(self.terms), self.constants.shape[1]))
        for position, term in enumerate(self.terms):
            for index, amount in term.adds.items():
                self.chain[term.acts, position, index] = amount
        self.needs = np.array([term.needs for term in self.terms])

    def quantities(self, values: np.ndarray) -> np.ndarray:
        return self.constants + values @ self.chain

    def cells(self, *groups: str) -> dict[str, np.ndarray]:
        """The strata of each cell in which these groups vary, by the end of its columns' names."""
        suffixes = self.design.suffixes(*groups)
        by_stratum = np.repeat(suffixes, self.design.level_count)
        return {each: by_stratum == each for each in suffixes}

    def _choice(self) -> Iterator[Term]:
        level, several = self.level, self.design.level_count > 1
        # A participant's strengths can be far below the study's usual one.
        bounds = (0, 200 if self.design.scaled else 20)
        for k in range(self.design.level_count):
            name = f"sensitivity_step_{k + 1}" if k else "sensitivity" + "_1" * several
            parameter = Parameter(name, bounds, (0.1, 1.5 if several else 3))
            yield Term(parameter, "sensitivity", {f.SENSITIVITY: 1}, level >= k, level == k)
        yield self._everywhere(Parameter("criterion", (-8, 8), (-0.7, 0.7)), {f.CRITERION: 1})

    def _boundaries(self) -> Iterator[Term]:
        count = self.design.ratings - 1
        columns = f.DISTANCE + np.arange(2 * count).reshape(2, count)
        sides = {f"_{side}": columns[[response]] for response, side in enumerate(SIDES)}
        nearest = -FARTHEST if self.definition.can_contradict else 0
        for side, own in ({"": columns} if self.design.symmetric else sides).items():
            for j in range(count):
                name = f"width{side}_{j + 1}" if j else f"distance{side}"
                parameter = Parameter(name, (0 if j else nearest, FARTHEST), (0.05, 1.2))
                beyond = dict.fromkeys(own[:, j:].ravel().tolist(), 1)
                yield self._everywhere(parameter, beyond, "boundaries")

    def _extras(self) -> Iterator[Term]:
        levels = self.design.level_count
        for extra in self.definition.extras:
            name = extra.parameter.name
            if extra.per_level and levels > 1:
                for k in range(levels - (extra.easiest is not None)):
                    parameter = replace(extra.parameter, name=f"{name}_{k + 1}")
                    yield Term(parameter, name, extra.adds, self.level == k, self.level == k)
            else:
                yield self._everywhere(extra.parameter, extra.adds)
        if self.design.lapse is True:
            yield self._everywhere(LAPSE, {f.LAPSE: 1})

    def _everywhere(self, parameter: Parameter, adds: Mapping[int, float], group: str = "") -> Term:
        return Term(parameter, group or parameter.name, adds, self.level >= 0, self.level >= 0)
