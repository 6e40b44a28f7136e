"""One observer's costs, noise and prior, and the boundaries that follow from them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from conflab.errors import InputError
from conflab.models.stopping import boundaries
from conflab.models.stopping.boundaries import Boundary


@dataclass(frozen=True)
class Stage:
    """A boundary in real time. `age` is s = t + α²/σ0², and `rate` turns it into scaled time."""

    boundary: Boundary
    rate: float

    def height(self, age: ArrayLike) -> np.ndarray:
        return self.boundary(self.rate * np.asarray(age))


@dataclass(frozen=True)
class Problem:
    """θ ~ N(prior_mean, 2 prior_scale²) is seen through Z = θ t + noise √2 B."""

    decision_cost: float  # c
    confidence_cost: float  # c̄
    noise: float  # α
    prior_scale: float  # σ0
    prior_mean: float = 0.0  # X0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not np.isfinite(value) or (value <= 0 and name != "prior_mean"):
                kind = "finite" if name == "prior_mean" else "positive"
                raise InputError(f"The model's {name} is {value}. Give a {kind} number.")

    @property
    def prior_time(self) -> float:
        """The sampling time that the prior is worth."""
        return (self.noise / self.prior_scale) ** 2

    @property
    def start(self) -> float:
        """u before any evidence."""
        return self.prior_mean / (np.sqrt(2) * self.prior_scale)

    @property
    def confidence_deadline(self) -> float:
        """T_c of Lemma 1."""
        return max(boundaries.CLOSING / self.confidence_cost - self.prior_time, 0.0)

    @cached_property
    def decision(self) -> Stage:
        rate = (self.decision_cost / self.noise) ** (2 / 3)
        return Stage(boundaries.decision_boundary(self._solved_from(rate, "decision_cost")), rate)

    @cached_property
    def confidence(self) -> Stage:
        start = self._solved_from(self.confidence_cost, "confidence_cost")
        return Stage(boundaries.confidence_boundary(start), self.confidence_cost)

    def decision_boundary(self, t: ArrayLike) -> np.ndarray:
        return self.decision.height(np.add(t, self.prior_time))

    def confidence_boundary(self, t: ArrayLike) -> np.ndarray:
        return self.confidence.height(np.add(t, self.prior_time))

    def inner_boundary(self, t: ArrayLike) -> np.ndarray:
        """The edge of Lemma 4's region, in which confidence is certainly worth refining."""
        scaled = self.confidence_cost * np.add(t, self.prior_time)
        return np.sqrt(np.maximum(np.log(boundaries.CLOSING / scaled), 0))

    def posterior(self, t: ArrayLike, evidence: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """The mean and SD of θ, given Z at time t (Lemma 3)."""
        age = np.add(t, self.prior_time)
        mean = np.add(evidence, self.prior_time * self.prior_mean) / age
        return mean, self.noise * np.sqrt(2 / age)

    def evidence(self, t: ArrayLike, u: ArrayLike) -> np.ndarray:
        """The Z that gives u at time t."""
        scale = self.noise * np.sqrt(2 * np.add(t, self.prior_time))
        return np.multiply(u, scale) - self.prior_time * self.prior_mean

    def _solved_from(self, rate: float, cost: str) -> float:
        for start in (boundaries.USUAL_START, boundaries.EARLIEST_START):
            if rate * self.prior_time >= start:
                return start
        raise InputError(
            f"The model's {cost} is too small for its noise and prior: scaled time starts at "
            f"{rate * self.prior_time:.1e}, and the limit is {start:.0e}. Raise the cost."
        )
