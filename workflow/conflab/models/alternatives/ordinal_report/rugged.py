"""Starts for the observers without readout noise, whose likelihood has many peaks.

Confidence in a middle category has a greatest value, at which it piles up, and an odd response can
be explained either by a criterion or by a lapse. So a climb from a rough guess often ends far below
the best peak. But the observers' table holds every level, and all can be tried at little cost.
"""

from itertools import compress
from typing import NamedTuple

import numpy as np

from conflab.models.alternatives.ordinal_report.model import LAPSE, OrdinalModel
from conflab.models.alternatives.ordinal_report.noiseless import LOG_SIGMA, Noiseless
from conflab.models.base import Trials
from conflab.models.splines import along

# With only the table's own sigmas, half as many, 4% of Li & Ma's fits end on a lower peak.
LOG_SIGMAS = np.linspace(LOG_SIGMA.low, LOG_SIGMA.high, 2 * LOG_SIGMA.size - 1)
LAPSES = np.geomspace(*LAPSE.bounds, 24, dtype=np.float32)
FIRST_LAPSES = (1e-4, 0.4)
SWEEPS = 2
# Some peaks are narrower than that grid. A finer one has these log sigmas about its best.
NEARBY = np.linspace(-0.14, 0.14, 9)
# A point is a start if its log-likelihood is this close to the best on the first grid or the finer.
WITHIN, WITHIN_FINER = 12, 3
SHORTEST_STEP = 0.003  # in raw confidence


class RuggedModel(OrdinalModel):
    source: Noiseless

    def starts(self, trials: Trials) -> list[np.ndarray]:
        if self.ratings == 1:  # Choices alone have no criteria, and one peak.
            return super().starts(trials)
        stimuli, axis, sd = self.task.stimuli(trials), self.source.axis, self.source.cloud_sd
        choices, ratings = self._observed(trials, stimuli)
        tails = self.source.tails(stimuli, choices).astype(np.float32)
        responses = ratings, self.ratings, self._guess(stimuli, choices)
        bounds = self.parameters[0].bounds

        grid = _Grid(
            _at_sigmas(tails, LOG_SIGMAS), np.searchsorted(axis.levels, bounds), *responses
        )
        points = [
            point for lapse in FIRST_LAPSES for point in grid.ascend(grid.matched(lapse), lapse)
        ]
        starts = _highest(points, WITHIN, axis.levels, sd * np.exp(LOG_SIGMAS))

        *criteria, sigma, lapse = starts[0]
        nearby, (finer, to_finer) = np.log(sigma / sd) + NEARBY, axis.halved
        tails = along(to_finer, _at_sigmas(tails, nearby), axis=1)
        grid = _Grid(tails, np.searchsorted(finer.levels, bounds), *responses)
        first = np.tile(np.searchsorted(finer.levels, criteria), (len(NEARBY), 1))
        points = grid.neighbours(grid.ascend(first, lapse))
        return _highest(points, WITHIN_FINER, finer.levels, sd * np.exp(nearby)) + starts


class _Point(NamedTuple):
    """A log-likelihood, and the indices of the criteria, sigma and the lapse that have it."""

    height: float
    criteria: tuple[int, ...]
    sigma: int
    lapse: int


def _at_sigmas(tails: np.ndarray, log_sigmas: np.ndarray) -> np.ndarray:
    return along(LOG_SIGMA.basis(log_sigmas) @ LOG_SIGMA.coefficients, tails, axis=0)


def _highest(
    points: list[_Point], within: float, levels: np.ndarray, sigmas: np.ndarray
) -> list[np.ndarray]:
    """The values at the high points that are next to no higher one. The best comes first."""
    least = max(points).height - within
    points = sorted((point for point in points if point.height > least), reverse=True)
    # Levels crowd towards the knots, and there several count as one step.
    steps = np.minimum(np.diff(levels[1:], prepend=levels[1]) / SHORTEST_STEP, 1).cumsum()
    places = np.array([(*steps[np.array(at, int) - 1], sigma) for _, at, sigma, _ in points])
    beside_higher = np.tril((np.abs(places[:, None] - places) < 1.5).all(axis=2), -1).any(axis=1)
    return [
        np.array([*levels.take(criteria), sigmas[sigma], LAPSES[lapse]])
        for _, criteria, sigma, lapse in compress(points, ~beside_higher)
    ]


class _Grid:
    """The likelihood at each sigma, lapse and level, searched at all sigmas at once.

    `edges` is (sigma, ratings + 1): the indices of the levels below, between and above the ratings.
    """

    def __init__(
        self,
        tails: np.ndarray,
        allowed: np.ndarray,
        ratings: np.ndarray,
        count: int,
        guess: np.ndarray,
    ) -> None:
        """`tails` is P(choice, confidence > level), shaped (sigma, level, trials).

        Criteria take the levels from the first index of `allowed` up to, but not at, the second.
        """
        self.first, self.last = allowed - [0, 1]
        tails = np.pad(tails, ((0, 0), (0, 1), (0, 0)))  # Nothing is above the last edge.
        self.tails = [tails.compress(ratings == rating, axis=2) for rating in range(count)]
        self.guess = [guess[ratings == rating].astype(np.float32) for rating in range(count)]
        self.sigmas, self.levels = np.arange(len(tails)), np.arange(tails.shape[1])
        self.totals, self.above = tails.sum(axis=2), (ratings >= np.c_[1:count]).mean(axis=1)

    def ascend(self, first_criteria: np.ndarray, first_lapse: float) -> list[_Point]:
        """Each sigma's point, after each parameter in turn has taken its best value."""
        edges, lapses = self._edges(first_criteria), np.array([first_lapse], np.float32)
        for _ in range(SWEEPS):
            for edge in range(1, len(self.tails)):
                edges[:, edge] = self._by_level(edges, edge, lapses).argmax(axis=1)
            heights = self._by_lapse(edges)
            lapses = LAPSES[heights.argmax(axis=1)]
        criteria = map(tuple, edges[:, 1:-1].tolist())
        tops = heights.max(axis=1), criteria, range(len(edges)), heights.argmax(axis=1)
        return list(map(_Point, *tops))

    def neighbours(self, points: list[_Point]) -> list[_Point]:
        """Those points, and every other peak along one criterion from them."""
        found, lapses = list(points), LAPSES[[point.lapse for point in points]]
        edges = self._edges(np.array([point.criteria for point in points], int))
        for edge in range(1, len(self.tails)):
            lines = self._by_level(edges, edge, lapses)
            tops = lines[:, 1:-1] > np.maximum(lines[:, :-2], lines[:, 2:])
            for sigma, level in np.argwhere(np.pad(tops, ((0, 0), (1, 1)))).tolist():
                height, at, _, lapse = points[sigma]
                height += lines[sigma, level] - lines[sigma, edges[sigma, edge]]
                found.append(_Point(height, (*at[: edge - 1], level, *at[edge:]), sigma, lapse))
        return found

    def matched(self, lapse: float) -> np.ndarray:
        """The criteria that, with these lapses, give the ratings their observed frequencies."""
        by_lapses = lapse * (1 - np.arange(1, len(self.tails)) / len(self.tails))
        shares = (self.above - by_lapses) / (1 - lapse)
        return (self.totals[..., None] > shares * self.totals[:, :1, None]).sum(axis=1)

    def _edges(self, criteria: np.ndarray) -> np.ndarray:
        inner = np.sort(criteria.clip(self.first, self.last))
        return np.pad(inner, ((0, 0), (1, 1)), constant_values=(0, self.levels[-1]))

    def _by_level(self, edges: np.ndarray, edge: int, lapses: np.ndarray) -> np.ndarray:
        """The log-likelihood but for a constant, as one edge moves between its neighbours."""
        lowest = np.maximum(edges[:, [edge - 1]], self.first)
        highest = np.minimum(edges[:, [edge + 1]], self.last)
        tried, heights = slice(lowest.min(), highest.max() + 1), np.zeros(self.totals.shape)
        under = self._at(edge - 1, edges[:, edge - 1]) - self.tails[edge - 1][:, tried]
        over = self.tails[edge][:, tried] - self._at(edge, edges[:, edge + 1])
        for p, guess in ((under, self.guess[edge - 1]), (over, self.guess[edge])):
            np.maximum(p, 0, out=p)  # A spline can dip below zero.
            p += (lapses / (1 - lapses))[:, None, None] * guess
            heights[:, tried] += np.log(p, out=p).sum(axis=2)
        return np.where((lowest <= self.levels) & (self.levels <= highest), heights, -np.inf)

    def _by_lapse(self, edges: np.ndarray) -> np.ndarray:
        """The log-likelihood: (sigma, lapse)."""
        each = range(len(self.tails))
        p = np.dstack([self._at(r, edges[:, r]) - self._at(r, edges[:, r + 1]) for r in each])
        p = np.maximum(p, 0)
        return np.log(p + LAPSES[:, None] * (np.concatenate(self.guess) - p)).sum(axis=2)

    def _at(self, rating: int, levels: np.ndarray) -> np.ndarray:
        """The tails of one rating's trials at each sigma's own level: (sigma, 1, trials)."""
        return self.tails[rating][self.sigmas, levels, None]
