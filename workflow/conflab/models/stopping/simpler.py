"""The two simpler versions that the slides name but do not work out. The derivations are ours."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq, minimize_scalar
from scipy.special import erf, expit, owens_t

from conflab.models.stopping.problem import Problem


@dataclass(frozen=True)
class Wald:
    """θ is ±`size`. Both boundaries are constant in log odds, whatever the prior odds.

    With v² = size² / (2α²), log odds take A tanh(A/2) / (2v²) on average to get from 0 to ±A.
    """

    decision_cost: float
    confidence_cost: float
    noise: float
    size: float

    @property
    def signal(self) -> float:
        """v²."""
        return self.size**2 / (2 * self.noise**2)

    @property
    def decision_threshold(self) -> float:
        """Solves sinh A + A = size v² / c."""
        target = self.size * self.signal / self.decision_cost
        return brentq(lambda a: np.sinh(a) + a - target, 0, np.arcsinh(target) + 1)

    @property
    def confidence_threshold(self) -> float:
        """Solves (sinh A + A) / tanh(A/2) = v² / c̄. The left side rises from 4."""
        target, tiny = self.signal / self.confidence_cost, 1e-7

        def excess(a: float) -> float:
            return (np.sinh(a) + a) / np.tanh(a / 2) - target

        return 0.0 if excess(tiny) >= 0 else brentq(excess, tiny, np.arcsinh(target) + 1)

    def outcomes(self, prior_log_odds: float = 0.0) -> dict[str, float]:
        """Accuracy and mean times. Either every decision has a second stage, or none has."""
        start = abs(prior_log_odds)
        decided = max(self.decision_threshold, start)
        rated = max(self.confidence_threshold, decided)
        reach = [a * np.tanh(a / 2) / (2 * self.signal) for a in (start, decided, rated)]
        return {
            "accuracy": expit(decided),
            "decision_time": reach[1] - reach[0],
            "confidence_time": reach[2] - reach[1],
            "brier_score": expit(rated) * expit(-rated),
        }


def gain_from_waiting(problem: Problem, wait: ArrayLike, t: float, mean: float) -> np.ndarray:
    """What a fixed wait adds to E|X|/2 − ct, from the posterior mean `mean` at time t."""
    age, wait = t + problem.prior_time, np.asarray(wait)
    spread = problem.noise * np.sqrt(2 * wait / (age * (age + wait)))
    z = mean / (np.sqrt(2) * spread)
    folded = spread * np.sqrt(2 / np.pi) * np.exp(-(z**2)) + mean * erf(z)
    return (folded - abs(mean)) / 2 - problem.decision_cost * wait


def brier_score(problem: Problem, t: ArrayLike) -> np.ndarray:
    """E[Φ(u)Φ(−u)] after sampling for a fixed time, by Owen's T function."""
    return 2 * owens_t(problem.start, 1 / np.sqrt(1 + 2 * np.divide(t, problem.prior_time)))


def deterministic(problem: Problem) -> dict[str, float]:
    """Accuracy and times when both times are chosen before any evidence is seen."""
    decided = _best_wait(
        lambda wait: gain_from_waiting(problem, wait, 0, problem.prior_mean),
        longest=problem.prior_scale / problem.decision_cost,
    )
    at_decision, cost = brier_score(problem, decided), problem.confidence_cost
    extra = _best_wait(
        lambda wait: at_decision - brier_score(problem, decided + wait) - cost * wait,
        longest=0.25 / cost,
    )
    # X and θ have the correlation √(t/s), and Owen's T gives the chance that their signs differ.
    slope = np.sqrt(problem.prior_time / decided) if decided else np.inf
    return {
        "accuracy": 1 - 2 * owens_t(problem.start, slope),
        "decision_time": decided,
        "confidence_time": extra,
        "brier_score": float(brier_score(problem, decided + extra)),
    }


def _best_wait(gain: Callable[[np.ndarray], np.ndarray], longest: float) -> float:
    """The wait with the largest gain, or 0. A grid comes first: the gain can dip, then rise."""
    waits = longest * np.geomspace(1e-12, 1, 1000)
    best = int(np.clip(gain(waits).argmax(), 1, len(waits) - 2))
    bounds, options = waits[[best - 1, best + 1]], {"xatol": 1e-9 * waits[best]}
    found = minimize_scalar(lambda wait: -gain(wait), bounds=bounds, options=options)
    return float(found.x) if found.fun < -1e-14 else 0.0
