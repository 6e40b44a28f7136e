"""Local maximisation of one likelihood within its bounds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from scipy.optimize import Bounds, minimize

from conflab.fitting import newton
from conflab.models.base import (
    LogLikelihood,
    Model,
    ModelWithGradient,
    ModelWithInformation,
    Scoring,
    Trials,
)

# Stop when a step gains less than this share of the log-likelihood: about 1e-5 on usual data.
RELATIVE_GAIN = 2e-8
# A line search can stall on numerical noise at the optimum. That still counts as converged if the
# log-likelihood's slope, per plausible range of any parameter, is below this.
FLAT_SLOPE = 0.5
MAX_ITERATIONS = 500
# Optima closer than this in log-likelihood count as the same one.
SAME_OPTIMUM = 0.01
# A climb that ends on a steeper slope has stalled. It goes on with up to so many parameters held.
STALLED_SLOPE, MOST_HELD, MOST_RESTARTS = 5, 3, 10
# A climb for a likelihood curve stops when the next step promises less than this.
NEARBY_TOLERANCE = 1e-3
SHORT_STEP = 0.01  # in plausible ranges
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
    # For each parameter, how steeply the log-likelihood still rises within the bounds.
    steepness: np.ndarray

    @property
    def stalled(self) -> bool:
        return not self.converged or self.steepness.max() > STALLED_SLOPE


class Scale:
    """Maps values to coordinates in which each parameter's plausible range is 0 to 1."""

    def __init__(self, model: Model, widened: Sequence[int] = ()) -> None:
        """The parameters at indices `widened` have their `reach` in place of their bounds."""
        self.logged = np.array([p.log_scale for p in model.parameters])
        bounds = [(i in widened and p.reach) or p.bounds for i, p in enumerate(model.parameters)]
        self.lowest, self.highest = np.array(bounds, dtype=float).T
        low, high = np.array([p.plausible for p in model.parameters], dtype=float).T
        self.origin = self._log(low)
        self.width = self._log(high) - self.origin
        self.lower, self.upper = self.coordinates(self.lowest), self.coordinates(self.highest)
        self.axes = np.array([self.origin, self.width, self.logged, self.lowest, self.highest])

    def coordinates(self, values: np.ndarray) -> np.ndarray:
        inside = np.minimum(np.maximum(values, self.lowest), self.highest)
        return (self._log(inside) - self.origin) / self.width

    def values(self, coordinates: np.ndarray) -> np.ndarray:
        linear = self.origin + self.width * coordinates
        np.exp(linear, out=linear, where=self.logged)
        return np.minimum(np.maximum(linear, self.lowest), self.highest)

    def moved(self, coordinates: np.ndarray, index: int, place: float) -> np.ndarray:
        """The values with one coordinate changed."""
        return self.values(np.where(np.arange(len(coordinates)) == index, place, coordinates))

    def at_bound(self, values: np.ndarray) -> np.ndarray:
        coordinates = self.coordinates(values)
        return np.minimum(coordinates - self.lower, self.upper - coordinates) < BOUND_TOLERANCE

    def _log(self, values: np.ndarray) -> np.ndarray:
        return np.log(values, out=values.astype(float), where=self.logged)


class Search:
    """One model's likelihood for one participant, ready to be climbed from any start."""

    def __init__(self, model: Model, trials: Trials, widened: Sequence[int] = ()) -> None:
        self.model = model
        self.scale = Scale(model, widened)
        self.unidentified = model.unidentified(trials)
        self._scoring = scoring = (
            model.scoring(trials) if isinstance(model, ModelWithInformation) else None
        )
        self._with_gradient = both = (
            (lambda values: scoring(values)[:2])
            if scoring
            else model.log_likelihood_and_gradient(trials)
        )
        # Preparing the trials can cost more than the search, so it is not done twice for nothing.
        self.log_likelihood: LogLikelihood = (
            (lambda values: both(values)[0])
            if both and isinstance(model, ModelWithGradient)
            else model.log_likelihood(trials)
        )
        self._unit = model.curvature(trials)
        # The chain rule from values to coordinates: on a log scale, a slope is times the value.
        self._per_coordinate, self._power = -self.scale.width / self._unit, 1.0 * self.scale.logged

    def climb(
        self, start: np.ndarray, hold: Sequence[int] = (), to_beat: float = -math.inf
    ) -> Optimum:
        """The local maximum above `start`. The parameters at indices `hold` keep their values.

        A maximum that is lower than `to_beat` may be found only roughly.
        """
        first, lower, upper = self._box(start, hold)
        if len(hold) + len(self.unidentified) and np.array_equal(lower, upper):
            return Optimum(start, self.log_likelihood(self.scale.values(first)), True, 1, 0 * first)
        if self._scoring:
            return self._climb_by_newton(self._scoring, (first, lower, upper), to_beat)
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
        steepness = np.abs(slope) * ~blocked
        converged = bool(result.success or steepness.max() < FLAT_SLOPE)
        value = -float(result.fun) * self._unit if result.fun < IMPOSSIBLE else -np.inf
        return Optimum(self.scale.values(result.x), value, converged, result.nfev, steepness)

    def climb_nearby(
        self, start: np.ndarray, hold: Sequence[int], information: np.ndarray | None
    ) -> Optimum:
        """`climb`, to the precision that a curve needs, helped by a nearby `information`."""
        if self._scoring:
            return self._climb_by_newton(self._scoring, self._box(start, hold), nearby=True)
        if information is None:
            return self.climb(start, hold)

        def scoring(coordinates: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
            return *self._slope(coordinates), information

        top = newton.ascend(scoring, *self._box(start, hold), NEARBY_TOLERANCE)
        values = self.scale.values(top.place)
        return Optimum(values, float(top.height), top.converged, top.evaluations, 0 * values)

    def information(self, coordinates: np.ndarray) -> np.ndarray | None:
        """The curvature by differences of the gradient, made positive, if a search lacks it."""
        if self._scoring or not self._with_gradient:
            return None
        steps = np.where(coordinates + SHORT_STEP > self.scale.upper, -SHORT_STEP, SHORT_STEP)
        slopes = np.array([self._slope(coordinates + step)[1] for step in np.diag(steps)])
        bends = (self._slope(coordinates)[1] - slopes) / steps[:, None]
        sizes, directions = np.linalg.eigh(np.nan_to_num(bends + bends.T) / 2)
        return directions * np.abs(sizes) @ directions.T

    def finish(self, optimum: Optimum) -> Optimum:
        """Go on from a climb that stalled at a kink or a cliff.

        The parameter that runs into one stops the others too. So whenever a new climb gains
        nothing, the steepest is held, and from then on moves only in short steps.
        """
        hold: list[int] = []
        start, gain = optimum.values, 0.0
        for _ in range(MOST_RESTARTS):
            if not optimum.stalled or (gain < SAME_OPTIMUM and len(hold) == MOST_HELD):
                break
            if gain < SAME_OPTIMUM:
                hold.append(int(optimum.steepness.argmax()))
            further = self.climb(start, hold)
            stepped = self._step_up(further, hold)
            gain = further.log_likelihood - optimum.log_likelihood
            converged = further.converged or (optimum.converged and gain < SAME_OPTIMUM)
            optimum = replace(
                further if gain > 0 else optimum,
                converged=converged and stepped is None,
                evaluations=optimum.evaluations + further.evaluations,
                steepness=further.steepness,
            )
            start, gain = (optimum.values, gain) if stepped is None else (stepped, np.inf)
        return replace(optimum, steepness=0 * optimum.steepness)  # No need to finish it again.

    def other_peaks(self, values: np.ndarray, points: int) -> list[np.ndarray]:
        """Further peaks along each parameter's plausible range from `values`, the highest first."""
        centre, peaks = self.scale.coordinates(values), []
        for index, own in enumerate(centre):
            places = np.union1d(np.linspace(0, 1, points), own)
            line = [self.scale.moved(centre, index, place) for place in places]
            heights = np.array([-np.inf, *map(self.log_likelihood, line), -np.inf])
            tops = (heights[1:-1] > np.maximum(heights[:-2], heights[2:])) & (places != own)
            peaks += [(heights[top + 1], line[top]) for top in np.flatnonzero(tops)]
        return [peak for _, peak in sorted(peaks, key=lambda peak: -peak[0])]

    def _box(
        self, start: np.ndarray, hold: Sequence[int]
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """A climb's first, lowest and highest coordinates."""
        first = self.scale.coordinates(start)
        if not (held := [*hold, *self.unidentified]):
            return first, self.scale.lower, self.scale.upper
        lower, upper = self.scale.lower.copy(), self.scale.upper.copy()
        first[self.unidentified] = lower[self.unidentified]
        lower[held] = upper[held] = first[held]
        return first, lower, upper

    def _slope(self, coordinates: np.ndarray) -> tuple[float, np.ndarray]:
        """The log-likelihood and its gradient in coordinates, for a model that has a gradient."""
        loss, slope = cast(tuple[float, np.ndarray], self._loss(coordinates))
        return -loss * self._unit if loss < IMPOSSIBLE else -np.inf, -slope * self._unit

    def _climb_by_newton(
        self,
        scoring: Scoring,
        box: tuple[np.ndarray, np.ndarray, np.ndarray],
        to_beat: float = -math.inf,
        nearby: bool = False,
    ) -> Optimum:
        model, (first, lower, upper) = self.model, box
        top = newton.ascend(
            scoring,
            *box,
            tolerance=max(model.tolerance or newton.TOLERANCE, NEARBY_TOLERANCE * nearby),
            axes=self.scale.axes,
            damping=newton.FIRST_DAMPING if nearby else model.first_damping,
            to_beat=to_beat,
            hopeless_share=model.hopeless_share,
        )
        # A narrow peak is steep even where no step could gain, so only a failed climb has stalled.
        steepness = np.zeros(len(first))
        if not top.converged:
            room = np.where(top.gradient > 0, upper - top.place, top.place - lower)
            steepness = np.abs(top.gradient) * (room > BOUND_TOLERANCE)
        values = self.scale.values(top.place)
        return Optimum(values, top.height, top.converged, top.evaluations, steepness)

    def _step_up(self, optimum: Optimum, indices: Sequence[int]) -> np.ndarray | None:
        """The values after a short step in one of these parameters, if any such step gains."""
        centre, steps = self.scale.coordinates(optimum.values), (SHORT_STEP, -SHORT_STEP)
        around = [self.scale.moved(centre, i, centre[i] + step) for i in indices for step in steps]
        best = max(around, key=self.log_likelihood)
        return best if self.log_likelihood(best) > optimum.log_likelihood + SAME_OPTIMUM else None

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
