"""An axis for criteria, on which P(confidence > criterion) is smooth enough for a spline."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import block_diag

from conflab.models.alternatives.rules import Rule, at_tie
from conflab.models.splines import Axis

# The top piece is tanh²(STRETCH sinh(REACH x)), which ends 1e-4 short of certainty.
STRETCH, REACH = 0.7, 2.72


def knots_of(rule: Rule, alternatives: int) -> np.ndarray:
    """Raw confidence at the ties among the best alternatives, where its distribution has kinks."""
    offset, slope = rule.line_at(alternatives)
    ties = [at_tie(rule.statistic, tied) for tied in range(alternatives, 0, -1)]
    return np.unique(np.round(offset + slope * np.array(ties), 14))


@dataclass(frozen=True)
class LevelAxis:
    """A spline between each pair of knots, with nodes that crowd towards the knots.

    The distribution can start like a square root above a knot, and has a power-law tail at the top.
    """

    knots: tuple[float, ...]
    size: int

    @cached_property
    def piece(self) -> Axis:
        return Axis(0, 1, self.size)

    @cached_property
    def levels(self) -> np.ndarray:
        """Minus infinity, for the choice itself, and then each piece's nodes."""
        x = self.piece.nodes
        inner, top = np.sin(np.pi * x / 2) ** 2, np.tanh(STRETCH * np.sinh(REACH * x)) ** 2
        shares = np.array([*[inner] * (len(self.knots) - 2), top])
        return np.append(
            -np.inf, np.array(self.knots)[:-1, None] + np.diff(self.knots)[:, None] * shares
        )

    @cached_property
    def coefficients(self) -> np.ndarray:
        """From values at `levels` to coefficients. The first is the choice's probability."""
        return block_diag(1, *[self.piece.coefficients] * (len(self.knots) - 1))

    @cached_property
    def halved(self) -> tuple["LevelAxis", np.ndarray]:
        """The axis with half the step, and the matrix from values at our levels to its own."""
        finer = LevelAxis(self.knots, 2 * self.size - 1)
        piece = self.piece.basis(finer.piece.nodes) @ self.piece.coefficients
        return finer, block_diag(1, *[piece] * (len(self.knots) - 1))

    def around(self, criteria: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For minus infinity and each criterion: its first coefficient, and (weights, slopes)."""
        firsts, weights = (
            np.zeros(len(criteria) + 1, dtype=int),
            np.zeros((len(criteria) + 1, 2, 4)),
        )
        weights[0, 0, 0] = 1
        for edge, level in enumerate(criteria.tolist(), 1):
            index = sum(level >= knot for knot in self.knots[1:-1])
            width = self.knots[index + 1] - self.knots[index]
            root = math.sqrt(min(max((level - self.knots[index]) / width, 1e-8), 1 - 1e-8))
            if index < len(self.knots) - 2:
                x, slope = 2 * math.asin(root) / math.pi, 2 / (math.pi * math.sqrt(1 - root**2))
            else:
                stretched = math.atanh(root) / STRETCH
                x = math.asinh(stretched) / REACH
                slope = 1 / (REACH * STRETCH * math.hypot(1, stretched) * (1 - root**2))
            cell, weights[edge] = self.piece.around(x)
            weights[edge, 1] *= slope / (2 * root * width)
            firsts[edge] = 1 + index * (self.size + 2) + cell
        return firsts, weights
