"""Two rules from strength to a rating, 1 (surest A) to K (surest B), in one block."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import ndtr

from conflab.strengths import LogLikelihoodRatio, Strengths, rating_chances

# The integral over criterion noise takes a node for each SD of the noise, within these limits.
NODES = (129, 20_001)


@dataclass(frozen=True, kw_only=True)
class Observer(ABC):
    strengths: Strengths
    # K − 1 rising values on the scale of `evidence`.
    criteria: np.ndarray
    # The SD of a normal shift that all criteria share on a trial.
    criterion_noise: float = 0.0

    @abstractmethod
    def evidence(self, strength: np.ndarray) -> np.ndarray:
        """What is compared with the criteria."""

    @abstractmethod
    def cumulative(self) -> np.ndarray:
        """P(rating ≤ k) for k = 1 to K − 1, shaped (stimuli, K − 1)."""

    def probabilities(self) -> np.ndarray:
        """P(rating = k), shaped (stimuli, K)."""
        return rating_chances(self.cumulative())

    def rate(self, strength: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        shifted = self.evidence(strength) + rng.normal(0, self.criterion_noise, len(strength))
        return 1 + np.searchsorted(self.criteria, shifted)

    def mean_rating(self, strength: np.ndarray) -> np.ndarray:
        return 1 + (1 - self._at_most(strength)).sum(axis=1)

    def _at_most(self, strength: np.ndarray) -> np.ndarray:
        """P(rating ≤ k | strength), shaped (strengths, K − 1)."""
        room = self.criteria - self.evidence(strength)[:, None]
        return ndtr(room / self.criterion_noise) if self.criterion_noise else 1.0 * (room >= 0)


@dataclass(frozen=True, kw_only=True)
class LikelihoodRatioObserver(Observer):
    """The optimal classifier: it rates ln L, given the block's stimuli and their priors."""

    priors: np.ndarray

    @cached_property
    def log_ratio(self) -> LogLikelihoodRatio:
        return LogLikelihoodRatio(self.strengths, self.priors)

    def evidence(self, strength: np.ndarray) -> np.ndarray:
        return self.log_ratio(strength)

    def cumulative(self) -> np.ndarray:
        if not self.criterion_noise:
            return self.log_ratio.cumulative(self.criteria)
        # Equal steps integrate a smooth function that vanishes at both ends almost exactly.
        coarse = self.strengths.grid()
        steepest = np.abs(self.log_ratio.slope(coarse)).max()
        nodes = np.clip(np.ptp(coarse) * steepest / self.criterion_noise, *NODES)
        grid = self.strengths.grid(int(nodes))
        weights = self.strengths.density(grid)
        return weights @ self._at_most(grid) / weights.sum(axis=1, keepdims=True)


@dataclass(frozen=True, kw_only=True)
class DistanceObserver(Observer):
    """It rates the strength's signed distance from a cutoff. Priors act only through the cutoff."""

    cutoff: float

    def evidence(self, strength: np.ndarray) -> np.ndarray:
        return strength - self.cutoff

    def cumulative(self) -> np.ndarray:
        blurred = np.hypot(self.strengths.sds, self.criterion_noise)
        return Strengths(self.strengths.means, blurred).cumulative(self.cutoff + self.criteria)


def ideal_observer(
    rule: str,
    strengths: Strengths,
    priors: np.ndarray,
    criteria: np.ndarray,
    criterion_noise: float = 0.0,
) -> Observer:
    """The observer of a rule, `likelihood_ratio` or `distance`, that best suits a block."""
    if rule == "distance":
        cutoff = LogLikelihoodRatio(strengths, priors).best_cutoff()
        return DistanceObserver(
            strengths=strengths, criteria=criteria, criterion_noise=criterion_noise, cutoff=cutoff
        )
    return LikelihoodRatioObserver(
        strengths=strengths, criteria=criteria, criterion_noise=criterion_noise, priors=priors
    )
