"""The two optimal boundaries, each solved once on a time scale that absorbs its cost.

With s = t + α²/σ0², the posterior mean over its SD, u, follows du = u/2 dℓ + dW on ℓ = ln s.
Where sampling goes on, the gain W from doing so solves W_ℓ + u/2 W_u + W_uu/2 + source = 0:

    decision     source = δ(u)/√(2x) − x    with scaled time x = (c/α)^(2/3) s
    confidence   source = φ(u)² − x         with scaled time x = c̄ s
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.polynomial import Chebyshev
from numpy.typing import ArrayLike

from conflab.models.compiling import kernel

# The step in u. The error, about 0.001, goes with its square, and the work with its inverse cube.
SPACING = 0.0125
# The smallest scaled time that is usually solved for, and the smallest that can be.
USUAL_START, EARLIEST_START = 1e-4, 1e-15
# Confidence is never worth refining after this scaled time.
CLOSING = 1 / (2 * np.pi)
# The decision is solved back from HORIZON. After LATE its series is closer than the grid.
HORIZON, LATE = 4.0, 2.5
# The boundary is located at this step in ℓ. A narrower one spans too few nodes for that.
LOCATING_STEP, NARROWEST = 0.005, 0.4
# Both are tabulated at this step: of ln x, or of the logit of x / CLOSING.
TABLE_STEP = 0.002
LAST_LOG_TIME, LAST_LOGIT = 14.0, 20.0


@dataclass(frozen=True)
class Boundary:
    """Sampling stops when |u| reaches `heights`, given at the logarithms of scaled times."""

    log_times: np.ndarray
    heights: np.ndarray

    def __call__(self, scaled_time: ArrayLike) -> np.ndarray:
        return np.interp(np.log(scaled_time), self.log_times, self.heights, right=0)

    def time_of(self, height: np.ndarray) -> np.ndarray:
        """The scaled time at which the boundary has fallen to `height`."""
        return np.exp(np.interp(height, self.heights[::-1], self.log_times[::-1]))

    @cached_property
    def clock(self) -> np.ndarray:
        """∫ dℓ / height². On this clock r = u / height has unit variance and stops at ±1."""
        steps = np.diff(self.log_times) / (self.heights[1:] * self.heights[:-1])
        return np.r_[0, np.cumsum(steps)]

    @cached_property
    def repulsion(self) -> np.ndarray:
        """The drift of r on that clock, divided by r."""
        squared = self.heights**2
        return (squared - np.gradient(squared, self.log_times)) / 2


@cache
def decision_boundary(start: float = USUAL_START, spacing: float = SPACING) -> Boundary:
    """The boundary from the scaled time `start` on. It narrows for ever and never closes."""
    solved, heights = _solve(True, HORIZON, start, spacing)
    used = solved < np.log(LATE)
    # Smoothing removes the jitter of locating a boundary between nodes.
    smooth = Chebyshev.fit(solved[used], np.log(heights[used]), 10 + int(-np.log(start)))
    log_times = np.arange(np.log(start), LAST_LOG_TIME, TABLE_STEP)
    leading = np.exp(-1.5 * log_times) / np.sqrt(8)
    series = np.log(leading / (1 + 4 / 3 * leading**2))
    late = np.clip(1 + 2 * (log_times - np.log(LATE)), 0, 1)
    early = smooth(np.minimum(log_times, np.log(LATE)))
    return Boundary(log_times, np.exp(late * series + (1 - late) * early))


@cache
def confidence_boundary(start: float = USUAL_START, spacing: float = SPACING) -> Boundary:
    """The boundary from the scaled time `start` until it closes."""
    solved, heights = _solve(False, CLOSING, start, spacing)
    used = heights > NARROWEST
    # The ratio to the inner region's edge, √remaining, stays smooth as both close.
    remaining = np.log(CLOSING) - solved[used]
    ratio = Chebyshev.fit(remaining, heights[used] / np.sqrt(remaining), int(-np.log(start) / 1.5))
    remaining = np.logaddexp(0, -np.arange(np.log(start / CLOSING), LAST_LOGIT, TABLE_STEP))
    return Boundary(np.log(CLOSING) - remaining, ratio(remaining) * np.sqrt(remaining))


def _solve(
    decision: bool, horizon: float, start: float, spacing: float
) -> tuple[np.ndarray, np.ndarray]:
    """Logarithms of scaled times, latest first, and the boundary at each."""
    step = spacing**2 / 1.5
    stride = max(round(LOCATING_STEP / step), 1)
    count = int(np.log(horizon / start) / (step * stride)) + 1
    # Neither boundary reaches the grid's end.
    u = np.arange(0, 3 + np.sqrt(3 * np.log(horizon / start)), spacing)
    benefit = (u == 0) / (np.sqrt(2) * spacing) if decision else np.exp(-(u**2)) / (2 * np.pi)
    power = -0.5 if decision else 0.0
    heights = np.zeros(count)
    _step_back(np.zeros((2, len(u))), benefit, power, horizon, spacing, step, stride, heights)
    return np.log(horizon) - step * stride * np.arange(1, count + 1), heights


@kernel
def _step_back(
    gains: np.ndarray,
    benefit: np.ndarray,
    power: float,
    horizon: float,
    spacing: float,
    step: float,
    stride: int,
    heights: np.ndarray,
) -> None:
    """An explicit trinomial scheme on u ≥ 0, for the source `benefit` · x^power − x."""
    later, gain = gains[0], gains[1]
    side, tilt = step / (2 * spacing**2), step / 4
    edge = 0  # The first node at which sampling stops.
    for n in range(len(heights) * stride):
        x = horizon * np.exp(-(n + 0.5) * step)
        weight, cost = step * x**power, step * x
        centre = later[0] + 2 * side * (later[1] - later[0])
        gain[0] = max(centre + weight * benefit[0] - cost, 0.0)
        for i in range(min(edge + 2, len(gain) - 2)):
            below, here, above = later[i], later[i + 1], later[i + 2]
            expected = here + side * (above + below - 2 * here) + tilt * (i + 1) * (above - below)
            gain[i + 1] = max(expected + weight * benefit[i + 1] - cost, 0.0)
        while gain[edge] > 0:
            edge += 1
        if (n + 1) % stride == 0 and edge > 3:
            # The gain vanishes quadratically at the boundary, so its root is extrapolated.
            near, far = np.sqrt(gain[edge - 2]), np.sqrt(gain[edge - 3])
            heights[n // stride] = spacing * (edge - 2 + near / (far - near))
        later, gain = gain, later
