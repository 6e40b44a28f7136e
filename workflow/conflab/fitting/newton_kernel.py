"""The arithmetic of one of Newton's steps, compiled: NumPy would take longer than most likelihoods.

Plain loops over arrays that the caller owns keep the time to compile short.
"""

import math

import numpy as np

from conflab.models.compiling import kernel

# The rows of `axes`. A value is origin + width * coordinate, or the exponential of that if logged.
ORIGIN, WIDTH, LOGGED, LOWEST, HIGHEST = range(5)
# The rows of `vectors`. `VALUES` and `SCORE` are in the model's units, and the rest in coordinates.
LOWER, UPPER, PLACE, GRADIENT, STEP, TRIED, VALUES, SCORE, BEND, CHANGE, MOVE, FREE = range(12)
# The layers of `matrices`. `OFFERED` is the information in the model's units.
OFFERED, INFORMATION, CURVATURE, FACTOR = range(4)
VECTORS, MATRICES = FREE + 1, FACTOR + 1


@kernel
def accept(vectors: np.ndarray, matrices: np.ndarray, axes: np.ndarray, renew: bool) -> None:
    """Move to the place that was tried, and correct the curvature by how the gradient changed.

    With `renew`, the curvature first becomes the information there. The correction is the BFGS
    update, with Powell's damping to keep the curvature positive.
    """
    v, m, size = vectors, matrices, vectors.shape[1]
    for i in range(size):
        v[MOVE, i] = axes[WIDTH, i] * (v[VALUES, i] if axes[LOGGED, i] else 1.0)  # The chain rule.
    expected = found = 0.0
    for i in range(size):
        bend = 0.0
        for j in range(size):
            m[INFORMATION, i, j] = m[OFFERED, i, j] * v[MOVE, i] * v[MOVE, j]
            if renew:
                m[CURVATURE, i, j] = m[INFORMATION, i, j]
            bend += m[CURVATURE, i, j] * v[STEP, j]
        slope = v[SCORE, i] * v[MOVE, i]
        v[BEND, i], v[CHANGE, i] = bend, v[GRADIENT, i] - slope
        v[PLACE, i], v[GRADIENT, i] = v[TRIED, i], slope
        expected += v[STEP, i] * bend
        found += v[STEP, i] * v[CHANGE, i]
    if expected <= 0:
        return
    if found < 0.2 * expected:
        share, found = 0.8 * expected / (expected - found), 0.2 * expected
        for i in range(size):
            v[CHANGE, i] = v[BEND, i] + share * (v[CHANGE, i] - v[BEND, i])
    for i in range(size):
        rise, fall = v[CHANGE, i] / found, v[BEND, i] / expected
        for j in range(size):
            m[CURVATURE, i, j] += rise * v[CHANGE, j] - fall * v[BEND, j]


@kernel
def propose(
    vectors: np.ndarray, matrices: np.ndarray, axes: np.ndarray, damping: float
) -> tuple[float, float]:
    """Newton's step, in which a parameter that would pass a bound stops at it.

    The others are then solved for again, since their best step depends on where it stopped.
    Returns the gain that the step promises, and the curvature along it.
    """
    v, m, size = vectors, matrices, vectors.shape[1]
    for i in range(size):
        room = v[UPPER, i] - v[PLACE, i] if v[GRADIENT, i] > 0 else v[PLACE, i] - v[LOWER, i]
        v[FREE, i], v[STEP, i] = 1.0 if room > 1e-12 else 0.0, 0.0
    for _ in range(size):
        # Cholesky's factor and the forward substitution. The diagonal holds reciprocals, and a
        # zero there keeps a parameter still.
        for i in range(size):
            pull, pivot = v[GRADIENT, i] - damping * v[STEP, i], m[CURVATURE, i, i] + damping
            for j in range(size):
                pull -= m[CURVATURE, i, j] * v[STEP, j]
            for j in range(i):
                entry = m[CURVATURE, i, j]
                for k in range(j):
                    entry -= m[FACTOR, i, k] * m[FACTOR, j, k]
                m[FACTOR, i, j] = entry = entry * m[FACTOR, j, j]
                pull, pivot = pull - entry * v[MOVE, j], pivot - entry * entry
            if pivot < damping / 2:  # Only rounding or an indefinite curvature leads here.
                pivot = abs(m[CURVATURE, i, i]) + damping
            m[FACTOR, i, i] = v[FREE, i] / math.sqrt(pivot)
            v[MOVE, i] = pull * m[FACTOR, i, i]
        # The back substitution. Go only as far as the first bound, so that the step stays uphill.
        share, first = 1.0, -1
        for i in range(size - 1, -1, -1):
            move = v[MOVE, i]
            for j in range(i + 1, size):
                move -= m[FACTOR, j, i] * v[MOVE, j]
            v[MOVE, i] = move = move * m[FACTOR, i, i]
            room = (v[UPPER, i] if move > 0 else v[LOWER, i]) - v[PLACE, i] - v[STEP, i]
            if abs(move) * share > abs(room):
                share, first = abs(room / move), i
        for i in range(size):
            v[STEP, i] += share * v[MOVE, i]
        if first < 0:
            break
        v[FREE, first] = 0.0
    rise = bend = length = 0.0
    for i in range(size):
        rise, length = rise + v[STEP, i] * v[GRADIENT, i], length + v[STEP, i] * v[STEP, i]
        for j in range(size):
            bend += v[STEP, i] * m[CURVATURE, i, j] * v[STEP, j]
        place = v[PLACE, i] + v[STEP, i]
        place = v[LOWER, i] if place < v[LOWER, i] + 1e-12 else place
        v[TRIED, i] = place = v[UPPER, i] if place > v[UPPER, i] - 1e-12 else place
        value = axes[ORIGIN, i] + axes[WIDTH, i] * place
        value = math.exp(value) if axes[LOGGED, i] else value
        value = axes[LOWEST, i] if value < axes[LOWEST, i] else value
        v[VALUES, i] = axes[HIGHEST, i] if value > axes[HIGHEST, i] else value
    return rise - bend / 2, bend / (length + 1e-300)
