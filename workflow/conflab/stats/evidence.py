"""Evidence for and against a difference: t tests, equivalence tests and Bayes factors."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp, stdtr, stdtrit

from conflab.skewed import cautious_t, reach, third_cumulant
from conflab.stats.welch import cautious_df

ALPHA = 0.05
MEDIUM_PRIOR = 2**-0.5


@dataclass(frozen=True)
class Difference:
    """An estimate with its standard error. With no spread at all, every test is NaN."""

    estimate: float
    se: float
    df: float
    sizes: tuple[int, ...]
    # The t statistic with a pooled variance, on which the Bayes factor is defined.
    pooled_t: float

    @classmethod
    def from_zero(cls, values: ArrayLike) -> "Difference":
        n, mean, variance = _summary(values)
        se = np.sqrt(variance / max(n, 1)) or np.nan
        return cls(mean, se, n - 1, (n,), mean / se)

    @classmethod
    def between(cls, first: ArrayLike, second: ArrayLike) -> "Difference":
        """The first group's mean less the second's, with Welch's degrees of freedom."""
        n, means, variances = np.array([_summary(first), _summary(second)]).T
        variances = variances if variances.any() else np.full(2, np.nan)
        errors, estimate = variances / n, means[0] - means[1]
        df = errors.sum() ** 2 / np.sum(errors**2 / (n - 1))
        pooled = np.sum((n - 1) * variances) / (n.sum() - 2) * np.sum(1 / np.maximum(n, 1))
        sizes = tuple(map(int, n))
        return cls(estimate, np.sqrt(errors.sum()), df, sizes, estimate / np.sqrt(pooled))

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
        return {
            "t": t,
            "df": self.df if np.isfinite(t) else np.nan,
            "p": 2 * stdtr(self.df, -abs(t)),
        }

    def equivalence_test(self, bound: float) -> dict[str, float]:
        """The weaker of two one-sided tests that the difference lies within ±`bound`."""
        t = (bound - abs(self.estimate)) / self.se
        return {"t": t, "df": self.df, "p": stdtr(self.df, -t)}

    def bayes_factor(self, scale: float = MEDIUM_PRIOR) -> float:
        """For a difference against none, with a Cauchy prior on the standardised effect.

        This is the JZS Bayes factor. The prior is a normal whose variance g is inverse-gamma, and
        the trapezoid rule over log g converges geometrically.
        """
        if not np.isfinite(self.pooled_t):
            return np.nan
        n, df = 1 / sum(1 / size for size in self.sizes), sum(self.sizes) - len(self.sizes)
        log_g, step = np.linspace(-8, 40, 481, retstep=True)
        spread, t2 = 1 + n * scale**2 * np.exp(log_g), self.pooled_t**2
        gain = np.log1p(t2 / df) - np.log1p(t2 / (spread * df))
        ratio = (df + 1) / 2 * gain - np.log(spread) / 2
        prior = -(np.log(2 * np.pi) + log_g + np.exp(-log_g)) / 2
        return float(np.exp(min(logsumexp(ratio + prior) + np.log(step), 700)))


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
