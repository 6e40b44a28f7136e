"""A regression of single trials: the mixed model with any predictors, and for ordered outcomes."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from conflab.significance import ALPHA
from conflab.stats.jackknife import Jackknife
from conflab.stats.laplace import NoEstimate, fit_laplace
from conflab.stats.reml import CrossProducts, Fit, fit_reml

INTERCEPT = "(Intercept)"
COLUMNS = ("term", "estimate", "se", "df", "t", "p", "ci_low", "ci_high", "sd_between_people")
UNREPLICATED = "too few participants: the term rests on one of them"
# Of the random slopes' correlations, as in `mixed`. At 0 the model is lme4's.
SHRINKAGE = 0
# A direction of the predictors with less than this share of their variance is rounding error.
ROUNDING = 1e-10


@dataclass(frozen=True)
class Design:
    """Each has a row for each trial. Both kinds of effect also get an intercept."""

    family: str  # linear, logistic or ordinal
    y: np.ndarray
    fixed: pd.DataFrame
    random: pd.DataFrame
    person: np.ndarray  # Counted from 0, and sorted.
    # Each participant's group, counted from 0. Groups may differ in spread.
    groups: np.ndarray
    # The outcome's values, in order, if it is not linear. `y` then holds their places.
    outcomes: tuple[str, ...] = ()


def regress(design: Design) -> pd.DataFrame:
    """Each coefficient with its t test and 95% interval. docs/regression.md has the model."""
    x, to_fixed = _whitened(design.fixed.to_numpy(float))
    z, to_random = _whitened(design.random.to_numpy(float))
    names, contrasts = _coefficients(design, to_fixed)
    table = pd.DataFrame({"term": names}).reindex(columns=list(COLUMNS))
    try:
        data, fit, offset, added = _fitted(design, x, z)
    except NoEstimate as reason:
        return table.assign(note=str(reason))
    jackknife = replace(Jackknife.of(data, fit, design.groups), wary_of_influence=False)
    if design.family != "linear":
        # Near ceiling, a few errors decide the jackknife. So the least error is the model's whole.
        jackknife = replace(jackknife, noise=np.eye(len(names)))
    estimate = contrasts @ (fit.coefficients + offset)
    se, df = np.transpose([jackknife.standard_error(row) for row in contrasts])
    se = np.sqrt(se**2 + np.einsum("ij,jk,ik->i", contrasts, added, contrasts))
    margin = se * stdtrit(df, 1 - ALPHA / 2)
    sds = np.sqrt(fit.residual_variance) * np.linalg.norm(to_random @ fit.root, axis=1)
    own = dict(zip([INTERCEPT, *design.random], sds, strict=True))
    own |= dict.fromkeys(names[: len(names) - design.fixed.shape[1]], sds[0])
    return table.assign(
        estimate=estimate,
        se=se,
        df=df,
        t=estimate / se,
        p=2 * stdtr(df, -np.abs(estimate / se)),
        ci_low=estimate - margin,
        ci_high=estimate + margin,
        sd_between_people=table["term"].map(own),
        note=np.where(np.isnan(se), UNREPLICATED, ""),
    )


def _fitted(
    design: Design, x: np.ndarray, z: np.ndarray
) -> tuple[CrossProducts, Fit, np.ndarray, np.ndarray]:
    """The last two are what to add to the fit's coefficients, and to their covariance."""
    if design.family != "linear":
        data, fit, added = fit_laplace(x[:, 1:], z, design.y, design.person)
        return data, fit, np.zeros_like(fit.coefficients), added
    # Fitting what least squares leaves keeps the digits that large effects would take.
    pooled = design.y @ x / len(x)
    y, starts = design.y - x @ pooled, np.flatnonzero(np.diff(design.person)) + 1
    if np.std(y) <= np.sqrt(ROUNDING) * np.std(design.y):
        raise NoEstimate("the predictors give the outcome exactly")
    data = CrossProducts.of(zip(*(np.split(part, starts) for part in (x, z, y)), strict=True))
    return data, fit_reml(data, [1] * z.shape[1], SHRINKAGE), pooled, np.zeros((len(pooled),) * 2)


def _coefficients(design: Design, to_fixed: np.ndarray) -> tuple[list[str], np.ndarray]:
    """Their names, and the matrix that gives them from the fitted ones."""
    if design.family != "ordinal":
        return [INTERCEPT, *design.fixed], to_fixed
    # A threshold is minus its cut's intercept, as in R's package ordinal.
    cuts = [f"(Threshold {low}|{high})" for low, high in pairwise(design.outcomes)]
    thresholds = np.column_stack([np.eye(len(cuts)), np.tile(to_fixed[0, 1:], (len(cuts), 1))])
    slopes = np.pad(to_fixed[1:, 1:], ((0, 0), (len(cuts), 0)))
    return [*cuts, *design.fixed], np.vstack([-thresholds, slopes])


def _whitened(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An intercept and uncorrelated columns of unit variance, which span the same model.

    The fit is then the same in any units. The matrix turns their coefficients into those of an
    intercept and `columns`.
    """
    means, sds = columns.mean(axis=0), columns.std(axis=0)
    standard = (columns - means) / sds
    variances, axes = np.linalg.eigh(standard.T @ standard / len(columns))
    axes = axes[:, variances > ROUNDING] / np.sqrt(variances[variances > ROUNDING])
    slopes = np.pad(axes / sds[:, None], ((0, 0), (1, 0)))
    intercept = np.eye(1, slopes.shape[1]) - means @ slopes
    return np.column_stack([np.ones(len(columns)), standard @ axes]), np.vstack([intercept, slopes])
