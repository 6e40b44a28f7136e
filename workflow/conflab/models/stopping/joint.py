"""The joint distribution of choice, decision time, confidence and confidence time."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from conflab.models.stopping.forward import decision_stops, stops
from conflab.models.stopping.problem import Problem

# The second stage is solved once for each decision time, so its grid is coarser.
SECOND_INTERVALS, SECOND_CELLS = 200, 20


@dataclass(frozen=True)
class Joint:
    """Cells of outcomes with their probabilities. Times are the cells' midpoints."""

    choice: np.ndarray  # ±1
    decision_time: np.ndarray
    confidence: np.ndarray  # also the probability that the choice is correct
    confidence_time: np.ndarray
    confidence_at_decision: np.ndarray
    probability: np.ndarray

    def mean(self, values: np.ndarray) -> float:
        return float(self.probability @ values)


def joint_distribution(problem: Problem) -> Joint:
    first = decision_stops(problem)
    choices, sides = np.array([1, -1])[:, None, None], np.array([1, -1])[:, None]
    cells = []
    for t, u, chance in zip(first.times, first.height, first.probability.T, strict=True):
        # The second stage is symmetric, so u is measured in the direction of the choice.
        second = stops(problem.confidence, problem.prior_time, t, u, SECOND_INTERVALS, SECOND_CELLS)
        confidence = ndtr(sides * second.height)
        probability = chance[:, None, None] * second.probability
        columns = choices, t, confidence, second.times - t, ndtr(u)
        cells.append(np.array(np.broadcast_arrays(*columns, probability))[:, probability > 0])
    return Joint(*np.concatenate(cells, axis=1))
