"""When and where sampling stops, from the forward equation, with θ drawn from the prior."""

from dataclasses import dataclass

import numpy as np

from conflab.models.compiling import kernel
from conflab.models.stopping.boundaries import Boundary
from conflab.models.stopping.problem import Problem, Stage

# Less than 1e-7 of the paths are left after this long on a boundary's clock.
LONGEST = 13.0
# Intervals of time, and cells between zero and the boundary. Probabilities are good to 0.0005.
INTERVALS, CELLS = 400, 40


def readings(intervals: int) -> np.ndarray:
    """The edges of the intervals on the clock: even in its root, as early exits are abrupt."""
    return np.linspace(0, np.sqrt(LONGEST), intervals + 1) ** 2


def exits(
    boundary: Boundary, log_time: float, position: float, intervals: int, cells: int
) -> tuple[np.ndarray, np.ndarray]:
    """The intervals' edges in log scaled time, and the chance to leave in each: (2, intervals).

    `position` is u over the boundary's height, within ±1. The upper side comes first.
    """
    edges = readings(intervals)
    clock = np.interp(log_time, boundary.log_times, boundary.clock) + edges
    repulsion = np.interp((clock[1:] + clock[:-1]) / 2, boundary.clock, boundary.repulsion)
    # Enough cells to keep every transition probability positive.
    cells = max(cells, int(2 * repulsion[0]))
    mass = np.zeros((2, 2 * cells + 1))
    mass[0] = np.maximum(1 - np.abs(np.arange(-cells, cells + 1) - position * cells), 0)
    left = np.zeros((2, intervals))
    _step_forward(mass, np.diff(edges), repulsion, left)
    log_times = np.interp(clock, boundary.clock, boundary.log_times)
    return np.maximum(log_times, log_time), left / left.sum()


@kernel
def _step_forward(
    masses: np.ndarray, durations: np.ndarray, repulsion: np.ndarray, left: np.ndarray
) -> None:
    """An explicit scheme for dr = repulsion · r dt + dW, absorbed at ±1."""
    mass, new = masses[0], masses[1]
    cells = len(mass) // 2
    left[0, 0], left[1, 0] = mass[-1], mass[0]
    mass[0] = mass[-1] = 0
    for k in range(len(durations)):
        # A third of the squared cell width matches the normal distribution's fourth moment.
        steps = int(3 * durations[k] * cells**2) + 1
        side, tilt = durations[k] / steps * cells**2 / 2, durations[k] / steps * repulsion[k] / 2
        for _ in range(steps):
            left[0, k] += mass[-2] * (side + tilt * (cells - 1))
            left[1, k] += mass[1] * (side + tilt * (cells - 1))
            for i in range(2 * cells - 1):
                rising = mass[i] * (side + tilt * (i - cells))
                falling = mass[i + 2] * (side - tilt * (i + 2 - cells))
                new[i + 1] = mass[i + 1] * (1 - 2 * side) + rising + falling
            mass, new = new, mass
        remaining = 0.0
        for i in range(2 * cells):
            remaining += mass[i]
        if remaining < 1e-14:
            return


@dataclass(frozen=True)
class Stops:
    """The distribution of one stage's end, over intervals of time since the trial began."""

    edges: np.ndarray  # (intervals + 1,)
    height: np.ndarray  # |u| on stopping in each interval
    probability: np.ndarray  # (2, intervals): with u above zero, and below

    @property
    def times(self) -> np.ndarray:
        return (self.edges[1:] + self.edges[:-1]) / 2

    def later_than(self, t: float | np.ndarray) -> np.ndarray:
        tail = np.r_[np.cumsum(self.probability.sum(axis=0)[::-1])[::-1], 0]
        return np.asarray(np.interp(t, self.edges, tail))


def stops(
    stage: Stage,
    prior_time: float,
    t: float,
    u: float,
    intervals: int = INTERVALS,
    cells: int = CELLS,
) -> Stops:
    """How a stage ends that begins at time t. It ends at once if u is not inside its boundary."""
    height = float(stage.height(t + prior_time))
    if abs(u) >= height:
        upper = (1 + np.sign(u)) / 2
        return Stops(np.array([t, t]), np.array([abs(u)]), np.array([[upper], [1 - upper]]))
    log_time = np.log(stage.rate * (t + prior_time))
    log_times, probability = exits(stage.boundary, log_time, u / height, intervals, cells)
    edges = t + (t + prior_time) * np.expm1(log_times - log_times[0])
    return Stops(edges, stage.height((edges[1:] + edges[:-1]) / 2 + prior_time), probability)


def decision_stops(problem: Problem) -> Stops:
    return stops(problem.decision, problem.prior_time, 0.0, problem.start)
