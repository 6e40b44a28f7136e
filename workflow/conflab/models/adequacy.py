"""Whether chance explains the gap between a fit's expected counts and the observed ones.

Most cells of an easy level expect far less than one trial, so χ² tables do not apply. The statistic
is compared with its values in tables drawn from the fit instead. Refitting each would be slow, so
every table, the observed one too, loses the part of its residuals that a refit would absorb.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import orth

# Enough for a test at .05, whose level is exact with any number. The smallest p is .005.
DRAWS = 199
# Added to a cell's variance, so that one stray trial in a rare cell does not decide the test.
STEADYING = 1.0


@dataclass(frozen=True)
class Expected:
    """Counts with a row for each kind of trial that was shown, and further axes for responses."""

    observed: np.ndarray
    expected: np.ndarray
    # The expected counts' slopes, with a last axis for the parameters.
    slopes: np.ndarray


@dataclass(frozen=True)
class Adequacy:
    statistic: float
    # The statistic over its mean if the model were true, which is about 1 for an adequate model.
    misfit: float
    p: float
    # The share of trials that would have to move to another cell for a perfect fit.
    misplaced: float


def adequacy(fit: Expected, rng: np.random.Generator, draws: int = DRAWS) -> Adequacy:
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
