"""Local maximisation of one likelihood within its bounds."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.optimize import Bounds, minimize

from conflab.models.base import Model, Trials

# Stop when a step gains less than this share of the log-likelihood: about 1e-5 on usual data.
RELATIVE_GAIN = 2e-8
# A line search can stall on numerical noise at the optimum. That still counts as converged if the
# log-likelihood's slope, per plausible range of any parameter, is below this.
FLAT_SLOPE = 0.5
MAX_ITERATIONS = 500
# Within this share of its plausible range from a bound, an estimate is at that bound.
BOUND_TOLERANCE = 1e-4
# What the optimiser sees where the likelihood is zero or undefined.
IMPOSSIBLE = 1e12


@dataclass(frozen=True)
class Optimum:
    values: np.ndarray
    log_likelihood: float
    converged: bool
    evaluations: int


class Scale:
    """Maps values to coordinates in which each parameter's plausible range is 0 to 1."""

    def __init__(self, model: Model) -> None:
        self.logged = np.array([p.log_scale for p in model.parameters])
        self.lowest, self.highest = np.array([p.bounds for p in model.parameters], dtype=float).T
        low, high = np.array([p.plausible for p in model.parameters], dtype=float).T
        self.origin = self._log(low)
        self.width = self._log(high) - self.origin
        self.lower, self.upper = self.coordinates(self.lowest), self.coordinates(self.highest)

    def coordinates(self, values: np.ndarray) -> np.ndarray:
        return (self._log(np.clip(values, self.lowest, self.highest)) - self.origin) / self.width

    def values(self, coordinates: np.ndarray) -> np.ndarray:
        linear = self.origin + self.width * coordinates
        np.exp(linear, out=linear, where=self.logged)
        return np.minimum(np.maximum(linear, self.lowest), self.highest)

    def at_bound(self, values: np.ndarray) -> np.ndarray:
        coordinates = self.coordinates(values)
        return np.minimum(coordinates - self.lower, self.upper - coordinates) < BOUND_TOLERANCE

    def _log(self, values: np.ndarray) -> np.ndarray:
        return np.log(values, out=values.astype(float), where=self.logged)


class Search:
    """One model's likelihood for one participant, ready to be climbed from any start."""

    def __init__(self, model: Model, trials: Trials) -> None:
        self.model = model
        self.scale = Scale(model)
        self._with_gradient = both = model.log_likelihood_and_gradient(trials)
        # Preparing the trials can cost more than the search, so it is done only once.
        self.log_likelihood = (lambda v: both(v)[0]) if both else model.log_likelihood(trials)
        self._unit = model.curvature(trials)
        # The chain rule from values to coordinates: on a log scale, a slope is times the value.
        self._per_coordinate, self._power = -self.scale.width / self._unit, 1.0 * self.scale.logged

    def climb(self, start: np.ndarray, hold: int | None = None) -> Optimum:
        """The local maximum above `start`. The parameter at index `hold` keeps its value."""
        first = self.scale.coordinates(start)
        lower, upper = self.scale.lower.copy(), self.scale.upper.copy()
        if hold is not None:
            lower[hold] = upper[hold] = first[hold]
        if np.array_equal(lower, upper):
            return Optimum(start, self.log_likelihood(self.scale.values(first)), True, 1)
        result = minimize(
            self._loss,
            first,
            jac=self._with_gradient is not None,
            method="L-BFGS-B",
            bounds=Bounds(lower, upper),
            options={"ftol": RELATIVE_GAIN, "maxiter": MAX_ITERATIONS, "maxcor": 20},
        )
        slope = np.nan_to_num(result.jac) * self._unit
        blocked = np.where(slope > 0, result.x <= lower, result.x >= upper)
        converged = result.success or np.all(blocked | (np.abs(slope) < FLAT_SLOPE))
        value = -float(result.fun) * self._unit if result.fun < IMPOSSIBLE else -np.inf
        return Optimum(self.scale.values(result.x), value, bool(converged), result.nfev)

    def _loss(self, coordinates: np.ndarray) -> float | tuple[float, np.ndarray]:
        """What the optimiser minimises, with its slope if the model has a gradient."""
        values = self.scale.values(coordinates)
        if self._with_gradient is None:
            value = self.log_likelihood(values)
            return -value / self._unit if math.isfinite(value) else IMPOSSIBLE
        value, gradient = self._with_gradient(values)
        if not math.isfinite(value):
            return IMPOSSIBLE, np.zeros(len(values))
        return -value / self._unit, gradient * self._per_coordinate * values**self._power
