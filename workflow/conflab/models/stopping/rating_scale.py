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

    def edges(self, rating: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each trial's lower and upper criterion, as `values[1:] @ weights + offsets`.

        The weights are shaped (2, criteria, trials), and the offsets (2, trials).
        """
        either = np.array([rating - 1, rating])
        weights = np.pad(self.to_criteria, ((1, 1), (0, 0)))[either].transpose(0, 2, 1)
        return weights.copy(), np.r_[-FAR, np.zeros(self.ratings - 1), FAR][either]
