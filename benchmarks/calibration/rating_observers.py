"""People who choose between two stimuli and rate their confidence, with a known M-ratio."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

SCALE = [1, 4]
CRITERIA = np.array([0.5, 1.0, 1.6])
# Between people: the SDs of log d′, the criterion, the M-ratio, and the log of the rating criteria.
ABILITY, BIAS, EFFICIENCY, CAUTION = 0.2, 0.15, 0.15, 0.2


@dataclass(frozen=True)
class Observers:
    """Every level of `level` and every `group` has the same mean M-ratio."""

    m_ratio: float
    people: tuple[int, ...]
    d_primes: tuple[float, ...]
    # Each person's trials at a level are drawn from this range.
    trials: tuple[int, int]
    # People see that a level is easy, and lower their log rating criteria by this per unit of d′.
    ease: float = 0.25

    def __str__(self) -> str:
        return (
            f"M-ratio {self.m_ratio:g}, {' + '.join(map(str, self.people))} people, "
            f"d′ {', '.join(f'{d:g}' for d in self.d_primes)}, "
            f"{self.trials[0]} to {self.trials[1]} trials a level"
            + ", ratings follow the level"
            * (self.ease > Observers.ease)
        )

    def draw(self, rng: np.random.Generator, sets: int = 1) -> pd.DataFrame:
        """The trials of several data sets, which `set` numbers. No participant is in two."""
        size, levels = sum(self.people), len(self.d_primes)
        counts = rng.integers(*self.trials, sets * size * levels, endpoint=True)
        person, level = np.divmod(np.repeat(np.arange(len(counts)), counts), levels)
        spreads = [[ABILITY], [BIAS], [EFFICIENCY], [CAUTION]]
        ability, bias, efficiency, caution = rng.normal(0, spreads, (4, sets * size))[:, person]
        usual, stimulus = np.array(self.d_primes)[level], np.arange(len(person)) % 2
        mean = (stimulus - 0.5) * usual * np.exp(ability) - bias
        response = 1 * (rng.normal(mean) > 0)
        # Maniscalco and Lau's model: the rated evidence is normal, and on the side of the response.
        rated_mean = (self.m_ratio + efficiency) * mean * (2 * response - 1)
        rated = rated_mean - ndtri(rng.random(len(person)) * ndtr(rated_mean))
        group = np.repeat(np.arange(len(self.people)), self.people)[person % size]
        labels = {"set": person // size, "participant": person, "group": group, "level": level}
        return pd.DataFrame(labels).assign(
            stimulus=stimulus,
            response=response,
            correct=1.0 * (stimulus == response),
            confidence=1.0
            + np.digitize(rated * np.exp(caution + self.ease * (usual - 1.3)), CRITERIA),
        )
