"""What a study's trials can be, and one participant's trials as counts.

The models take these columns: `stimulus` and `response` (0 or 1), `rating` (from 1), `level` (from
0, hardest first) if there are levels, `strength` if one scales the sensitivity, and `condition`
(an index into `Design.conditions`) if a parameter varies. A stratum is a level in a condition.
"""

from dataclasses import dataclass

import numpy as np

from conflab.models.base import Trials
from conflab.models.conditions import Factorial


@dataclass(frozen=True)
class Design(Factorial):
    ratings: int
    level_count: int = 1
    # Whether each trial's `strength`, of about 1, multiplies the sensitivity.
    scaled: bool = False
    # Whether both responses have their boundaries at the same distances from the criterion.
    symmetric: bool = False
    # The share of trials with a random response and rating, or True to fit it.
    lapse: float | bool = 0.0
    # Added to every count. The values of a strength share what one level would get.
    padding: float = 0.0

    @property
    def strata(self) -> int:
        return len(self.conditions) * self.level_count

    @property
    def graded(self) -> bool:
        """Whether trials of different sensitivity are rated by the same boundaries."""
        own = set(self.vary.get("sensitivity", ())) - set(self.vary.get("boundaries", ()))
        return self.level_count > 1 or self.scaled or bool(own)

    def stratum(self, trials: Trials) -> np.ndarray:
        level = trials["level"] if self.level_count > 1 else np.zeros_like(trials["stimulus"])
        return level + self.level_count * trials["condition"] if self.factors else level

    def strength(self, trials: Trials) -> np.ndarray:
        return trials["strength"] if self.scaled else np.ones(len(trials["stimulus"]))

    def count(self, trials: Trials) -> "Counts":
        kind = self.stratum(trials) * 2 + trials["stimulus"]
        if self.scaled:
            values, rank = np.unique(trials["strength"], return_inverse=True)
            kinds, row = np.unique(kind * len(values) + rank, return_inverse=True)
            kinds, strength = kinds // len(values), values[kinds % len(values)]
        else:
            shown = np.bincount(kind) > 0
            kinds, row = np.flatnonzero(shown), (shown.cumsum() - 1)[kind]
            strength = np.ones(len(kinds))
        cell = (row * 2 + trials["response"]) * self.ratings + trials["rating"] - 1
        table = np.bincount(cell, minlength=len(kinds) * 2 * self.ratings)
        return Counts(kinds // 2, kinds % 2, strength, table.reshape(-1, 2, self.ratings))


@dataclass(frozen=True)
class Counts:
    """A row for each kind of trial that was shown. `table` is (rows, response, rating)."""

    stratum: np.ndarray
    stimulus: np.ndarray
    strength: np.ndarray
    table: np.ndarray

    def padded(self, padding: float) -> np.ndarray:
        kind = self.stratum * 2 + self.stimulus
        return self.table + padding / np.bincount(kind)[kind, None, None]
