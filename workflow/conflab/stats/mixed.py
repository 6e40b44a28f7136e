"""The trial-level mixed model that corresponds to a repeated-measures ANOVA."""

import warnings
from collections.abc import Sequence
from functools import reduce
from itertools import combinations, compress

import numpy as np
import pandas as pd
from scipy.linalg import helmert, khatri_rao
from scipy.special import fdtrc
from statsmodels.regression.mixed_linear_model import MixedLM, MixedLMParams, VCSpec

COLUMNS = ("effect", "n", "df1", "df2", "F", "p", "note")
# A variance cannot start at zero, where its gradient vanishes. In units of the residual variance.
SMALLEST_START = 1e-4


def mixed_anova(
    trials: pd.DataFrame, measure: str, factors: Sequence[str], between: Sequence[str] = ()
) -> pd.DataFrame:
    """Wald's F for each effect, by REML, with the ANOVA's error degrees of freedom.

    Participants differ in their intercept and in every effect of `factors`, with one variance each.
    Trials count equally, and a participant with an empty cell stays in. No formula is parsed, so
    any column name will do.
    """
    trials = trials.dropna(subset=[measure, *factors, *between])
    y, participants = trials[measure].to_numpy(float), pd.factorize(trials["participant"])[0]
    effects, within = (_effect_columns(trials, f) for f in ([*between, *factors], factors))
    design, own_design = (
        np.column_stack([np.ones(len(y)), *e.values()]) for e in (effects, within)
    )
    groups = [np.flatnonzero(participants == index) for index in np.unique(participants)]
    table = pd.DataFrame({"effect": list(effects), "n": len(groups)}).reindex(columns=COLUMNS)
    people = trials.iloc[[rows[0] for rows in groups]]
    cohorts = (
        people.groupby(list(between)).ngroup().to_numpy() if between else np.zeros(len(groups))
    )
    sizes = [block.shape[1] for block in within.values()]
    variances = _moment_estimates(y, own_design, groups, cohorts, sizes) if effects else None
    if variances is None or np.linalg.matrix_rank(design.T @ design) < design.shape[1]:
        return table.assign(note="too few participants or trials for the mixed model")
    # A variance whose estimate is on the boundary stays at zero, where the search would stall.
    varying = [name for name, variance in zip(within, variances[1:], strict=True) if variance > 0]
    components = VCSpec(
        varying,
        [[list(map(str, range(effects[name].shape[1])))] * len(groups) for name in varying],
        [[effects[name][rows] for rows in groups] for name in varying],
    )
    start = MixedLMParams.from_components(
        np.zeros(design.shape[1]),
        np.maximum(variances[:1, None], SMALLEST_START),
        vcomp=variances[1:][variances[1:] > 0],
    )
    model = MixedLM(y, design, participants, exog_re=design[:, :1], exog_vc=components)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It warns of every variance below 0.01, in any unit.
        fit = model.fit(start_params=start, method=["bfgs", "cg", "powell"])
    if not fit.converged:
        return table.assign(note="the mixed model did not converge")
    df1 = np.array([block.shape[1] for block in effects.values()])
    covariance = np.asarray(fit.cov_params())
    f_ratios = [
        fit.fe_params[own] @ np.linalg.solve(covariance[np.ix_(own, own)], fit.fe_params[own])
        for own in np.split(np.arange(1, design.shape[1]), df1.cumsum()[:-1])
    ] / df1
    # An effect's error is that of its part within participants.
    parts = (":".join(f for f in name.split(":") if f not in between) for name in effects)
    df2 = np.array([within[part].shape[1] if part else 1 for part in parts])
    df2 *= len(groups) - len(set(cohorts))
    return table.assign(df1=df1, df2=df2, F=f_ratios, p=fdtrc(df1, df2, f_ratios), note="")


def _effect_columns(trials: pd.DataFrame, factors: Sequence[str]) -> dict[str, np.ndarray]:
    """Each effect's orthogonal contrasts with unit mean square, shaped (trials, df)."""
    contrasts = {}
    for factor in factors:
        codes, levels = pd.factorize(trials[factor], sort=True)
        if len(levels) > 1:
            contrasts[factor] = np.sqrt(len(levels)) * helmert(len(levels))[:, codes]
    return {
        ":".join(effect): reduce(khatri_rao, (contrasts[factor] for factor in effect)).T
        for size in range(1, len(contrasts) + 1)
        for effect in combinations(contrasts, size)
    }


def _moment_estimates(
    y: np.ndarray,
    design: np.ndarray,
    groups: list[np.ndarray],
    cohorts: np.ndarray,
    sizes: list[int],
) -> np.ndarray | None:
    """The variance of the intercept and of each effect, from each participant's own regression.

    From its default start, statsmodels stops far from the optimum when effects vary much less
    than trials do.
    """
    columns = design.shape[1]
    fits = [(np.linalg.lstsq(design[rows], y[rows]), design[rows]) for rows in groups]
    usable = [fit[2] == columns and len(x) > columns for fit, x in fits]
    full = [(fit[0], fit[1][0], x) for fit, x in compress(fits, usable)]
    df = len(full) - len(set(cohorts[usable]))
    residual = sum(squares for _, squares, _ in full) / max(
        sum(len(x) - columns for *_, x in full), 1
    )
    if df < 1 or residual <= 1e-20 * np.mean(y**2):
        return None
    sampling = np.mean([np.diag(np.linalg.inv(x.T @ x)) for *_, x in full], axis=0)
    slopes = pd.DataFrame([slopes for slopes, *_ in full])
    deviations = (slopes - slopes.groupby(cohorts[usable]).transform("mean")).to_numpy()
    excess = np.sum(deviations**2, axis=0) / df / residual - sampling
    blocks = np.split(excess, np.cumsum([1, *sizes])[:-1])
    return np.array([block.mean() for block in blocks])
