"""Tests of a mixed model's coefficients, with errors and degrees of freedom from the participants.

The fitted model decides how much each participant's trials weigh. The error of an estimate is how
far it moves when each participant is left out in turn, at those weights. That is right even if the
model's variances are not, as when the groups, people or cells differ in spread.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import chdtrc, fdtrc, fdtri, ndtri, stdtrit

from conflab.significance import ALPHA
from conflab.stats.reml import CrossProducts, Fit, woodbury

ROUNDING = 1e-7
# The largest share of an effect's variance that may rest on what only one participant has.
MOST_UNREPLICATED = 0.5


@dataclass(frozen=True)
class FTest:
    f: float
    df1: float
    df2: float

    @property
    def p(self) -> float:
        return float(fdtrc(self.df1, self.df2, self.f))


@dataclass(frozen=True)
class Jackknife:
    """The arrays after `unit` are in coordinates in which the model gives β the covariance I.

    There the participants' information matrices, H, add up to I, and are their leverages.
    """

    coefficients: np.ndarray
    membership: np.ndarray  # 0 or 1, shaped (groups, participants)
    spherical: np.ndarray  # β's covariance, up to a factor, if the shape of D were the identity.
    unit: np.ndarray  # From those coordinates to β's own.
    noise: np.ndarray  # The part of β's covariance that comes from the trials' own errors.
    replicated: np.ndarray  # The part that can be estimated without any one participant.
    shifts: np.ndarray  # β less its estimate without each participant: (participants, columns)
    variances: np.ndarray  # The model's covariance of each participant's shift.
    links: np.ndarray  # That between the shifts of i and j is -links[i] links[j]'.
    # Whether the degrees of freedom allow for a group's most influential people being the most
    # spread. That matters where few people have a cell, and costs a covariate much of its power.
    wary_of_influence: bool = True

    @classmethod
    def of(cls, data: CrossProducts, fit: Fit, groups: np.ndarray) -> Self:
        """`groups` numbers each participant's group from 0. Groups may differ in spread."""
        spherical = np.linalg.inv(_weighted(data, np.diag(fit.sds))[0].sum(axis=0)[:, :-1])
        xvw, from_people = _weighted(data, fit.root)
        xvw /= fit.residual_variance
        unit = np.linalg.cholesky(np.linalg.inv(xvw[..., :-1].sum(axis=0)))
        scores = xvw @ np.append(-fit.coefficients, 1) @ unit
        leverages, axes = np.linalg.eigh(unit.T @ xvw[..., :-1] @ unit)

        def along_axes(values: np.ndarray) -> np.ndarray:
            return axes * values[:, None] @ axes.mT

        # Leaving someone out moves β by (I - H)⁻¹ times their score, where that inverse exists.
        replicated = leverages < 1 - ROUNDING
        gain = replicated / np.maximum(1 - leverages, ROUNDING)
        gain *= np.sqrt(1 - 1 / np.bincount(groups))[groups, None]
        return cls(
            fit.coefficients,
            np.eye(groups.max() + 1)[groups].T,
            spherical=spherical,
            unit=unit,
            noise=np.eye(len(unit)) - unit.T @ from_people @ unit / fit.residual_variance,
            replicated=along_axes(leverages * replicated).sum(axis=0),
            shifts=np.einsum("pij,pj->pi", along_axes(gain), scores),
            variances=along_axes(gain**2 * leverages * (1 - leverages)),
            links=along_axes(gain * leverages),
        )

    def test(self, contrasts: np.ndarray) -> FTest | None:
        """That each row of `contrasts` times β is zero. None if that rests on one participant.

        F is a sum of squares over its error, as in an ANOVA. Wald's F would invert the contrasts'
        covariance, which takes many more participants than contrasts.
        """
        scale = np.linalg.cholesky(contrasts @ self.spherical @ contrasts.T)
        contrasts = np.linalg.solve(scale, contrasts)
        squares, rows = np.sum((contrasts @ self.coefficients) ** 2), contrasts @ self.unit
        if not (found := self._error(rows)):
            return None
        error, noise, df1, df2 = found
        # People can agree by chance, as when nobody errs in a small cell. So an effect is never
        # more significant than it would be against the trials' own errors alone.
        least_p = chdtrc(len(rows), len(rows) * squares / noise)
        largest_f = 1 / max(fdtri(df2, df1, least_p), np.finfo(float).tiny)
        return FTest(min(squares / error, largest_f), df1, df2)

    def standard_error(self, contrast: np.ndarray) -> tuple[float, float]:
        """Of `contrast` times β, with its degrees of freedom. NaN where `test` gives None.

        As in `test`, the interval is never narrower than the trials' own errors alone would give.
        """
        row = contrast @ self.unit
        size = np.linalg.norm(row)
        if not (found := self._error(row[None] / size)):
            return np.nan, np.nan
        error, noise, _, df = found
        least = noise * (ndtri(ALPHA / 2) / stdtrit(df, ALPHA / 2)) ** 2
        return float(size * np.sqrt(max(error, least))), df

    def _error(self, rows: np.ndarray) -> tuple[float, float, float, float] | None:
        """The summed variance of these contrasts, the trials' own part of it, df1 and df2."""
        replicated = np.trace(rows @ self.replicated @ rows.T) / np.sum(rows**2)
        if replicated < 1 - MOST_UNREPLICATED:
            return None
        shifts, noise = self.shifts @ rows.T, np.trace(rows @ self.noise @ rows.T)
        error = shifts.T @ shifts / replicated + ROUNDING**2 * noise * np.eye(len(rows))
        df1 = _directions(error, len(shifts) - len(self.membership))
        # Rounded, so that a balanced design gets whole numbers.
        df2 = round(df1 * self._people_df(rows, np.sum(shifts**2, axis=1)), 5)
        return np.trace(error), noise, df1, df2

    def _people_df(self, rows: np.ndarray, squared_shifts: np.ndarray) -> float:
        """Satterthwaite's degrees of freedom for each direction: n - 1 if n people weigh alike.

        Each group's spread is as observed, or inverse to its size if that gives fewer, for the
        reason that `welch.cautious_df` gives.
        """
        variances, links = rows @ self.variances @ rows.T, rows @ self.links

        def satterthwaite(spreads: np.ndarray) -> float:
            own, shared = variances * spreads[:, None, None], links * spreads[:, None, None] ** 0.5
            stacked = shared.reshape(-1, shared.shape[-1])
            pairs = np.sum((stacked.T @ stacked) ** 2) - np.sum((shared @ shared.mT) ** 2)
            return np.sum(own.sum(axis=0) ** 2) / (np.sum(own**2) + pairs)

        shares = np.einsum("pii->p", variances).clip(0)
        slack = ROUNDING * shares.sum()  # For a group that has no part in the effect.
        observed = (self.membership @ squared_shifts + slack) / (self.membership @ shares + slack)
        if not self.wary_of_influence:
            shares = self.membership @ shares / self.membership.sum(axis=1) @ self.membership
        cautious = shares / (self.membership.sum(axis=1) ** 2 @ self.membership)
        return min(satterthwaite(observed @ self.membership), satterthwaite(cautious))


def _directions(covariance: np.ndarray, df: int) -> float:
    """The numerator's degrees of freedom: from 1, if people differ in one pattern only, to all.

    With few people Greenhouse and Geisser's estimate is too low, and Huynh and Feldt's too liberal.
    This is their geometric mean.
    """
    low = np.trace(covariance) ** 2 / np.sum(covariance**2)
    high = ((df + 1) * low - 2) / max(df - low, ROUNDING)
    return float(np.sqrt(low * min(max(high, low), len(covariance))))


def _weighted(data: CrossProducts, root: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each participant's X'V⁻¹W, and the sum of their X'V⁻¹Z D Z'V⁻¹X, for D = root root'."""
    explained = woodbury(data.zz, root)[0] @ data.zw
    random_part = np.concatenate(root.T @ (data.zw - data.zz @ explained)[..., :-1])
    return (data.ww - data.zw.mT @ explained)[:, :-1], random_part.T @ random_part
