"""How strongly ratings go with being right, alone and beside an SDT observer (Rahnev, 2025)."""

import numpy as np
from scipy.special import ndtr, ndtri

from conflab.stats.metacognition import bipolar_counts

NAMES = ("auroc2", "gamma", "phi", "delta_confidence")


def association_measures(counts: np.ndarray, owner: np.ndarray) -> dict[str, np.ndarray]:
    """Each of `NAMES` for each owner, with its `_ratio` to and `_difference` from SDT's value.

    Strata are weighted by their pairs of a correct trial and an error, as in van Elteren's test.
    """
    right, wrong = (side.sum(axis=-1) for side in by_outcome(counts))
    weight = right * wrong / (right + wrong + 1)
    padding = 1 / (2 * counts.shape[-1] * np.bincount(owner)[owner])
    measures = {}
    with np.errstate(divide="ignore", invalid="ignore"):
        found, ideal = _associations(counts), _associations(sdt_table(counts, padding))
        for name, *both in zip(NAMES, found, ideal, strict=True):
            value, expected = (_combined(*fraction, weight, owner) for fraction in both)
            measures[name] = value
            measures[f"{name}_ratio"] = value / expected
            measures[f"{name}_difference"] = value - expected
    return measures


def by_outcome(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The ratings of correct trials and of errors, each shaped (..., rating)."""
    return counts[..., 0, 0, :] + counts[..., 1, 1, :], counts[..., 0, 1, :] + counts[..., 1, 0, :]


def sdt_table(counts: np.ndarray, padding: np.ndarray) -> np.ndarray:
    """The shares that SDT expects with each table's d′ and criteria. Each stimulus's sum to 1.

    Only a table with an empty cell gets its `padding`.
    """
    ratings = counts.shape[-1]
    added = padding * (counts == 0).any(axis=(1, 2, 3))
    below = (bipolar_counts(counts) + added[:, None, None]).cumsum(axis=-1)
    z = ndtri(below[..., :-1] / below[..., -1:])
    d_prime = z[:, 0, ratings - 1] - z[:, 1, ratings - 1]
    means = d_prime[:, None, None] * [[-0.5], [0.5]]
    shares = np.diff(ndtr(z.mean(axis=1, keepdims=True) - means), prepend=0, append=1)
    return np.stack([shares[..., ratings - 1 :: -1], shares[..., ratings:]], axis=2)


def _combined(
    above: np.ndarray, below: np.ndarray, weight: np.ndarray, owner: np.ndarray
) -> np.ndarray:
    """A ratio of sums, since a stratum with nearly one rating has a wild gamma or phi."""
    above, below = (np.bincount(owner, weight * np.nan_to_num(x)) for x in (above, below))
    return above / below


def _associations(counts: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each of `NAMES` as a numerator and a denominator."""
    right, wrong = by_outcome(counts)
    accuracy = right.sum(axis=-1) / (right + wrong).sum(axis=-1)
    right, wrong, every = (x / x.sum(axis=-1, keepdims=True) for x in (right, wrong, right + wrong))
    # The chances that a correct trial is rated above an error, and below it.
    higher = np.vecdot(right, wrong.cumsum(axis=-1) - wrong)
    lower = np.vecdot(wrong, right.cumsum(axis=-1) - right)
    rating = np.arange(counts.shape[-1])
    gap = (right - wrong) @ rating
    variance = np.vecdot(every, (rating - (every @ rating)[:, None]) ** 2)
    one = np.ones(len(counts))
    return [
        (0.5 + (higher - lower) / 2, one),
        (higher - lower, higher + lower),
        (gap * np.sqrt(accuracy * (1 - accuracy)), np.sqrt(variance)),
        (gap, one),
    ]
