"""A mean, or a difference of two, with its interval and t test.

pingouin.ttest rounds its interval, and takes neither weights, a cautious df nor a correction for
skew. It also takes half a second to load, so what needs it is in `stats.null_results`.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

from conflab.significance import ALPHA
from conflab.skewed import cautious_t, reach, third_cumulant
from conflab.stats.welch import cautious_df, satterthwaite


@dataclass(frozen=True)
class Difference:
    """An estimate with its standard error. With no spread at all, every test is NaN."""

    estimate: float
    se: float
    df: float
    sizes: tuple[int, ...]

    @classmethod
    def from_zero(cls, values: ArrayLike) -> "Difference":
        n, mean, variance = _summary(values)
        se = np.sqrt(variance / max(n, 1)) or np.nan
        return cls(mean, se, n - 1, (n,))

    @classmethod
    def between(cls, first: ArrayLike, second: ArrayLike) -> "Difference":
        """The first group's mean less the second's, with Welch's degrees of freedom."""
        n, means, variances = np.array([_summary(first), _summary(second)]).T
        variances = variances if variances.any() else np.full(2, np.nan)
        errors, estimate = variances / n, means[0] - means[1]
        df = float(satterthwaite(errors, n))
        return cls(estimate, np.sqrt(errors.sum()), df, tuple(map(int, n)))

    def interval(self) -> tuple[float, float]:
        half = margin(self.se, self.df)
        return self.estimate - half, self.estimate + half

    def described(self) -> dict[str, float]:
        low, high = self.interval()
        return {"n": sum(self.sizes), "estimate": self.estimate, "ci_low": low, "ci_high": high}

    def t_statistic(self, null: float) -> float:
        return (self.estimate - null) / self.se

    def t_test(self, null: float = 0) -> dict[str, float]:
        t = self.t_statistic(null)
        df = self.df if np.isfinite(t) else np.nan
        return {"t": t, "df": df, "p": 2 * stdtr(df, -abs(t))}


@dataclass(frozen=True)
class SkewedDifference(Difference):
    """For measures with a long tail, such as fitted parameters. See `conflab.skewed`."""

    skew: float = 0

    @classmethod
    def from_zero(cls, values: ArrayLike) -> "SkewedDifference":
        plain = Difference.from_zero(values)
        return cls(**vars(plain), skew=_third_cumulant(values) / plain.se**3)

    @classmethod
    def between(cls, first: ArrayLike, second: ArrayLike) -> "SkewedDifference":
        plain = Difference.between(first, second)
        if np.isfinite(plain.df):
            most = float(cautious_df(np.ones(2), np.array(plain.sizes)))
            plain = replace(plain, df=min(plain.df, most))
        skew = (_third_cumulant(first) - _third_cumulant(second)) / plain.se**3
        return cls(**vars(plain), skew=skew)

    def interval(self) -> tuple[float, float]:
        below, above = reach(self.skew, self.df)
        return self.estimate - float(below) * self.se, self.estimate + float(above) * self.se

    def t_statistic(self, null: float) -> float:
        return cautious_t(super().t_statistic(null), self.skew)


def margin(se: Any, df: Any) -> Any:
    """Half of a 95% t interval."""
    return stdtrit(df, 1 - ALPHA / 2) * se


def _third_cumulant(values: ArrayLike) -> float:
    sample = np.asarray(values, float)
    sample = sample[np.isfinite(sample)]
    return float(third_cumulant(sample)) if len(sample) > 1 else np.nan


def _summary(values: ArrayLike) -> tuple[int, float, float]:
    sample = np.asarray(values, float)
    sample = sample[np.isfinite(sample)]
    mean = sample.mean() if len(sample) else np.nan
    return len(sample), mean, sample.var(ddof=1) if len(sample) > 1 else np.nan
