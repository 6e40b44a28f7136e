"""Starting values that already give about the right accuracy, bias and use of the ratings."""

import numpy as np
from scipy.special import ndtri

from conflab.models.two_choice import formulas as f
from conflab.models.two_choice.design import Counts
from conflab.models.two_choice.layout import Layout
from conflab.models.two_choice.observer import perceive

# The same few trials are imagined for every start, so that a start is not random.
_IMAGINED = 256
_NOISE = np.random.default_rng(0).normal(size=(2, _IMAGINED))
_SHARES = (np.arange(_IMAGINED) + 0.5) / _IMAGINED
# No step starts at 0, where a rating that was given would be impossible.
SMALLEST_STEP = 0.05
# A fitted lapse explains either a few slips or much of the noise.
LAPSES = (0.02, 0.3)


class Starts:
    def __init__(self, layout: Layout) -> None:
        self.layout, extras = layout, layout.definition.extras
        self.groups = groups = np.array([term.group for term in layout.terms])
        self.extras = np.zeros((len(extras[0].starts) if extras else 1, len(groups)))
        for extra in extras:
            self.extras[:, groups == extra.parameter.name] = np.array(extra.starts)[:, None]
        if layout.design.lapse is True:
            self.extras = np.vstack([np.where(groups == "lapse", x, self.extras) for x in LAPSES])

    def __call__(self, counts: Counts) -> list[np.ndarray]:
        starts = self.extras.copy()
        steps, criterion = self._choice(counts)
        self._set(starts, "sensitivity", steps)
        self._set(starts, "criterion", np.array([criterion]))
        for start in starts:
            self._set(start, "boundaries", self._boundaries(start, counts))
        return list(starts)

    def _set(self, starts: np.ndarray, group: str, values: np.ndarray) -> None:
        """Every condition starts alike."""
        own = self.groups == group
        starts[..., own] = values.repeat(own.sum() // len(values))

    def _choice(self, counts: Counts) -> tuple[np.ndarray, float]:
        """The steps of d′ from level to level, and the criterion."""
        levels, choices = self.layout.design.level_count, counts.table.sum(axis=-1)
        kind, shown = counts.stratum % levels * 2 + counts.stimulus, choices.sum(axis=1)
        second, total = (np.bincount(kind, each, 2 * levels) for each in (choices[:, 1], shown))
        z = ndtri((second + 0.5) / (total + 1)).reshape(levels, 2)
        strength = max(shown @ counts.strength / shown.sum(), 0.01)
        d_prime = np.maximum.accumulate(np.maximum(z[:, 1] - z[:, 0], 0.3)) / strength
        d_prime[1:] -= d_prime[:-1].copy()
        return d_prime, -z.mean()

    def _boundaries(self, start: np.ndarray, counts: Counts) -> np.ndarray:
        """Those that cut the imagined trials' support into the shares that each rating has."""
        layout, shown = self.layout, counts.table.sum(axis=(1, 2)).cumsum()
        row = shown.searchsorted(_SHARES * shown[-1])
        own, formula = layout.quantities(start)[counts.stratum[row]].T, layout.definition.formula
        response, support = perceive(
            formula, own, counts.stimulus[row], counts.strength[row], _NOISE
        )
        used = counts.table.sum(axis=0)
        sides = [(used[side], support[response == side]) for side in (0, 1)]
        steps = []
        for ratings, felt in [(used.sum(axis=0), support)] if layout.design.symmetric else sides:
            felt, below = np.sort(felt if len(felt) else support), (ratings + 0.5).cumsum()
            cuts = felt[(below[:-1] / below[-1] * len(felt)).astype(int)]
            if (
                formula == f.LOG_ODDS
            ):  # Or high ratings at the hardest level are all but impossible.
                cuts = cuts / 3
            first = cuts[0] if layout.definition.can_contradict else max(cuts[0], SMALLEST_STEP)
            steps += [first, *np.maximum(cuts[1:] - cuts[:-1], SMALLEST_STEP)]
        return np.array(steps)
