"""Normal strength distributions, and the likelihood ratio of B to A that they imply.

Stimulus 0 is A and the others are kinds of B. A block is each stimulus's prior probability:
(0.5, 0.5, 0) is pure weak, (0.5, 0, 0.5) pure strong and (0.5, 0.25, 0.25) mixed.

The rating observers and the context test both build on this. It lies outside models/ so that an
edit to an observer does not rerun the test.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

# A normal distribution has under 1e-15 of its mass beyond this many SDs.
REACH = 8
# Fine enough to keep apart the turning points of a mixture's likelihood ratio.
GRID_POINTS = 257
# From one cell of that grid, these locate a root to rounding error, as a gradient needs.
HALVINGS = 16


@dataclass(frozen=True)
class Strengths:
    means: np.ndarray
    sds: np.ndarray

    @classmethod
    def standard(cls, sensitivities: ArrayLike, sds: ArrayLike = 1.0) -> "Strengths":
        """A as the standard normal, and a B for each sensitivity."""
        means = np.array([0, *np.atleast_1d(sensitivities)], dtype=float)
        all_sds = np.ones_like(means)
        all_sds[1:] = sds
        return cls(means, all_sds)

    def density(self, strength: np.ndarray) -> np.ndarray:
        """Shaped (stimuli, strengths)."""
        z = (strength - self.means[:, None]) / self.sds[:, None]
        return np.exp(-(z**2) / 2) / (np.sqrt(2 * np.pi) * self.sds[:, None])

    def cumulative(self, strength: np.ndarray) -> np.ndarray:
        """Shaped (stimuli, strengths)."""
        return ndtr((strength - self.means[:, None]) / self.sds[:, None])

    def grid(self, points: int = GRID_POINTS) -> np.ndarray:
        reach = REACH * self.sds
        return np.linspace((self.means - reach).min(), (self.means + reach).max(), points)

    def sample(self, stimuli: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        return rng.normal(self.means[stimuli], self.sds[stimuli])


class LogLikelihoodRatio:
    """ln L(t) = ln sum over B of P(B) f_B(t) / (P(A) f_A(t)), in one block.

    Each B contributes exp(a t² + b t + c).
    """

    def __init__(self, strengths: Strengths, priors: np.ndarray) -> None:
        self.strengths = strengths
        shown = priors > 0
        means, sds = strengths.means[shown], strengths.sds[shown]
        constant = np.log(priors[shown] / sds) - (means / sds) ** 2 / 2
        terms = np.array([-0.5 / sds**2, means / sds**2, constant])
        self.a, self.b, self.c = terms[:, 1:] - terms[:, :1]

    def __call__(self, strength: np.ndarray) -> np.ndarray:
        return np.logaddexp.reduce(self._terms(strength), axis=-1)

    def slope(self, strength: np.ndarray) -> np.ndarray:
        shares = np.exp(self._terms(strength) - self(strength)[..., None])
        return (shares * (2 * self.a * strength[..., None] + self.b)).sum(axis=-1)

    def cumulative(self, levels: np.ndarray) -> np.ndarray:
        """P(ln L ≤ level) under each stimulus, shaped (stimuli, levels)."""
        if len(self.a) == 1 and (self.a[0] or self.b[0]):
            return self._cumulative_of_quadratic(levels)
        level, roots, rising = self.crossings(levels)
        signs = np.where(rising, 1, -1)[:, None] * (level[:, None] == np.arange(len(levels)))
        ends_below = self(self.strengths.grid(2)[1:]) <= levels
        return np.clip(self.strengths.cumulative(roots) @ signs + ends_below, 0, 1)

    def crossings(self, levels: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Wherever ln L passes a level: the level's index, the strength, and whether it rises."""
        grid = self.strengths.grid()
        if self.a.any():
            # With the turning points added, ln L is monotone in every cell.
            grid = np.sort([*grid, *_solve(self.slope, grid, np.zeros(1))[1]])
        return _solve(self, grid, levels)

    def best_cutoff(self) -> float:
        """The single cutoff on strength that classifies best: where L rises through 1."""
        _, roots, rising = self.crossings(np.zeros(1))
        if not rising.any():
            raise ValueError("L never rises through 1, so no cutoff beats a constant answer.")
        return float(roots[rising][-1])

    def _terms(self, strength: np.ndarray) -> np.ndarray:
        t = strength[..., None]
        return (self.a * t + self.b) * t + self.c

    def _cumulative_of_quadratic(self, levels: np.ndarray) -> np.ndarray:
        a, b, c = self.a[0], self.b[0], self.c[0] - levels
        if a == 0:
            below = self.strengths.cumulative(-c / b)
            return below if b > 0 else 1 - below
        discriminant = b * b - 4 * a * c
        real = discriminant > 0
        # This form of the roots stays accurate as the variances become equal.
        q = -(b + np.copysign(np.sqrt(np.where(real, discriminant, 1)), b)) / 2
        between = real * np.abs(self.strengths.cumulative(q / a) - self.strengths.cumulative(c / q))
        return between if a > 0 else 1 - between


def rating_chances(cumulative: np.ndarray) -> np.ndarray:
    """From P(rating ≤ k) for k < K to P(rating = k), along the last axis."""
    return np.maximum(np.diff(cumulative, prepend=0, append=1), 0)


def _solve(
    function: Callable[[np.ndarray], np.ndarray], grid: np.ndarray, levels: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Bisect, all at once, each cell in which `function` passes a level; then interpolate."""
    above = function(grid) > levels[:, None]
    level, cell = np.nonzero(above[:, 1:] != above[:, :-1])
    low, high, rising, target = grid[cell], grid[cell + 1], above[level, cell + 1], levels[level]
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        past = (function(middle) > target) == rising
        low, high = np.where(past, low, middle), np.where(past, middle, high)
    at_low = function(low)
    return level, low + (high - low) * (target - at_low) / (function(high) - at_low), rising
