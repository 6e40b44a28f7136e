"""Any task with a modest number of distinct stimuli: ratings read off the conditions' table."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import ndtr

from conflab.models.alternatives.conditions import ConditionTable
from conflab.models.alternatives.observer import observe
from conflab.models.alternatives.ordinal_report.levels import knots_of
from conflab.models.alternatives.ordinal_report.source import Probabilities
from conflab.models.alternatives.rules import Rule
from conflab.models.alternatives.task import Task
from conflab.models.base import CannotFit, Parameter

# Each node's mass is spread over this many steps, so that a criterion moves through it smoothly.
# In effect the criteria have noise of about 1% of the rule's range.
SPREAD = 0.5


@dataclass(frozen=True)
class ByCondition:
    task: Task
    rule: Rule
    table: ConditionTable
    noises: tuple[Parameter, ...]

    @property
    def knots(self) -> np.ndarray:
        knots = [knots_of(self.rule, int(count)) for count in np.unique(self.table.stimuli[:, 0])]
        return np.array([min(each[0] for each in knots), max(each[-1] for each in knots)])

    def bind(
        self, stimuli: np.ndarray, choices: np.ndarray | None, ratings: np.ndarray
    ) -> Probabilities:
        table, nodes = self.table, len(self.table.nodes)
        if choices is None:
            raise CannotFit("this task's ratings are fitted only together with the choices")
        keys = np.column_stack([table.conditions(stimuli), choices])
        pairs, pair_of = np.unique(keys, axis=0, return_inverse=True)
        # (sigma, alpha, pairs × nodes), so that a spline's 4 × 4 coefficients lie in four blocks.
        masses = np.moveaxis(table.masses[pairs[:, 0], pairs[:, 1]], 0, 2)
        masses = masses.astype(float, order="C").reshape(*masses.shape[:2], -1)
        counts, line_of = np.unique(stimuli[:, 0], return_inverse=True)
        lines = np.array([self.rule.line_at(int(count)) for count in counts])
        raw = lines[:, :1] + lines[:, 1:] * table.nodes
        width = SPREAD * (raw[:, 1:2] - raw[:, :1])

        @cache
        def places(edges: int) -> np.ndarray:
            """Where each response's five rows stand among the sums below."""
            shape = 3, len(pairs), 3, edges - 1, len(lines)
            rows = np.array([[0, 2, 1, 0, 0], [0, 0, 0, 1, 2]])[..., None]
            return np.ravel_multi_index((rows[0], pair_of, rows[1], ratings, line_of), shape)

        def probabilities(sigma: float, alpha: float, criteria: np.ndarray) -> np.ndarray:
            row, by_sigma = table.log_sigma.around(math.log(sigma))
            column, by_alpha = table.log_alpha.around(math.log(alpha))
            by_sigma[1] /= sigma
            by_alpha[1] /= alpha
            # The masses, and their slopes in alpha and in sigma.
            block = by_alpha @ masses[row : row + 4, column : column + 4]
            at_noises = (by_sigma @ block.reshape(4, -1)).reshape(4, -1)[:3]
            # Each node's share of each rating, and its slopes in the rating's two criteria.
            z = (raw - np.array([-np.inf, *criteria, np.inf])[:, None, None]) / width
            above, density = ndtr(z), np.exp(z * z / -2) / (math.sqrt(2 * math.pi) * width)
            shares = np.array([above[:-1] - above[1:], -density[:-1], density[1:]])
            sums = at_noises.reshape(-1, nodes) @ shares.reshape(-1, nodes).T
            return sums.take(places(len(z)))

        return probabilities

    def draw(
        self, stimuli: np.ndarray, sigma: float, alpha: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        return observe(self.task, self.rule, stimuli, sigma, alpha, rng)
