"""Simulated trials. Evidence is y = u √s, which has unit variance and drift θ / (α √2)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from conflab.models.stopping.boundaries import Boundary
from conflab.models.stopping.problem import Problem

# A step lasts this share of s, less where the boundary is below 1. Only its curvature within a
# step causes error, and this keeps that below 0.001 in u.
STEP = 0.04
# Fitted observers take longer steps, which change their mean times by less than 0.2%.
LONG_STEP = 0.1
# A boundary this narrow has closed.
CLOSED = 1e-6
# From some trials' indices and their s, to the |y| at which each of them stops.
Limit = Callable[[np.ndarray, np.ndarray], np.ndarray]


def sample_until_stop(
    boundary: Boundary,
    rate: ArrayLike,
    age: ArrayLike,
    evidence: ArrayLike,
    drift: np.ndarray,
    rng: np.random.Generator,
    step: float = STEP,
    path: list[tuple[np.ndarray, ...]] | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Each trial's s and y when it stops at an optimal boundary."""
    rates = np.full(drift.shape, rate, dtype=float)

    def limit_at(trials: np.ndarray, s: np.ndarray) -> np.ndarray:
        return boundary(rates[trials] * s) * np.sqrt(s)

    return sample_within(limit_at, age, evidence, drift, rng, step, path)


def sample_within(
    limit_at: Limit,
    age: ArrayLike,
    evidence: ArrayLike,
    drift: np.ndarray,
    rng: np.random.Generator,
    step: float = STEP,
    path: list[tuple[np.ndarray, ...]] | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Each trial's s and y when it stops. `path` collects the trials that moved, with s and y.

    The boundary is taken as straight within a step. A Brownian bridge then gives the chance of
    an unseen crossing, and the time of a crossing, exactly.
    """
    ages, ys = (np.full(drift.shape, value, dtype=float) for value in (age, evidence))
    limits = limit_at(np.arange(len(drift)), ages)
    going = np.flatnonzero(np.abs(ys) < limits)
    while len(going):
        s, y, limit = ages[going], ys[going], limits[going]
        dt = step * np.minimum(s, limit**2)
        new = y + drift[going] * dt + np.sqrt(dt) * rng.standard_normal(len(going))
        new_limit = limit_at(going, s + dt)
        # The side that it passed, even if it began near the other one; or else the nearer side.
        side = np.where(np.where(np.abs(new) >= new_limit, new, y + new) >= 0, 1, -1)
        before, after = limit - side * y, new_limit - side * new
        crossed = 2 * before * after / dt < rng.standard_exponential(len(going))
        before, after = before[crossed], np.abs(after[crossed])
        odds = rng.wald(before / np.maximum(after, 1e-6 * before), before**2 / dt[crossed])
        dt[crossed] *= odds / (1 + odds)
        s = s + dt
        new[crossed] = side[crossed] * limit_at(going[crossed], s[crossed])
        ages[going], ys[going], limits[going] = s, new, new_limit
        if path is not None:
            path.append((going, s, new))
        going = going[~crossed & (new_limit > CLOSED * np.sqrt(s))]
    return ages, ys


@dataclass(frozen=True)
class Simulated:
    theta: np.ndarray
    choice: np.ndarray  # ±1
    decision_time: np.ndarray
    confidence: np.ndarray
    confidence_time: np.ndarray

    @property
    def correct(self) -> np.ndarray:
        return self.choice * self.theta > 0


def simulate(
    problem: Problem,
    count: int,
    rng: np.random.Generator,
    step: float = STEP,
    path: list[tuple[np.ndarray, ...]] | None = None,
) -> Simulated:
    """Trials with θ drawn from the prior."""
    theta = rng.normal(problem.prior_mean, np.sqrt(2) * problem.prior_scale, count)
    drift, start = theta / (np.sqrt(2) * problem.noise), problem.prior_time
    first, second = problem.decision, problem.confidence
    decided, y = sample_until_stop(
        first.boundary, first.rate, start, problem.start * np.sqrt(start), drift, rng, step, path
    )
    choice = np.where(y >= 0, 1, -1)
    rated, y = sample_until_stop(second.boundary, second.rate, decided, y, drift, rng, step, path)
    confidence = ndtr(choice * y / np.sqrt(rated))
    return Simulated(theta, choice, decided - start, confidence, rated - decided)
