"""The probability of a trial's two responses, with its derivatives.

In sensory SDs, let x be the first evidence, signed towards the side chosen, and y the second. Their
means u and v are the two strengths after a correct first decision, and minus those after an error.
The observer says "right" if y > -x / m. That criterion is a ray at the angle arctan(1 / m) below
the x axis, so each outcome is a wedge of a bivariate normal distribution.

Functions return rows: the probability, then its derivatives by ln(sensory noise) and by the
parameters of the criterion.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import chebyshev
from scipy.special import erfcx, ndtr, owens_t

ROOT_TWO_PI = np.sqrt(2 * np.pi)
# Stands in for a strength of zero: the formulas are continuous there, but divide by it.
FAINTEST = 1e-30

# The trapezoid rule over the standard normal score of ln m. Unlike Gauss-Hermite with as many
# nodes, it stays accurate up to the largest confidence noise that is fitted.
SCORES = np.linspace(-6, 6, 41)
SCORE_WEIGHTS = np.exp(-(SCORES**2) / 2) / np.exp(-(SCORES**2) / 2).sum()

# Up to a strength of SMOOTH_STRENGTH sensory SDs, a polynomial through this many angles gives the
# probabilities to 1e-7, in a tenth of the time that the closed form needs at all the SCORES.
ANGLE_COUNT, SMOOTH_STRENGTH = 22, 5
_NODES = chebyshev.chebpts1(ANGLE_COUNT)
_ANGLES = (_NODES + 1) * np.pi / 4
_ORDERS = np.arange(ANGLE_COUNT + 1)
# From values at the angles to the Chebyshev coefficients of their polynomial, and of its integral.
_POLYNOMIAL = np.linalg.inv(chebyshev.chebvander(_NODES, ANGLE_COUNT - 1))
_INTEGRAL = chebyshev.chebint(_POLYNOMIAL, lbnd=-1, scl=np.pi / 4)
_WHOLE_QUADRANT = _INTEGRAL.sum(axis=0)
_RAYS = np.array([np.cos(_ANGLES), -np.sin(_ANGLES)])


@dataclass(frozen=True)
class Outcomes:
    """Kinds of trial: u and v in stimulus units, and the second response as +1 (right) or -1."""

    means: np.ndarray  # (2, kinds)
    side: np.ndarray

    @classmethod
    def of(
        cls,
        strength_1: np.ndarray,
        strength_2: np.ndarray,
        correct_1: np.ndarray | int,
        correct_2: np.ndarray | int,
    ) -> "Outcomes":
        strengths = np.maximum([strength_1, strength_2], FAINTEST)
        side = np.where(np.equal(correct_1, correct_2), 1.0, -1.0)
        return cls(strengths * (2 * correct_1 - 1), np.broadcast_to(side, strengths.shape[1:]))


def constant_criterion(outcomes: Outcomes, noise: float, shift: float) -> np.ndarray:
    """Two independent decisions. The last row is the derivative by the shift."""
    (u, v), side = outcomes.means / noise, outcomes.side
    first, second = ndtr(u), ndtr(side * (v + shift))
    by_shift = side * first * _density(v + shift)
    return np.array([first * second, -u * _density(u) * second - v * by_shift, by_shift])


def steady_confidence(outcomes: Outcomes, noise: float, bias: float) -> np.ndarray:
    """The same m on every trial. The last row is the derivative by ln m."""
    u, v = outcomes.means / noise
    return _wedge(u, v, outcomes.side, np.arctan(1 / bias))


def noisy_confidence(outcomes: Outcomes, noise: float, bias: float, variance: float) -> np.ndarray:
    """A log-normal m with mean `bias`. The last rows are by ln(bias) and the variance of ln m."""
    spread = np.sqrt(max(variance, 1e-10))  # Keeps the derivative's limit at zero.
    angles = np.arctan(np.exp(variance / 2 - spread * SCORES) / bias)
    # Rows that average over trials, and that turn derivatives by ln m into one by the variance.
    weights = np.array([SCORE_WEIGHTS, SCORE_WEIGHTS * (SCORES / spread - 1) / 2])
    means, side = outcomes.means / noise, outcomes.side
    easy = np.abs(means).max(axis=0) > SMOOTH_STRENGTH
    if not easy.any():
        return _mix_by_polynomial(means, side, angles, weights)
    rows = np.empty((4, len(side)))
    rows[:, ~easy] = _mix_by_polynomial(means[:, ~easy], side[~easy], angles, weights)
    u, v = means[:, easy]
    wedges = _wedge(u, v, side[easy], angles[:, None])
    rows[:, easy] = [*(weights[0] @ wedges), weights[1] @ wedges[2]]
    return rows


def _wedge(u: np.ndarray, v: np.ndarray, side: np.ndarray, angle: np.ndarray) -> np.ndarray:
    """The closed form: the bivariate normal CDF through Owen's T (Owen, 1956)."""
    sine, cosine = np.sin(angle), np.cos(angle)
    along, across = u * cosine - v * sine, u * sine + v * cosine
    first, on_ray, beyond = ndtr(u), _density(across), ndtr(along)
    owen = owens_t(u, v / u) + owens_t(across, along / across)
    probability = first / 2 + side * (ndtr(across) / 2 - owen)
    by_noise = -u * _density(u) * ndtr(side * v) - side * across * on_ray * beyond
    by_bias = -side * sine * cosine * on_ray * (_density(along) + along * beyond)
    return np.array([probability, by_noise, by_bias])


def _mix_by_polynomial(
    means: np.ndarray, side: np.ndarray, angles: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Average the wedges over `angles`, by integrating the evidence's density over direction.

    That density is smooth, so the average is a weighted sum of its values at a few fixed
    directions, with weights that all trials share.
    """
    terms = np.cos(np.arccos(angles * (4 / np.pi) - 1)[:, None] * _ORDERS)
    swept = weights[0] @ terms @ _INTEGRAL
    turned = (weights * (np.sin(2 * angles) / -2)) @ terms[:, :-1] @ _POLYNOMIAL
    # "Right" is the quadrant y > 0 and the angles down to the criterion; "left" is the rest.
    right = side > 0
    share = np.where(right[:, None], swept, _WHOLE_QUADRANT - swept)

    along, squared = means.T @ _RAYS, (means * means).sum(axis=0)
    at_origin = np.exp(squared / -2) / (2 * np.pi)
    mills = along * erfcx(along * -np.sqrt(0.5)) * (ROOT_TWO_PI / 2)
    density = 1 + mills  # Per angle, in units of `at_origin`.
    wedge = np.vecdot(density, share)
    growth = np.vecdot(mills + along * along * density, share) - squared * wedge

    below, edges = ndtr(means) * right, means * _density(means)
    probability = below[0] * below[1] + at_origin * wedge
    by_noise = -(edges[0] * below[1] + edges[1] * below[0] + at_origin * growth)
    return np.array([probability, by_noise, *(turned @ density.T * (side * at_origin))])


def _density(z: np.ndarray) -> np.ndarray:
    return np.exp(z * z / -2) / ROOT_TWO_PI
