"""The optimal observer, and a baseline that samples for a fixed time after the decision."""

import numpy as np

from conflab.models.base import Parameter
from conflab.models.stopping import densities
from conflab.models.stopping.boundaries import confidence_boundary
from conflab.models.stopping.densities import SHARES, START
from conflab.models.stopping.observer import Decision, Observer, Pair, Setup
from conflab.models.stopping.simulator import sample_until_stop


class Optimal(Observer):
    second = Parameter("confidence_cost", (0.001, 5), (0.04, 0.08), log_scale=True)
    start_choices = ((0.1, 0.03, 0.5), (3, 0.03, 0.35), (0.5, 0.005, 0.35))

    def endings(self, setup: Setup, decision: Decision, rt: np.ndarray) -> Pair:
        return densities.second_stage(self.lookups, *decision, setup["confidence_cost"], rt)

    def delay_density(self, setup: Setup, rt: np.ndarray) -> np.ndarray:
        below = _delay_below(setup, (1 - SHARES[:-1, None]) * rt)
        below[:-1] -= below[1:]
        return np.tile(below / (np.diff(SHARES)[:, None] * rt), (2, 1))

    def sample_on(self, setup: Setup, decision: Decision, rng: np.random.Generator) -> Pair:
        boundary, cost = confidence_boundary(START), setup["confidence_cost"]
        return sample_until_stop(boundary, cost, decision.age, decision.y, decision.drift, rng)

    def second_start(self, age: float, u: float, rt: np.ndarray, share: float) -> float:
        time = share * np.mean(rt)
        height = np.sqrt((u**2 * age + time) / (age + time))
        return float(confidence_boundary(START).time_of(height)) / (age + time)


class FixedTime(Observer):
    second = Parameter("sampling_time", (0, 3), (0.02, 0.2))
    timing = (*Observer.timing, second.name)
    start_choices = ((0.1, 0.03, 0.2), (0.7, 0.03, 0.2), (3, 0.03, 0.35), (0.5, 0.005, 0.3))
    # The trapezoid rule for the normal evidence of the second stage.
    NODES = np.linspace(-4, 4, 17)[:, None]
    WEIGHTS = np.exp(-(NODES**2) / 2) / np.exp(-(NODES**2) / 2).sum()

    def endings(self, setup: Setup, decision: Decision, rt: np.ndarray) -> Pair:
        time, (drift, prior_time, age, _) = setup["sampling_time"], decision
        ratio = densities.drift_ratio(drift, prior_time, age, decision.y)
        scale = 1 / np.sqrt(age + time)
        end = (decision.y + drift * time) * scale + self.NODES * (np.sqrt(time) * scale)
        return self.WEIGHTS * ratio, end

    def delay_density(self, setup: Setup, rt: np.ndarray) -> np.ndarray:
        delay = np.maximum(rt[None] - setup["sampling_time"], 1e-9)
        below, spread = _delay_below(setup, delay), setup["rating_delay_spread"]
        return (rt > setup["sampling_time"]) * below * (1 - below) / (spread * delay)

    def sample_on(self, setup: Setup, decision: Decision, rng: np.random.Generator) -> Pair:
        time = setup["sampling_time"]
        return decision.age + time, rng.normal(decision.y + decision.drift * time, np.sqrt(time))

    def second_start(self, age: float, u: float, rt: np.ndarray, share: float) -> float:
        return 0.9 * float(np.quantile(rt, share**3))


def _delay_below(setup: Setup, seconds: np.ndarray) -> np.ndarray:
    """The log-logistic distribution function of the rating's delay."""
    return 1 / (1 + np.exp(np.log(setup["rating_delay"] / seconds) / setup["rating_delay_spread"]))
