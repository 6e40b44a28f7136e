"""Three clouds and a target anywhere: the readout's table, averaged over sensory noise."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import eye_array

from conflab.models.alternatives.cloud_task import CloudTask
from conflab.models.alternatives.observer import observe
from conflab.models.alternatives.ordinal_report.by_target_kernel import (
    average_over_noise,
    rating_tables,
)
from conflab.models.alternatives.ordinal_report.congruence import congruent, distinct_rows
from conflab.models.alternatives.ordinal_report.levels import LevelAxis, knots_of
from conflab.models.alternatives.ordinal_report.source import Probabilities
from conflab.models.alternatives.readout import Lattice, View, tabulate_readout
from conflab.models.alternatives.rules import Rule
from conflab.models.base import Parameter
from conflab.models.splines import along, log_axis

PRECISION = Parameter("precision", (0.5, 500), (3, 60), log_scale=True)
# At these resolutions a participant's log-likelihood is good to about 0.005.
LATTICE = Lattice.of_size(97, 31)
LOG_ALPHA = log_axis(PRECISION.bounds, step=0.3)
LEVELS_PER_PIECE = 54
ANGLES = 768


def tabulate_ratings(rules: Sequence[Rule]) -> dict[str, np.ndarray]:
    """For each statistic, spline coefficients: (alpha, level, lattice)."""
    views, axes = {}, {}
    for rule in rules:
        name, (offset, slope) = rule.statistic.__name__, rule.line_at(3)
        axes[name] = _level_axis(rule)
        levels = (axes[name].levels - offset) / slope
        views[name] = View(rule.statistic, levels, eye_array(len(levels), format="csr"), ANGLES)
    readouts = tabulate_readout(LATTICE, np.exp(LOG_ALPHA.nodes), list(views.values()))
    lookups = {}
    for name, axis in axes.items():
        at_levels = readouts.pop(0).reshape(LOG_ALPHA.size, -1, len(axis.levels))
        by_level = axis.coefficients.astype(np.float32) @ at_levels.swapaxes(1, 2)
        lookups[name] = along(LOG_ALPHA.coefficients, by_level, axis=0)
    return lookups


@dataclass(frozen=True)
class ByTarget:
    rule: Rule
    lookups: Mapping[str, np.ndarray]
    noises: tuple[Parameter, ...]

    @property
    def knots(self) -> np.ndarray:
        return knots_of(self.rule, 3)

    def bind(
        self, stimuli: np.ndarray, choices: np.ndarray | None, ratings: np.ndarray
    ) -> Probabilities:
        table, axis = self.lookups[self.rule.statistic.__name__], _level_axis(self.rule)
        clouds, clouds_of, targets = congruent(stimuli, choices)
        # Responses with congruent clouds and the same rating share their nodes.
        kinds, kind_of = distinct_rows(np.column_stack([clouds_of, ratings]))
        order, ends = np.argsort(kind_of, kind="stable"), np.r_[0, np.bincount(kind_of).cumsum()]
        layout = clouds, 3 if choices is None else 1, kinds, ends, targets[order], order

        def probabilities(sigma: float, alpha: float, criteria: np.ndarray) -> np.ndarray:
            first, by_alpha = LOG_ALPHA.around(math.log(alpha))
            by_alpha[1] /= alpha
            cells = rating_tables(table[first : first + 4], by_alpha, *axis.around(criteria))
            return average_over_noise(
                cells, LATTICE.own.size, LATTICE.minor.size, sigma, alpha, *layout
            )

        return probabilities

    def draw(
        self, stimuli: np.ndarray, sigma: float, alpha: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        return observe(CloudTask(), self.rule, stimuli, sigma, alpha, rng)


def _level_axis(rule: Rule) -> LevelAxis:
    return LevelAxis(tuple(knots_of(rule, 3).tolist()), LEVELS_PER_PIECE)
