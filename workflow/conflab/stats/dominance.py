"""The four AB tests of Balakrishnan and Ratcliff (1996), with permutation p-values.

Each null hypothesis is an ordering that an observer who rates the likelihood ratio must satisfy,
so a small p is evidence against optimality. Counts have the K ratings on their last axis.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.optimize import isotonic_regression
from scipy.special import xlogy

from conflab.errors import InputError
from conflab.seeds import stable_rng
from conflab.stats.ratings import ab_counts, cumulative_gap, scale_length, standardised
from conflab.tables import groups

TESTS = ("certainty", "hazard", "convexity", "distribution")
# Statistics closer than this are equal but for rounding.
TIE = 1e-7
# Permutations are drawn in batches of about this many counts, which bounds the memory.
BATCH = 200_000


def dominance_tests(
    trials: pd.DataFrame, by: Sequence[str] = (), permutations: int = 2000, seed: int = 0
) -> pd.DataFrame:
    """A row for each participant and test, within each group of `by`. See `stats.ratings`.

    A participant who saw only one of A and B has no statistic and no p.
    """
    rows, length = [], scale_length(trials)
    for labels, group in groups(trials, by):
        for participant, (a, b) in zip(*ab_counts(group, length), strict=True):
            rng = stable_rng(seed, *labels.values(), participant)
            known = labels | {"participant": participant}
            rows += [
                known | {"test": test, "statistic": value, "p": p, "trials": a.sum() + b.sum()}
                for test, value, p in zip(
                    TESTS, *permutation_test(a, b, permutations, rng), strict=True
                )
            ]
    return pd.DataFrame(rows)


def permutation_test(
    a: np.ndarray, b: np.ndarray, permutations: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """One participant's four statistics and p-values, in the order of TESTS."""
    if permutations < 1:
        raise InputError(f"The number of permutations is {permutations}. Ask for at least 1.")
    if not (a.any() and b.any()):
        return np.full(len(TESTS), np.nan), np.full(len(TESTS), np.nan)
    used = a + b > 0
    observed, totals = statistics(a[used], b[used]), (a + b)[used]
    if not observed.any():
        return observed, np.ones(len(TESTS))
    as_large, batch = np.zeros(len(TESTS)), max(BATCH // len(totals), 1)
    for done in range(0, permutations, batch):
        # Shuffling the stimulus labels deals each rating's trials out without replacement.
        dealt = rng.multivariate_hypergeometric(totals, b.sum(), min(batch, permutations - done))
        as_large += (statistics(totals - dealt, dealt) >= observed - TIE).sum(axis=0)
    return observed, (1 + as_large) / (1 + permutations)


def statistics(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The four statistics on a new last axis. Each is 0 where the sample obeys its ordering."""
    convexity = hazard(b[..., ::-1], a[..., ::-1])
    values = np.stack([certainty(a, b), hazard(a, b), convexity, distribution(a, b)], axis=-1)
    return np.where(values > TIE, values, 0)


def certainty(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The deviance G² of the best rising P(B | rating)."""
    totals = np.atleast_2d(a + b)
    used = totals > 0
    # Lifting each row above the last makes one isotonic regression fit all rows apart.
    lift = 2 * np.nonzero(used)[0]
    shares = np.atleast_2d(b)[used] / totals[used]
    fitted = np.zeros(totals.shape)
    fitted[used] = isotonic_regression(shares + lift, weights=totals[used]).x - lift
    fitted = np.clip(fitted, 0, 1).reshape(a.shape)
    return 2 * (_saturated(b, a + b) - xlogy(b, fitted) - xlogy(a, 1 - fitted)).sum(axis=-1)


def hazard(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The summed deviance of one shared hazard, at each rating where B's exceeds A's."""
    left_a, left_b = (counts[..., ::-1].cumsum(axis=-1)[..., ::-1] for counts in (a, b))
    gain = _saturated(a, left_a) + _saturated(b, left_b) - _saturated(a + b, left_a + left_b)
    return 2 * np.where(b * left_a > a * left_b, gain, 0).sum(axis=-1)


def distribution(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The largest standardised excess of H_B over H_A."""
    return standardised(*cumulative_gap(a, b)).max(axis=-1, initial=0)


def _saturated(events: np.ndarray, trials: np.ndarray) -> np.ndarray:
    """The binomial log-likelihood at the observed share; 0 with no trials."""
    share = events / np.where(trials > 0, trials, 1)
    return xlogy(events, share) + xlogy(trials - events, 1 - share)
