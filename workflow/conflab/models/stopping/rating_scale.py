"""From the probability of being correct, as u = Φ⁻¹(p), to a rating from 1 upwards."""

import numpy as np
from scipy.special import logit

from conflab.models.base import Parameter
from conflab.models.criteria import criteria_matrix, middle_and_widths

# Stands for the infinite criteria at both ends of the scale.
FAR = 1e3


class RatingScale:
    """Logistic noise is added to u, and criteria cut the sum.

    The values are the noise's scale, the middle criterion and the widths of the inner ratings.
    """

    def __init__(self, ratings: int) -> None:
        self.ratings, self.to_criteria = ratings, criteria_matrix(ratings)
        self.parameters = (
            Parameter("rating_noise", (0.02, 10), (0.1, 0.5), log_scale=True),
            Parameter("middle_criterion", (-30, 30), (-0.1, 0.5)),
            *(Parameter(f"width_{k}", (0, 30), (0.1, 0.8)) for k in range(2, ratings)),
        )

    def start(self, rating: np.ndarray, centre: float, noise: float) -> np.ndarray:
        """Values that give these ratings' frequencies if u is always `centre`."""
        counts = np.bincount(rating.astype(int), minlength=self.ratings + 1)[1:] + 0.5
        criteria = centre + noise * logit(np.cumsum(counts)[:-1] / counts.sum())
        return np.r_[noise, middle_and_widths(criteria)]

    def simulate(self, values: np.ndarray, u: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        return 1 + np.searchsorted(self.to_criteria @ values[1:], rng.logistic(u, values[0]))

    def probability(
        self, values: np.ndarray, rating: np.ndarray, u: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Of each trial's rating at each u, (ways, trials), and of falling below its two edges."""
        low, high = (
            (1 + np.tanh((edge - u) / (2 * values[0]))) / 2 for edge in self._edges(values, rating)
        )
        return high - low, low, high

    def gradient(
        self,
        values: np.ndarray,
        rating: np.ndarray,
        u: np.ndarray,
        weights: np.ndarray,
        low: np.ndarray,
        high: np.ndarray,
    ) -> tuple[np.ndarray, np.ndarray]:
        """The derivatives of Σ weights × probability: by the values, and by each u."""
        noise, edges = values[0], self._edges(values, rating)
        weights = weights / noise
        at_low, at_high = -weights * low * (1 - low), weights * high * (1 - high)
        by_u, by_edge = -(at_low + at_high), np.array([at_low.sum(axis=0), at_high.sum(axis=0)])
        by_criterion = np.bincount(np.r_[rating - 1, rating], by_edge.ravel(), self.ratings + 1)
        by_noise = -((by_edge * edges).sum() + (by_u * u).sum()) / noise
        return np.r_[by_noise, by_criterion[1:-1] @ self.to_criteria], by_u

    def _edges(self, values: np.ndarray, rating: np.ndarray) -> np.ndarray:
        return np.r_[-FAR, self.to_criteria @ values[1:], FAR][np.array([rating - 1, rating])]
