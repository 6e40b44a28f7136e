"""The probability of a trial's two responses, with its derivatives.

In sensory SDs, let x be the first evidence, signed towards the side chosen, and y the second. Their
means u and v are the two strengths after a correct first decision, and minus those after an error.
The observer says "right" if y > -x / m. That criterion is a ray at the angle arctan(1 / m) below
the x axis, so each outcome is a wedge of a bivariate normal distribution.

Functions return rows: the probability, then its derivatives by ln(sensory noise) and by the
parameters of the criterion.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.polynomial import chebyshev
from scipy.interpolate import CubicSpline
from scipy.special import erfcx, ndtr, owens_t

from conflab.models.compiling import kernel

ROOT_TWO_PI = np.sqrt(2 * np.pi)
# Stands in for a strength of zero: the formulas are continuous there, but divide by it.
FAINTEST = 1e-30

# The trapezoid rule over the standard normal score of ln m. Unlike Gauss-Hermite with as many
# nodes, it stays accurate up to the largest confidence noise that is fitted.
SCORES = np.linspace(-6, 6, 41)
SCORE_WEIGHTS = np.exp(-(SCORES**2) / 2) / np.exp(-(SCORES**2) / 2).sum()
# The least SD of ln m. It keeps the limit of the derivative by a variance of zero.
LEAST_SPREAD = 1e-5
# The values of ln m between which `Mixtures` carries the closed form by a spline.
_LOGS = np.linspace(-9, 9, 55)

# Up to a strength of SMOOTH_STRENGTH sensory SDs, a polynomial through this many angles gives the
# probabilities to 1e-7, far sooner than the closed form does at all the SCORES.
ANGLE_COUNT, SMOOTH_STRENGTH = 24, 5
_NODES = chebyshev.chebpts1(ANGLE_COUNT)
_ANGLES = (_NODES + 1) * np.pi / 4
# From values at the angles to the Chebyshev coefficients of their polynomial, and of its integral.
_POLYNOMIAL = np.linalg.inv(chebyshev.chebvander(_NODES, ANGLE_COUNT - 1))
_INTEGRAL = np.ascontiguousarray(chebyshev.chebint(_POLYNOMIAL, lbnd=-1, scl=np.pi / 4))
_WHOLE_QUADRANT = _INTEGRAL.sum(axis=0)
_RAYS = np.array([np.cos(_ANGLES), -np.sin(_ANGLES)])

# Φ(a) / φ(a) at this many places in each unit of a. Three terms of Taylor's series from the nearest
# give it to 1e-8, several times as fast as erfcx.
PER_UNIT, FARTHEST = 200, 7.2
_PLACES = np.arange(2 * FARTHEST * PER_UNIT + 1) / PER_UNIT - FARTHEST
_RATIOS = erfcx(_PLACES * -np.sqrt(0.5)) * (ROOT_TWO_PI / 2)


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
        side = np.where(np.equal(correct_1, correct_2), 1.0, -1.0) * np.ones(strengths.shape[1:])
        return cls(np.ascontiguousarray(strengths * (2 * correct_1 - 1)), side)


def constant_criterion(outcomes: Outcomes, noise: float, shift: float) -> np.ndarray:
    """Two independent decisions. The last row is the derivative by the shift."""
    (u, v), side = outcomes.means / noise, outcomes.side
    first, second = ndtr(u), ndtr(side * (v + shift))
    by_shift = side * first * _density(v + shift)
    return np.array([first * second, -u * _density(u) * second - v * by_shift, by_shift])


def steady_confidence(outcomes: Outcomes, noise: float, bias: float) -> np.ndarray:
    """The same m on every trial. The last row is the derivative by ln m."""
    rows, means = np.empty((4, len(outcomes.side))), outcomes.means / noise
    if _mix_by_polynomial(means, outcomes.side, float(bias), LEAST_SPREAD, rows):
        return _wedge(means[0], means[1], outcomes.side, np.arctan(1 / bias))
    return rows[:3]


def noisy_confidence(outcomes: Outcomes, noise: float, bias: float, variance: float) -> np.ndarray:
    """A log-normal m with mean `bias`. The last rows are by ln(bias) and the variance of ln m."""
    spread = max(math.sqrt(variance), LEAST_SPREAD)
    rows, means = np.empty((4, len(outcomes.side))), outcomes.means / noise
    if _mix_by_polynomial(means, outcomes.side, float(bias), spread, rows):
        easy, angles = _easy(means), np.arctan(np.exp(variance / 2 - spread * SCORES) / bias)
        u, v = means[:, easy]
        wedges = _wedge(u, v, outcomes.side[easy], angles[:, None])
        by_variance = SCORE_WEIGHTS * (SCORES / spread - 1) / 2 @ wedges[2]
        rows[:, easy] = [*(SCORE_WEIGHTS @ wedges), by_variance]
    return rows


class Mixtures:
    """The probabilities alone, for many pairs of a bias and a variance at once."""

    def __init__(self, biases: np.ndarray, variances: np.ndarray) -> None:
        logs = (np.log(biases) - variances / 2)[:, None] + np.sqrt(variances)[:, None] * SCORES
        terms = chebyshev.chebvander(np.arctan(np.exp(-logs)) * (4 / np.pi) - 1, ANGLE_COUNT)
        self._swept = (SCORE_WEIGHTS @ terms @ _INTEGRAL).T
        spline = CubicSpline(_LOGS, np.eye(len(_LOGS)))
        self._from_steady = SCORE_WEIGHTS @ spline(logs.clip(_LOGS[0], _LOGS[-1]))

    def probabilities(self, outcomes: Outcomes, noise: float) -> np.ndarray:
        """Shaped (kinds, pairs). Those of easy trials are good only to about 1e-4."""
        means, side = outcomes.means / noise, outcomes.side
        along = means.clip(-SMOOTH_STRENGTH, SMOOTH_STRENGTH).T @ _RAYS
        density = 1 + along * erfcx(along * -np.sqrt(0.5)) * (ROOT_TWO_PI / 2)
        density *= _density(means).prod(axis=0)[:, None]
        found = density * side[:, None] @ self._swept
        found += np.where(side > 0, ndtr(means).prod(axis=0), density @ _WHOLE_QUADRANT)[:, None]
        if (easy := _easy(means)).any():
            u, v = means[:, easy]
            steady = _wedge(u, v, side[easy], np.arctan(np.exp(-_LOGS))[:, None])[0]
            found[easy] = (self._from_steady @ steady).T
        return found


def _easy(means: np.ndarray) -> np.ndarray:
    return np.abs(means).max(axis=0) > SMOOTH_STRENGTH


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


@kernel
def _mix_by_polynomial(
    means: np.ndarray, side: np.ndarray, bias: float, spread: float, rows: np.ndarray
) -> bool:
    """Average the wedges over a log-normal m, by integrating the evidence's density over direction.

    That density is smooth, so the average is a weighted sum of its values at a few fixed
    directions, with weights that all trials share. This fills `rows`, and returns whether it left
    out any trial as too easy.
    """
    # The three rows give the probability, and its derivatives by ln m and by the variance.
    terms, weights = np.zeros((3, ANGLE_COUNT + 1)), np.zeros((3, ANGLE_COUNT))
    for node in range(len(SCORES)):
        tangent = math.exp(spread * (spread / 2 - SCORES[node])) / bias
        by_log = -tangent / (1 + tangent * tangent)
        by_variance = by_log * (SCORES[node] / spread - 1) / 2
        x = math.atan(tangent) * (4 / math.pi) - 1
        term, before = SCORE_WEIGHTS[node], SCORE_WEIGHTS[node] * x
        for order in range(ANGLE_COUNT + 1):  # Chebyshev's recurrence
            terms[0, order] += term
            terms[1, order] += term * by_log
            terms[2, order] += term * by_variance
            term, before = 2 * x * term - before, term
    for ray in range(ANGLE_COUNT):
        weights[0, ray] = terms[0, ANGLE_COUNT] * _INTEGRAL[ANGLE_COUNT, ray]
        for order in range(ANGLE_COUNT):
            weights[0, ray] += terms[0, order] * _INTEGRAL[order, ray]
            weights[1, ray] += terms[1, order] * _POLYNOMIAL[order, ray]
            weights[2, ray] += terms[2, order] * _POLYNOMIAL[order, ray]

    left_out = False
    for kind in range(len(side)):
        u, v, sign = means[0, kind], means[1, kind], side[kind]
        if not (abs(u) <= SMOOTH_STRENGTH and abs(v) <= SMOOTH_STRENGTH):
            left_out = True
            continue
        wedge = growth = by_log = by_variance = 0.0
        for ray in range(ANGLE_COUNT):
            along = u * _RAYS[0, ray] + v * _RAYS[1, ray]
            nearest = np.uint32((along + FARTHEST) * PER_UNIT + 0.5)
            place, ratio = nearest / PER_UNIT - FARTHEST, _RATIOS[nearest]
            slope, step = 1 + place * ratio, along - place
            bend = ratio + place * slope
            ratio += step * (slope + step * (bend / 2 + step * (2 * slope + place * bend) / 6))
            density = 1 + along * ratio  # Per angle, in units of `at_origin`.
            # "Right" is the quadrant y > 0 and the angles to the criterion; "left" is the rest.
            share = sign * weights[0, ray] + (1 - sign) / 2 * _WHOLE_QUADRANT[ray]
            wedge += density * share
            growth += along * (ratio + along * density) * share
            by_log += density * weights[1, ray]
            by_variance += density * weights[2, ray]
        at_u, at_v = math.exp(u * u / -2) / ROOT_TWO_PI, math.exp(v * v / -2) / ROOT_TWO_PI
        at_origin, quadrant, edges = at_u * at_v, 0.0, 0.0
        if sign > 0:
            first, second = math.erfc(u / -math.sqrt(2)) / 2, math.erfc(v / -math.sqrt(2)) / 2
            quadrant, edges = first * second, u * at_u * second + v * at_v * first
        rows[0, kind] = quadrant + at_origin * wedge
        rows[1, kind] = -edges - at_origin * (growth - (u * u + v * v) * wedge)
        rows[2, kind] = sign * at_origin * by_log
        rows[3, kind] = sign * at_origin * by_variance
    return left_out


def _density(z: np.ndarray) -> np.ndarray:
    return np.exp(z * z / -2) / ROOT_TWO_PI
