"""Damped Newton steps within bounds, for a model that offers its information.

The information takes a climb to the optimum's neighbourhood in a few steps. It equals the true
curvature only where the model fits, so the last steps correct it by how the gradient has changed.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dposv

from conflab.models.base import Scoring

MOST_EVALUATIONS = 500
# Stop when the next step promises less log-likelihood than this.
TOLERANCE = 1e-7
# Added to the curvature, in log-likelihood per squared plausible range. It shortens a step.
FIRST_DAMPING, LEAST_DAMPING = 1.0, 1e-4
# After a gain below this, the curvature is corrected rather than replaced.
NEAR = 1.0


class Summit(NamedTuple):
    place: np.ndarray
    height: float
    gradient: np.ndarray
    converged: bool
    evaluations: int


def ascend(
    scoring: Scoring,
    place: np.ndarray,
    lower: np.ndarray,
    upper: np.ndarray,
    tolerance: float = TOLERANCE,
) -> Summit:
    height, gradient, information = scoring(place)
    if not math.isfinite(height):
        return Summit(place, -np.inf, np.zeros(len(place)), False, 1)
    curvature, damping, identity = information, FIRST_DAMPING, np.eye(len(place))
    evaluations = 1
    while evaluations < MOST_EVALUATIONS:
        step = _bounded_step(gradient, curvature + damping * identity, lower - place, upper - place)
        bend = curvature.dot(step)
        promise = step.dot(gradient) - step.dot(bend) / 2
        if 0 <= promise < tolerance:
            return Summit(place, height, gradient, True, evaluations)
        tried = np.minimum(np.maximum(place + step, lower), upper)
        reached, new_gradient, new_information = scoring(tried)
        evaluations += 1
        gain = reached - height
        if not gain > 0:
            curvature = information
            damping = max(4 * damping, step.dot(bend) / step.dot(step) / 4 if promise > 0 else 0)
            continue
        change, information = gradient - new_gradient, new_information
        if gain > NEAR:
            curvature = information
        curvature = _corrected(curvature, step, change)
        damping = max(damping * (0.2 if gain > promise / 2 else 1.5), LEAST_DAMPING)
        place, height, gradient = tried, reached, new_gradient
    return Summit(place, height, gradient, False, evaluations)


def _corrected(curvature: np.ndarray, step: np.ndarray, change: np.ndarray) -> np.ndarray:
    """The BFGS update, with Powell's damping to keep the curvature positive."""
    bend = curvature.dot(step)
    expected, found = step.dot(bend), step.dot(change)
    if not expected > 0:
        return curvature
    if found < 0.2 * expected:
        change = bend + 0.8 * expected / (expected - found) * (change - bend)
        found = 0.2 * expected
    return curvature + change[:, None] * (change / found) - bend[:, None] * (bend / expected)


def _bounded_step(
    gradient: np.ndarray, curvature: np.ndarray, down: np.ndarray, up: np.ndarray
) -> np.ndarray:
    """Newton's step, in which a parameter that would pass a bound stops at it.

    The others are then solved for again, since their best step depends on where it stopped.
    """
    free = np.where(gradient > 0, up, -down) > 1e-12
    step = np.zeros(len(gradient))
    while len(own := free.nonzero()[0]):
        pull = (gradient - curvature.dot(step)).take(own)
        _, move, failed = dposv(curvature.take(own, axis=0).take(own, axis=1), pull)
        wanted = step.copy()
        wanted[own] += pull / curvature.diagonal()[own] if failed else move
        passed = ((wanted < down) | (wanted > up)).nonzero()[0]
        if not len(passed):
            return wanted
        # Go only as far as the first bound, so that the step stays uphill.
        move, bound = wanted - step, np.where(wanted < down, down, up)
        shares = (bound - step)[passed] / move[passed]
        first = passed[shares.argmin()]
        step = np.minimum(np.maximum(step + shares.min() * move, down), up)
        step[first], free[first] = bound[first], False
    return step
