"""Damped Newton steps within bounds, for a model that offers its information.

The information takes a climb to the optimum's neighbourhood in a few steps. It equals the true
curvature only where the model fits, so the last steps correct it by how the gradient has changed.
"""

import math
from typing import NamedTuple

import numpy as np

from conflab.fitting import newton_kernel as k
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
    axes: np.ndarray | None = None,
    damping: float = FIRST_DAMPING,
    to_beat: float = -math.inf,
    hopeless_share: float = 0.0,
) -> Summit:
    """The top above `place`. With a `Scale`'s `axes`, `scoring` takes values, not coordinates.

    Below `to_beat`, the tolerance grows by `hopeless_share` of the height that is still missing.
    """
    size = len(place)
    if axes is None:
        axes = np.repeat([[0], [1], [0], [-np.finfo(float).max], [np.finfo(float).max]], size, 1)
    vectors, matrices = np.zeros((k.VECTORS, size)), np.zeros((k.MATRICES, size, size))
    vectors[k.LOWER], vectors[k.UPPER], vectors[k.PLACE] = lower, upper, place
    values, height, damping = vectors[k.VALUES], -math.inf, float(damping)
    # There is no gradient yet, so the first step goes nowhere, and the start itself is tried.
    promise, bend = k.propose(vectors, matrices, axes, damping)
    for evaluations in range(1, MOST_EVALUATIONS + 1):
        reached, vectors[k.SCORE], matrices[k.OFFERED] = scoring(values.copy())
        gain = float(reached) - height
        if gain > 0:
            k.accept(vectors, matrices, axes, gain > NEAR)
            if evaluations > 1:
                damping = max(damping * (0.2 if gain > promise / 2 else 1.5), LEAST_DAMPING)
            height = float(reached)
        elif evaluations == 1:
            break
        else:
            matrices[k.CURVATURE] = matrices[k.INFORMATION]
            damping = max(4 * damping, bend / 4 if promise > 0 else 0)
        promise, bend = k.propose(vectors, matrices, axes, damping)
        if 0 <= promise < tolerance + hopeless_share * max(to_beat - height, 0):
            return Summit(vectors[k.PLACE], height, vectors[k.GRADIENT], True, evaluations)
        if math.isnan(promise):
            break
    return Summit(vectors[k.PLACE], height, vectors[k.GRADIENT], False, evaluations)
