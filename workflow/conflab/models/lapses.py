"""Trials on which attention lapsed: the choice, the rating and the times are all random."""

from dataclasses import dataclass

import numpy as np

from conflab.models.base import Parameter, Trials, trial_count

# Their share of the trials, where it is fitted.
LAPSE = Parameter("lapse", (0, 0.5), (0, 0.1))


@dataclass(frozen=True)
class Lapses:
    ratings: int
    # A lapse's times are exponential with a mean of 1 s or, if long, have the density 1/(1 + t)²
    # and so a median of 1 s. Only that tail outlasts a model's own, however late a stray trial is.
    long: bool = False

    def density(self, *times: np.ndarray) -> np.ndarray:
        """Of one choice of two and one rating, with these times in seconds."""
        each = [(1 + time) ** -2.0 if self.long else np.exp(-time) for time in times]
        return np.prod(each, axis=0) / (2 * self.ratings)

    def mixed(
        self, rate: float | np.ndarray, attentive: Trials, rng: np.random.Generator
    ) -> dict[str, np.ndarray]:
        """`correct`, `confidence` and any times, with lapses in place of a share of them."""
        count = trial_count(attentive)
        random: dict[str, np.ndarray] = {
            "correct": rng.integers(2, size=count),
            "confidence": rng.integers(self.ratings, size=count) + 1,
        }
        for name in (name for name in attentive if name not in random):
            time = rng.exponential(size=count)
            random[name] = np.expm1(time) if self.long else time
        lapsed = rng.random(count) < rate
        return {name: np.where(lapsed, random[name], own) for name, own in attentive.items()}
