"""The optimal observer, and a baseline that samples for a fixed time after the decision."""

import numpy as np
from scipy.special import expit

from conflab.models.base import Parameter
from conflab.models.stopping import densities
from conflab.models.stopping.boundaries import confidence_boundary
from conflab.models.stopping.densities import SHARES, START
from conflab.models.stopping.observer import Observer, Setup
from conflab.models.stopping.simulator import sample_until_stop


class Optimal(Observer):
    second = Parameter("confidence_cost", (0.001, 5), (0.04, 0.08), log_scale=True)
    start_choices = ((0.1, 0.03, 0.5), (3, 0.03, 0.35), (0.5, 0.005, 0.35))

    def endings(
        self, setup: Setup, drift: np.ndarray, age: np.ndarray, u: np.ndarray, rt: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        cost, prior_time = setup["confidence_cost"], setup["prior_scale"] ** -2
        return densities.second_stage(self.tables, age, u, cost, drift, prior_time, rt)

    def delay_density(self, setup: Setup, rt: np.ndarray) -> np.ndarray:
        log_delay = np.log(1 - SHARES[:-1, None]) + np.log(rt / setup["rating_delay"])
        below = expit(log_delay / setup["rating_delay_spread"])
        density = -np.diff(below, axis=0, append=0) / np.outer(np.diff(SHARES), rt)
        return np.tile(density, (2, 1))

    def sample_on(
        self,
        setup: Setup,
        drift: np.ndarray,
        age: np.ndarray,
        y: np.ndarray,
        rng: np.random.Generator,
    ) -> tuple[np.ndarray, np.ndarray]:
        cost = setup["confidence_cost"]
        return sample_until_stop(confidence_boundary(START), cost, age, y, drift, rng)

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

    def endings(
        self, setup: Setup, drift: np.ndarray, age: np.ndarray, u: np.ndarray, rt: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        time, y = setup["sampling_time"], u * np.sqrt(age)
        ratio = densities.drift_ratio(drift, setup["prior_scale"] ** -2, age, y)
        end = (y + drift * time + np.sqrt(time) * self.NODES) / np.sqrt(age + time)
        return self.WEIGHTS * ratio, end

    def delay_density(self, setup: Setup, rt: np.ndarray) -> np.ndarray:
        delay, spread = np.maximum(rt - setup["sampling_time"], 1e-9), setup["rating_delay_spread"]
        below = expit(np.log(delay / setup["rating_delay"]) / spread)
        return (rt > setup["sampling_time"]) * below * (1 - below) / (spread * delay)

    def sample_on(
        self,
        setup: Setup,
        drift: np.ndarray,
        age: np.ndarray,
        y: np.ndarray,
        rng: np.random.Generator,
    ) -> tuple[np.ndarray, np.ndarray]:
        time = setup["sampling_time"]
        return age + time, rng.normal(y + drift * time, np.sqrt(time))

    def second_start(self, age: float, u: float, rt: np.ndarray, share: float) -> float:
        return 0.9 * float(np.quantile(rt, share**3))
