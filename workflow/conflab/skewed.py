"""t tests and intervals that allow for skew, by Hall's (1992) transformation.

A small sample often misses the long tail. Its mean and its SD are then both too small, and the t
interval falls short on that side. Hall's cubic takes that skew out of the t statistic. It is used
only where it is the more cautious of the two, so an interval always contains the t interval.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from conflab.significance import ALPHA

# Below this skewness, the correction is lost in rounding.
NEGLIGIBLE = 1e-6


def third_cumulant(values: np.ndarray) -> np.ndarray:
    """Of the mean along the first axis. Over its standard error cubed, this is its skewness."""
    n = len(values)
    return np.sum((values - values.mean(axis=0)) ** 3, axis=0) / (n * (n - 1) * max(n - 2, 1))


def cautious_t(t: float, skew: float) -> float:
    """The t statistic, or Hall's if that is closer to zero. `skew` is that of the estimate."""
    transformed = t + skew * t**2 / 3 + skew**2 * t**3 / 27 + skew / 6
    return np.clip(transformed, min(t, 0), max(t, 0))


def reach(skew: ArrayLike, df: float) -> tuple[np.ndarray, np.ndarray]:
    """How many standard errors a 95% interval reaches below the estimate, and how many above."""
    skew, t = np.asarray(skew), stdtrit(df, 1 - ALPHA / 2)
    size = np.maximum(np.abs(skew), NEGLIGIBLE)
    far = np.maximum(3 / size * (1 - np.cbrt(1 - size * (t + size / 6))), t)
    return np.where(skew < 0, far, t), np.where(skew > 0, far, t)


def mean_interval(values: ArrayLike, least_sd: ArrayLike = 0) -> tuple[np.ndarray, np.ndarray]:
    """The 95% interval of the mean along the first axis; NaN for a single value.

    It also contains the t interval of values whose SD is `least_sd`.
    """
    values = np.asarray(values, float)
    n, mean = len(values), values.mean(axis=0)
    if n < 2:
        return mean * np.nan, mean * np.nan
    se = values.std(axis=0, ddof=1) / np.sqrt(n)
    below, above = reach(third_cumulant(values) / np.where(se > 0, se, 1) ** 3, n - 1)
    least = reach(0, n - 1)[0] * np.asarray(least_sd) / np.sqrt(n)
    return mean - np.maximum(below * se, least), mean + np.maximum(above * se, least)
