"""How an observer's parameters combine into the quantities that apply on each trial."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from conflab.models.base import Parameter, Trials, trial_count

INSTRUCTIONS = ("accurate", "fast")
# The columns that say which of those applied to the decision, and to the rating.
PRESSURES = _, BY_INSTRUCTION = "time_pressure", "confidence_pressure"


class Effect(NamedTuple):
    """A parameter that multiplies the quantity `target` by exp(its value × the covariate)."""

    parameter: Parameter
    target: str
    covariate: Callable[[Trials], np.ndarray]


class Layout:
    """Quantities, each with a value for every code in one column, and then the effects on them."""

    def __init__(
        self,
        quantities: Sequence[tuple[Parameter, str]],
        effects: Sequence[Effect],
        codes: Mapping[str, Sequence[object]],
    ) -> None:
        """`codes` names the values of those columns that vary. Any other column has one value."""
        self.quantities, self.effects, self.codes = quantities, effects, codes
        self.parameters = [
            replace(parameter, name=f"{parameter.name}_{code}" if code else parameter.name)
            for parameter, column in quantities
            for code in codes.get(column, [""])
        ]
        self.quantity_of = [p.name for p, column in quantities for _ in codes.get(column, [""])]
        self.parameters += [effect.parameter for effect in effects]

    def cells(self, trials: Trials, column: str) -> np.ndarray:
        """Which trials have each code of a column: (codes, trials)."""
        if column not in self.codes:
            return np.full((1, trial_count(trials)), True)
        return trials[column] == np.arange(len(self.codes[column]))[:, None]

    def values(self, quantities: Mapping[str, Sequence[float] | float]) -> np.ndarray:
        """From each quantity's value, or its values by code, to the parameters'. Effects are 0."""
        own = [
            np.resize(quantities[p.name], len(self.codes.get(c, "-"))) for p, c in self.quantities
        ]
        return np.concatenate([*own, np.zeros(len(self.effects))])


class TrialLayout:
    """A layout applied to some trials."""

    def __init__(self, layout: Layout, trials: Trials) -> None:
        self.names = [parameter.name for parameter, _ in layout.quantities]
        cells = [layout.cells(trials, column) for _, column in layout.quantities]
        covariates = [effect.covariate(trials) for effect in layout.effects]
        # For each parameter: its weight on each trial, and the index of the quantity that it sets.
        self.weights = np.vstack([*cells, *covariates]).astype(float)
        targets = [*layout.quantity_of, *(effect.target for effect in layout.effects)]
        self.targets = np.array([self.names.index(target) for target in targets])
        is_effect = np.arange(len(targets)) >= len(layout.quantity_of)
        sets = self.targets == np.arange(len(self.names))[:, None]
        self.affected = np.unique(self.targets[is_effect])
        self.sets, self.affects = sets & ~is_effect, (sets & is_effect)[self.affected]
        # In `scores`, an effect's slope is in a further row, by the logarithm of its quantity.
        self.rows = self.targets.copy()
        self.rows[is_effect] = len(self.names) + self.affected.searchsorted(self.targets[is_effect])

    def quantities(self, values: np.ndarray) -> dict[str, np.ndarray]:
        found = (self.sets * values) @ self.weights
        found[self.affected] *= self._factors(values)
        return dict(zip(self.names, found, strict=True))

    def scores(
        self, values: np.ndarray, slopes: Mapping[str, np.ndarray], setup: Mapping[str, np.ndarray]
    ) -> np.ndarray:
        """From each trial's slopes by the quantities to those by the values: (values, trials)."""
        logged = [slopes[self.names[i]] * setup[self.names[i]] for i in self.affected]
        stacked = np.array([*(slopes[name] for name in self.names), *logged])
        stacked[self.affected] *= self._factors(values)
        return stacked[self.rows] * self.weights

    def _factors(self, values: np.ndarray) -> np.ndarray:
        return np.exp((self.affects * values) @ self.weights)
