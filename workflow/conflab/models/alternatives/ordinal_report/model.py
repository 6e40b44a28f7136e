"""The ordinal report: criteria cut raw confidence into ratings, and a lapse is a uniform guess."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from conflab.models.alternatives.choices import (
    CHOICES,
    guess_probabilities,
    observed_choices,
    with_lapses,
)
from conflab.models.alternatives.ordinal_report.source import Source
from conflab.models.alternatives.task import Task
from conflab.models.base import (
    CannotFit,
    ModelWithInformation,
    Parameter,
    Scoring,
    Trials,
)

Responses = Literal["joint", "confidence", "choice"]
LAPSE = Parameter("lapse", (1e-5, 0.5), (0.001, 0.1), log_scale=True)
NOISES = ("sensory_noise", "precision")
# Criteria stay this share of the range inside its ends.
MARGIN = 2e-4


class OrdinalModel(ModelWithInformation):
    """Trials have the task's columns, `choice` from 1 to 3, and `confidence` from 1 to `ratings`.

    `responses` says which of the two the likelihood is of.
    """

    # Most starts lead to the same peak or to a much lower one, and need not be climbed to the end.
    tolerance, hopeless_share = 1e-6, 0.003

    def __init__(self, task: Task, source: Source, ratings: int, responses: Responses) -> None:
        self.task, self.source, self.responses = task, source, responses
        self.ratings = 1 if responses == "choice" else ratings
        low, high = source.knots[[0, -1]]
        inside = low + MARGIN * (high - low), high - MARGIN * (high - low)
        criteria = [Parameter(f"criterion{j}", inside, (low, high)) for j in range(1, self.ratings)]
        self.parameters = (*criteria, *source.noises, LAPSE)
        self._free_noises = [NOISES.index(noise.name) for noise in source.noises]

    def scoring(self, trials: Trials) -> Scoring:
        stimuli = self.task.stimuli(trials)
        choices, ratings = self._observed(trials, stimuli)
        guess = self._guess(stimuli, choices)
        probabilities, count = self.source.bind(stimuli, choices, ratings), self.ratings - 1
        # For each sorted criterion, the trials whose rating is just above it and just below.
        over, under = (1.0 * (ratings == np.c_[np.arange(count) + side]) for side in (1, 0))
        noise_rows = [1 + index for index in self._free_noises]

        def evaluate(values: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
            criteria, sigma, alpha, lapse = self._unpack(values)
            rows = probabilities(sigma, alpha, criteria)
            p = np.maximum(rows[0], 0)  # A spline can dip below zero.
            likelihood = (1 - lapse) * p + lapse * guess
            rows *= (p > 0) * (1 - lapse) / likelihood
            scores = np.empty((len(values), len(p)))
            scores[values[:count].argsort()] = over * rows[3] + under * rows[4]
            scores[count:-1] = rows.take(noise_rows, axis=0)
            scores[-1] = (guess - p) / likelihood
            gradient, information = scores.sum(axis=1), scores.dot(scores.T)
            if sigma > 0 and gradient[count] < 0:
                # The likelihood depends on sigma², so it is flat at 0 even if that is no peak.
                # This much more curvature makes a climb approach 0 by steps, and not jump there.
                information[count, count] -= 1.5 * gradient[count] / sigma
            return np.log(likelihood).sum(), gradient, information

        return evaluate

    def probabilities(self, values: np.ndarray, trials: Trials) -> np.ndarray:
        """P(choice, rating) on each trial: (trials, choices, ratings)."""
        criteria, sigma, alpha, lapse = self._unpack(values)
        stimuli = self.task.stimuli(trials)
        trial, choice, rating = np.indices((len(stimuli), CHOICES, self.ratings)).reshape(3, -1)
        p = self.source.bind(stimuli[trial], choice, rating)(sigma, alpha, criteria)[0]
        p = np.maximum(p, 0).reshape(len(stimuli), CHOICES, self.ratings)
        guess = guess_probabilities(stimuli[:, 0])[..., None] / self.ratings
        return (1 - lapse) * p + lapse * guess

    def simulate(self, values: np.ndarray, trials: Trials, rng: np.random.Generator) -> Trials:
        criteria, sigma, alpha, lapse = self._unpack(values)
        stimuli = self.task.stimuli(trials)
        choices, raw = self.source.draw(stimuli, sigma, alpha, rng)
        ratings = 1 + np.searchsorted(criteria, raw)
        choices, lapses = with_lapses(choices, stimuli[:, 0], lapse, rng)
        ratings[lapses] = 1 + rng.integers(self.ratings, size=lapses.sum())
        return {"choice": choices} | ({"confidence": ratings} if len(criteria) else {})

    def starts(self, trials: Trials) -> list[np.ndarray]:
        """Criteria that give the ratings their observed frequencies, with either noise the larger.

        Confidence can also pile up at a knot, as entropy does at a tie between two. Each criterion
        just above that pile is then a basin of its own. It is started at the precision that puts
        that criterion nearest the knot.
        """
        stimuli = self.task.stimuli(trials)
        ratings, rng = self._observed(trials, stimuli)[1], np.random.default_rng(0)
        below = np.cumsum(np.bincount(ratings, minlength=self.ratings) + 0.5)
        count, gap = self.ratings - 1, 0.02 * np.ptp(self.source.knots)

        def matched(noises: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            values = np.r_[np.zeros(count), noises, 0.02]
            _, raw = self.source.draw(np.tile(stimuli, (3, 1)), *self._unpack(values)[1:3], rng)
            criteria = np.quantile(raw, below[:-1] / below[-1])
            values[:count] = _apart(criteria, gap / 4, self.parameters[0].bounds[1])
            return values, raw

        low, high = np.array([noise.plausible for noise in self.source.noises]).T
        (precise, _), (noisy, raw) = matched(high), matched(low)
        starts = [precise, noisy]
        for knot in self.source.knots[1:-1]:
            under, over = np.histogram(raw, knot + gap * np.array([-1, 0, 1]))[0]
            if over <= 1.5 * under:
                continue
            factors = np.where(np.array(self._free_noises) == 1, np.c_[[0.4, 1, 2.5]], 1)
            options = [matched(noises)[0] for noises in np.unique(low * factors, axis=0)]
            for j in range(count):
                start = min(options, key=lambda values: abs(values[j] - knot)).copy()
                ladder = knot + gap / 2 + 5 * gap * (np.arange(count) - j)
                start[:j] = np.minimum(start[:j], ladder[:j])
                start[j:count] = np.r_[ladder[j], np.maximum(start[j + 1 : count], ladder[j + 1 :])]
                starts.append(start)
        return starts

    def borrow(self, own: np.ndarray, other: Mapping[str, float]) -> np.ndarray:
        """Another rule's criteria are on another scale."""
        return super().borrow(
            own, {name: other[name] for name in (*NOISES, "lapse") if name in other}
        )

    def canonical(self, values: np.ndarray) -> np.ndarray:
        return np.r_[np.sort(values[: self.ratings - 1]), values[self.ratings - 1 :]]

    def _guess(self, stimuli: np.ndarray, choices: np.ndarray | None) -> np.ndarray:
        """The chance that a lapse gives each trial's response."""
        if choices is None:
            return np.full(len(stimuli), 1 / self.ratings)
        return guess_probabilities(stimuli[:, 0])[np.arange(len(choices)), choices] / self.ratings

    def _unpack(self, values: np.ndarray) -> tuple[np.ndarray, float, float, float]:
        """The sorted criteria, sigma, alpha and the lapse. A noise that is not free is absent."""
        noises = np.array([0, np.inf])
        noises[self._free_noises] = values[self.ratings - 1 : -1]
        return np.sort(values[: self.ratings - 1]), noises[0], noises[1], values[-1]

    def _observed(
        self, trials: Trials, stimuli: np.ndarray
    ) -> tuple[np.ndarray | None, np.ndarray]:
        if not np.isfinite(stimuli).all():
            raise CannotFit("a stimulus is missing")
        choices = observed_choices(trials, stimuli[:, 0])
        ratings = np.ones(len(choices)) if self.responses == "choice" else trials["confidence"]
        if not np.isin(ratings, 1 + np.arange(self.ratings)).all():
            raise CannotFit(f"a rating is missing or not a whole number from 1 to {self.ratings}")
        return None if self.responses == "confidence" else choices, ratings.astype(int) - 1


def _apart(criteria: np.ndarray, spacing: float, highest: float) -> np.ndarray:
    """The criteria, lowered where needed to leave room for every rating."""
    room = spacing * np.arange(len(criteria), 0, -1)
    return np.minimum.accumulate((np.minimum(criteria + room, highest))[::-1])[::-1] - room
