"""Any task with a modest number of distinct stimuli: ratings read off the conditions' table."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from conflab.models.alternatives.conditions import ConditionTable
from conflab.models.alternatives.observer import observe
from conflab.models.alternatives.ratings.levels import knots_of
from conflab.models.alternatives.ratings.source import Probabilities
from conflab.models.alternatives.rules import Rule
from conflab.models.alternatives.task import Task
from conflab.models.base import Parameter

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

    def bind(self, stimuli: np.ndarray, choices: np.ndarray, ratings: np.ndarray) -> Probabilities:
        table = self.table
        keys = np.column_stack([table.conditions(stimuli), choices, ratings])
        kinds, kind_of = np.unique(keys, axis=0, return_inverse=True)
        conditions, choices, ratings = kinds.T
        masses = table.masses[conditions, choices]
        lines = np.array([self.rule.line_at(int(k)) for k in table.stimuli[conditions, 0]])
        raw = lines[:, :1] + lines[:, 1:] * table.nodes
        width = SPREAD * (raw[:, 1:2] - raw[:, :1])

        def probabilities(sigma: float, alpha: float, criteria: np.ndarray) -> np.ndarray:
            row, by_sigma = table.log_sigma.around(math.log(sigma))
            column, by_alpha = table.log_alpha.around(math.log(alpha))
            block = by_alpha @ masses[:, row : row + 4, column : column + 4]
            mass, per_sigma = np.einsum("ds,ksn->dkn", by_sigma, block[:, :, 0])
            per_alpha = by_sigma[0] @ block[:, :, 1]
            edges = np.r_[-np.inf, criteria, np.inf][[ratings, ratings + 1], None]
            z = (raw - edges) / width
            within, density = (
                ndtr(z[0]) - ndtr(z[1]),
                np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi) / width,
            )
            terms = mass * within, per_sigma * within / sigma, per_alpha * within / alpha
            return np.sum([*terms, -mass * density[0], mass * density[1]], axis=-1)[:, kind_of]

        return probabilities

    def draw(
        self, stimuli: np.ndarray, sigma: float, alpha: float, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        return observe(self.task, self.rule, stimuli, sigma, alpha, rng)
