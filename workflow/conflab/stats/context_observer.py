"""The optimal observer that matches a participant, on which the context test's power rests.

It has normal strengths of equal variance, equal priors for A and B, and the same criteria on ln L
in every block. Estimates are precision-weighted means of the ratings' normal quantiles.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.special import ndtri

from conflab.stats.ratings import A
from conflab.strengths import LogLikelihoodRatio, Strengths, rating_chances

Cell = tuple[Any, Any]  # block, stimulus
# At or below 0, ln L would not rise with strength.
MIN_SENSITIVITY = 0.05


def sensitivities(cells: Mapping[Cell, np.ndarray]) -> dict[Any, float]:
    """Each stimulus's d′ from A, with A first. Every block must have an A."""
    found = {A: 0.0}
    for stimulus in dict.fromkeys(s for _, s in cells if s != A):
        blocks = [block for block, s in cells if s == stimulus]
        z_a, variance_a = quantiles(np.array([cells[block, A] for block in blocks]))
        z_b, variance_b = quantiles(np.array([cells[block, stimulus] for block in blocks]))
        mean = np.average(z_a - z_b, weights=1 / (variance_a + variance_b))
        found[stimulus] = max(mean, MIN_SENSITIVITY)
    return found


def matched_probabilities(cells: Mapping[Cell, np.ndarray]) -> dict[Cell, np.ndarray]:
    """The matched observer's chance of each rating, in each cell."""
    sensitivity = sensitivities(cells)
    stimuli, strengths = list(sensitivity), Strengths.standard(list(sensitivity.values())[1:])
    priors, estimates, weights = {}, [], []
    for block in dict.fromkeys(block for block, _ in cells):
        counts = np.array([cells.get((block, s), 0 * cells[block, A]) for s in stimuli])
        shown = counts.sum(axis=1)
        priors[block] = np.array([1, *shown[1:] / shown[1:].sum()]) / 2
        z, variance = quantiles(counts)
        precision = (shown > 0)[:, None] / variance
        cutoffs = np.average(z + strengths.means[:, None], axis=0, weights=precision)
        log_ratio = LogLikelihoodRatio(strengths, priors[block])
        estimates.append(log_ratio(cutoffs))
        weights.append(precision.sum(axis=0) / log_ratio.slope(cutoffs) ** 2)
    criteria = _combine(np.array(estimates), np.array(weights), cells)
    chances = {
        block: rating_chances(LogLikelihoodRatio(strengths, own).cumulative(criteria))
        for block, own in priors.items()
    }
    return {(block, s): chances[block][stimuli.index(s)] for block, s in cells}


def _combine(
    estimates: np.ndarray, weights: np.ndarray, cells: Mapping[Cell, np.ndarray]
) -> np.ndarray:
    """One set of criteria from each block's, shaped (blocks, K − 1)."""
    # A block whose ratings all lie on one side of a criterion only bounds it.
    blocks = dict.fromkeys(block for block, _ in cells)
    below = np.array([sum(n for (b, _), n in cells.items() if b == k) for k in blocks]).cumsum(1)
    inside = (below[:, :-1] > 0) & (below[:, :-1] < below[:, -1:])
    informative = inside | ~inside.any(axis=0)
    return np.sort(np.average(estimates, axis=0, weights=weights * informative))


def quantiles(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """z(H(k)) for k < K and its sampling variance, with half a trial added on each side."""
    below = counts.cumsum(axis=-1)
    trials = below[..., -1:] + 1
    share = (below[..., :-1] + 0.5) / trials
    z = ndtri(share)
    return z, share * (1 - share) / trials * 2 * np.pi * np.exp(z**2)
