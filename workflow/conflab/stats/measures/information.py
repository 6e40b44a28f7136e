"""What ratings tell about being right, in bits (Dayan, 2023), and statConfR's variants of that.

Each measure is an amount of information over a yardstick. Both are summed over an owner's strata,
which makes the amount the information given the stratum.
"""

import numpy as np
from scipy.special import entr, ndtr, ndtri, roots_hermitenorm

from conflab.seeds import stable_rng
from conflab.stats.measures.association import by_outcome

# The correction's own noise is then a fourteenth of the measure's standard error.
DRAWS = 200
_NODES, _WEIGHTS = roots_hermitenorm(100)
# Amounts and yardsticks, each shaped (..., strata).
Fractions = dict[str, tuple[np.ndarray, np.ndarray]]


def information_measures(
    counts: np.ndarray, owner: np.ndarray, draws: int = DRAWS
) -> dict[str, np.ndarray]:
    """Each measure for each owner. With `draws`, also each one `_corrected` for its upward bias.

    Tables drawn from the observed one exceed it by about as much as it exceeds the truth, so that
    excess is subtracted. A corrected value can therefore be negative.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        measures = {
            name: np.bincount(owner, amount) / np.bincount(owner, yardstick)
            for name, (amount, yardstick) in _fractions(counts).items()
        }
        if not draws:
            return measures
        owned = np.split(counts, np.flatnonzero(np.diff(owner)) + 1)
        resampled = np.array([_resampled_means(own, draws) for own in owned])
        corrected = 2 * np.array(list(measures.values())) - resampled.T
    return measures | {f"{name}_corrected": x for name, x in zip(measures, corrected, strict=True)}


def ideal_meta_i(d_prime: np.ndarray) -> np.ndarray:
    """The meta-I of an unbiased SDT observer with a continuous scale."""
    distinct, which = np.unique(np.abs(d_prime), return_inverse=True)
    d = distinct[:, None]
    left = np.logaddexp(0, -d * (d / 2 + _NODES)) @ _WEIGHTS / (_WEIGHTS.sum() * np.log(2))
    return (_coin(ndtr(distinct / 2)) - left)[which]


def _resampled_means(counts: np.ndarray, draws: int) -> list[float]:
    """Seeded by the counts, so that an owner's value depends on nobody else."""
    cells = counts.reshape(len(counts), 2, -1)
    shown = cells.sum(axis=-1).astype(int)
    shares = cells / np.maximum(shown, 1)[..., None]
    drawn = stable_rng(cells.astype(int).tolist()).multinomial(shown, shares, (draws, *shown.shape))
    fractions = _fractions(drawn.reshape(draws, *counts.shape)).values()
    ratios = [amount.sum(axis=1) / yardstick.sum(axis=1) for amount, yardstick in fractions]
    return [np.sum(x, where=np.isfinite(x)) / np.isfinite(x).sum() for x in ratios]


def _fractions(counts: np.ndarray) -> Fractions:
    trials = counts.sum(axis=(-3, -2, -1))
    shares = counts / np.maximum(trials, 1)[..., None, None, None]
    choices = counts.sum(axis=-1)
    both = _dayan(shares, choices) | _statconfr(shares, choices)
    return {name: (trials * amount, trials * most) for name, (amount, most) in both.items()}


def _dayan(shares: np.ndarray, choices: np.ndarray) -> Fractions:
    right, wrong = by_outcome(shares)
    doubt = _coin(right.sum(axis=-1))
    meta_i = doubt - _remaining(right, wrong).sum(axis=-1)
    return {
        "meta_i": (meta_i, np.ones_like(meta_i)),
        "meta_i1r": (meta_i, ideal_meta_i(_d_prime(choices))),
        "meta_i2r": (meta_i, doubt),
    }


def _statconfr(shares: np.ndarray, choices: np.ndarray) -> Fractions:
    """These ask what response and rating together tell about the stimulus."""
    first, second = shares[..., 0, :, :], shares[..., 1, :, :]
    best = np.maximum(first, second).sum(axis=(-2, -1))
    meta_i = _coin(best) - _remaining(first, second).sum(axis=(-2, -1))
    imbalance = 1 - _coin(first.sum(axis=(-2, -1)))
    by_accuracy = 2 * ndtri(np.clip(best, 0.5, 1 - 1e-12))
    return {
        "statconfr_meta_i": (meta_i, np.ones_like(meta_i)),
        "statconfr_meta_i1r": (meta_i, ideal_meta_i(_d_prime(choices.mT)) + imbalance),
        "statconfr_meta_i1r_accuracy": (meta_i, ideal_meta_i(by_accuracy) + imbalance),
        "statconfr_meta_i2r": (meta_i, _coin(best)),
        "statconfr_rmi": (meta_i, _coin(best) - 2 * (1 - best)),
    }


def _d_prime(choices: np.ndarray) -> np.ndarray:
    """A count that is none or all of its row moves inward by half a trial."""
    total = np.maximum(choices.sum(axis=-1), 1)
    return ndtri(np.clip(choices.diagonal(axis1=-2, axis2=-1), 0.5, total - 0.5) / total).sum(
        axis=-1
    )


def _remaining(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Each category's part in the entropy of which of the two it was, given the category."""
    return (entr(one) + entr(other) - entr(one + other)) / np.log(2)


def _coin(chance: np.ndarray) -> np.ndarray:
    return _remaining(chance, np.maximum(1 - chance, 0))
