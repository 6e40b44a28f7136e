"""A fit's expected counts beside the observed ones, and whether chance explains the gap.

Most cells of an easy level expect far less than one trial, so χ² tables do not apply. The statistic
is compared with its values in tables drawn from the fit instead. Refitting each would be slow, so
every table, the observed one too, loses the part of its residuals that a refit would absorb.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import orth

from conflab.models.base import Trials
from conflab.models.two_choice.model import TwoChoiceModel

STRENGTH_BINS = 4
# Enough for a test at .05, whose level is exact with any number. The smallest p is .005.
DRAWS = 199
# Added to a cell's variance, so that one stray trial in a rare cell does not decide the test.
STEADYING = 1.0


@dataclass(frozen=True)
class Expectation:
    """A row for each stratum, bin of strength (from 0, weakest first) and stimulus."""

    stratum: np.ndarray
    strength_bin: np.ndarray
    stimulus: np.ndarray
    # Counts shaped (rows, response, rating), and the expected ones' slopes by each parameter.
    observed: np.ndarray
    expected: np.ndarray
    slopes: np.ndarray


@dataclass(frozen=True)
class Adequacy:
    statistic: float
    # The statistic over its mean if the model were true, which is about 1 for an adequate model.
    misfit: float
    p: float
    # The share of trials that would have to move to another cell for a perfect fit.
    misplaced: float


def expectation(model: TwoChoiceModel, values: np.ndarray, trials: Trials) -> Expectation:
    counts = model.design.count(trials)
    chances, slopes = model.predict(values, counts)
    shown = counts.table.sum(axis=(1, 2), keepdims=True)
    cuts = np.quantile(model.design.strength(trials), np.arange(1, STRENGTH_BINS) / STRENGTH_BINS)
    keys = np.column_stack([counts.stratum, cuts.searchsorted(counts.strength), counts.stimulus])
    kinds, row = np.unique(keys, axis=0, return_inverse=True)
    order = row.argsort(kind="stable")
    firsts = row[order].searchsorted(np.arange(len(kinds)))
    parts = counts.table, shown * chances, shown[..., None] * slopes
    return Expectation(*kinds.T, *(np.add.reduceat(part[order], firsts) for part in parts))


def adequacy(fit: Expectation, rng: np.random.Generator, draws: int = DRAWS) -> Adequacy:
    """`p` and `misfit` are empty if the model has a parameter for every free cell."""
    observed, expected = (part.reshape(len(part), -1) for part in (fit.observed, fit.expected))
    shown, sd = observed.sum(axis=1), np.sqrt(expected.ravel() + STEADYING)
    drawn = rng.multinomial(shown, expected / expected.sum(axis=1)[:, None], (draws, len(shown)))
    residuals = (np.vstack([observed[None], drawn]) - expected).reshape(draws + 1, -1) / sd
    absorbed = orth(fit.slopes.reshape(len(sd), -1) / sd[:, None], rcond=1e-8)
    statistics = np.sum(residuals**2, axis=1) - np.sum((residuals @ absorbed) ** 2, axis=1)
    own, usual = statistics[0], statistics[1:].mean()
    misplaced = np.abs(observed - expected).sum() / (2 * shown.sum())
    if usual < 1e-6:
        return Adequacy(own, np.nan, np.nan, misplaced)
    return Adequacy(own, own / usual, np.mean(statistics >= own - 1e-9), misplaced)
