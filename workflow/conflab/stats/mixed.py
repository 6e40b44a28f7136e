"""The trial-level mixed model that corresponds to a repeated-measures ANOVA."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.linalg import block_diag, helmert, khatri_rao
from scipy.special import fdtrc

from conflab.stats.reml import CellSums, fit_reml

COLUMNS = ("effect", "n", "df1", "df2", "F", "p", "note")


def mixed_anova(
    trials: pd.DataFrame, measure: str, factors: Sequence[str], between: Sequence[str] = ()
) -> pd.DataFrame:
    """Wald's F for each effect, by REML, with the ANOVA's error degrees of freedom.

    Participants differ in their intercept and in every effect of `factors`, with one variance each.
    Trials count equally, and a participant with an empty cell stays in.
    """
    used = list(dict.fromkeys(["participant", measure, *factors, *between]))
    trials = trials[used].dropna()
    participant, people = pd.factorize(trials["participant"])
    (cohort, cohorts), (cell, cells) = _cells(trials, between), _cells(trials, factors)
    effects, within = _effect_columns(cohorts | cells), _effect_columns(cells)
    table = pd.DataFrame({"effect": list(effects), "n": len(people)}).reindex(columns=COLUMNS)
    too_few = table.assign(note="too few participants or trials for the mixed model")
    if not effects:
        return too_few
    design, groups = _design(within), int(np.prod(list(cohorts.values())))
    sums = CellSums.of(trials[measure].to_numpy(float), participant, cell, len(design))
    membership = np.eye(groups)[cohort[np.unique(participant, return_index=True)[1]]]
    if len(people) <= groups or not (sums.varies and (membership.T @ sums.counts).all()):
        return too_few
    fit = fit_reml(sums, design, [1, *(block.shape[1] for block in within.values())], membership)
    if not fit.converged:
        return table.assign(note="the mixed model did not converge")

    # From each group's coefficients to its cell means, and from those to all the effects.
    to_effects = np.linalg.solve(_design(effects), block_diag(*[design] * groups))
    estimates = to_effects @ fit.means.ravel()
    covariance = to_effects @ block_diag(*fit.covariances) @ to_effects.T
    df1 = np.array([block.shape[1] for block in effects.values()])
    f_ratios = [
        estimates[own] @ np.linalg.solve(covariance[np.ix_(own, own)], estimates[own])
        for own in np.split(np.arange(1, len(estimates)), df1.cumsum()[:-1])
    ] / df1
    # An effect's error is that of its part within participants.
    parts = (":".join(f for f in name.split(":") if f not in between) for name in effects)
    df2 = np.array([within[part].shape[1] if part else 1 for part in parts])
    df2 *= len(people) - groups
    return table.assign(df1=df1, df2=df2, F=f_ratios, p=fdtrc(df1, df2, f_ratios), note="")


def _cells(trials: pd.DataFrame, factors: Sequence[str]) -> tuple[np.ndarray, dict[str, int]]:
    """Each trial's cell, with the last factor varying fastest, and each factor's levels."""
    cell, levels = np.zeros(len(trials), int), {}
    for factor in factors:
        codes, values = pd.factorize(trials[factor], sort=True)
        if len(values) > 1:
            cell, levels[factor] = cell * len(values) + codes, len(values)
    return cell, levels


def _effect_columns(levels: dict[str, int]) -> dict[str, np.ndarray]:
    """Each effect's orthogonal contrasts with unit mean square, shaped (cells, df)."""
    contrasts = {
        factor: np.sqrt(count) * helmert(count)[:, codes.ravel()]
        for (factor, count), codes in zip(
            levels.items(), np.indices([*levels.values()]), strict=True
        )
    }
    return {
        ":".join(effect): reduce(khatri_rao, (contrasts[factor] for factor in effect)).T
        for size in range(1, len(contrasts) + 1)
        for effect in combinations(contrasts, size)
    }


def _design(effects: dict[str, np.ndarray]) -> np.ndarray:
    """The intercept and the effects: as many columns as cells."""
    cells = 1 + sum(block.shape[1] for block in effects.values())
    return np.column_stack([np.ones(cells), *effects.values()])
