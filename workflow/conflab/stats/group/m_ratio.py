"""The hierarchical M-ratio, from trials to the group's terms."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from scipy.special import exp1, ndtri, softmax

from conflab.stats.group import m_ratio_curves
from conflab.stats.group.m_ratio_curves import Evidence
from conflab.stats.group.posterior import TAIL, Prior
from conflab.stats.group.terms import Factors, Group, infer
from conflab.stats.metacognition import BINS, SMALLEST_D_PRIME, rating_counts, stratified
from conflab.stats.strata import as_condition, coarse

# Curves level off as the M-ratio nears 0, so few points serve there.
LOG_GRID = np.array([-5, -4, -3, -2.4, -1.9, *np.arange(-1.5, 1.2, 0.2), 1.5, 2])
LINEAR_GRID = np.linspace(-2, 4, 31)
# On the linear scale, the mean's prior is centred between no insight and the ideal.
LINEAR_CENTRE = 0.5
# The scale of an SD's half-normal prior. On public data, SDs of the log M-ratio are 0.25 to 0.4.
SD_SCALE = 0.5
# Estimating each person's d′ biases the mean log M-ratio, and more people do not remove that. In
# simulations the bias was about this share of the relative error of a person's d′.
BIAS_SHARE = 0.2
# A person's own interval holds 96% of their posterior. With 95% it covered only 93% of true values.
OWN_TAIL = 0.02
# A stratum in which everyone is at chance counts as having this d′, and so for next to nothing.
LEAST_EASE = 0.05
# Someone whose trials remove less than this share of the prior's variance tells us next to nothing.
LEAST_INFORMATION = 0.05


def half_normal_sd(sds: np.ndarray) -> np.ndarray:
    return -((sds / SD_SCALE) ** 2) / 2


def hmeta_d_sd(sds: np.ndarray) -> np.ndarray:
    """The log density of HMeta-d's SD, which is a half-normal times a uniform share."""
    return np.log(exp1(sds**2 / 2))


@dataclass(frozen=True)
class Method:
    """How trials become curves. The first four fields are as in `metacognition.stratified`."""

    scale: Sequence[float]
    bins: int = BINS
    difficulty: str | None = None
    conditions: Sequence[str] = ()
    # HMeta-d's likelihood and priors, with d′ and the criterion taken as known.
    hmeta_d: bool = False
    # Maniscalco and Lau's rule, in which the choice's criterion scales with the M-ratio.
    scaled_criterion: bool = True


@dataclass(frozen=True)
class Design:
    between: Factors = field(default_factory=dict)
    within: Factors = field(default_factory=dict)
    # Columns of the trials.
    covariates: Sequence[str] = ()


def group_m_ratio(
    trials: pd.DataFrame, method: Method, design: Design, linear: bool = False
) -> Group:
    """Of the log M-ratio, or of the M-ratio itself, which can then be 0 or negative.

    Its `people` also have `trials`, `errors`, `information` and `flag`.
    """
    grid = LINEAR_GRID if linear else LOG_GRID
    prior = Prior(LINEAR_CENTRE * linear, sd=hmeta_d_sd if method.hmeta_d else half_normal_sd)
    parts = [_evidence(trials, by, method) for by in ([], *([f] for f in design.within))]
    curves = np.vstack([own.curves(grid if linear else np.exp(grid)) for _, own in parts])
    units = pd.concat([units for units, _ in parts], ignore_index=True)
    whole = np.arange(len(units)) < len(parts[0][0])
    if described := [*design.between, *design.covariates]:
        units = units.join(trials.groupby("participant")[described].first(), on="participant")
    tail = TAIL if method.hmeta_d else OWN_TAIL
    group = infer(
        grid, curves, units, prior, design.between, design.within, design.covariates, whole, tail
    )
    people = _described(*parts[0]).merge(group.people, how="left", on="participant")
    people.loc[people["estimate"].isna(), "flag"] = "left out: no group or covariate"
    errors = dict(zip(["", *design.within], (own.relative_error for _, own in parts), strict=True))
    is_mean = (group.terms["kind"] == "mean").to_numpy()
    of_levels = np.array([errors.get(factor, errors[""]) for factor in group.levels["factor"]])
    terms = _allowing_for_bias(group.terms, errors[""] * is_mean, linear)
    levels = _allowing_for_bias(group.levels, of_levels, linear)
    return replace(group, terms=terms, levels=levels, people=people)


def _allowing_for_bias(rows: pd.DataFrame, errors: np.ndarray, linear: bool) -> pd.DataFrame:
    """The bias counts as one more source of error, since its sign depends on the design."""
    estimate, sd, low, high = rows[["estimate", "sd", "ci_low", "ci_high"]].to_numpy().T
    bias = BIAS_SHARE * errors * (np.abs(estimate) if linear else 1)
    below, above = np.hypot([estimate - low, high - estimate], ndtri(TAIL) * bias)
    return rows.assign(sd=np.hypot(sd, bias), ci_low=estimate - below, ci_high=estimate + above)


def _evidence(trials: pd.DataFrame, by: list[str], method: Method) -> tuple[pd.DataFrame, Evidence]:
    """A row for each participant and level of `by`, and what their trials say."""
    cutting = method.scale, method.bins, method.difficulty, method.conditions
    trials, stratum, owner = stratified(trials, by, *cutting)
    counts, keys = rating_counts(trials, trials["_level"], stratum), ["participant", *by]
    units = trials[keys].iloc[np.unique(owner[stratum], return_index=True)[1]]
    pooled = np.zeros((len(units), *counts.shape[1:]), int)
    np.add.at(pooled, owner, counts.astype(int))
    units = units.assign(
        trials=pooled.sum(axis=(1, 2, 3)),
        errors=(pooled[:, 0, 1] + pooled[:, 1, 0]).sum(axis=-1),
        ratings=pooled.any(axis=(1, 2)).sum(axis=-1),
    )
    if method.hmeta_d:
        return units, m_ratio_curves.fixed_d_prime(counts, owner)
    ease = _ease(trials, stratum, method)
    evidence = m_ratio_curves.estimated_d_prime(counts, owner, ease, method.scaled_criterion)
    level = units[by[0]].to_numpy() if by else np.zeros(len(units))
    return units, evidence.tempered(units["trials"].to_numpy(), level)


def _ease(trials: pd.DataFrame, stratum: np.ndarray, method: Method) -> np.ndarray:
    """Each stratum's d′, if it were as accurate as everyone is in the same conditions."""
    columns = filter(None, [method.difficulty, *method.conditions])
    levels = [own for name in columns if (own := as_condition(trials, name)) is not None]
    if not levels:
        return np.ones(stratum.max() + 1)
    levels = [coarse(own) if pd.api.types.is_float_dtype(own) else own for own in levels]
    cells = trials["correct"].astype(float).groupby(levels, dropna=False)
    accuracy = (cells.transform("sum") + 1) / (cells.transform("size") + 2)
    return np.maximum(2 * ndtri(np.bincount(stratum, accuracy) / np.bincount(stratum)), LEAST_EASE)


def _described(units: pd.DataFrame, evidence: Evidence) -> pd.DataFrame:
    """`information` is the share of the variance of N(0, 1) that a person's own trials remove."""
    logs = np.linspace(-4, 2, 61)
    curves = evidence.curves(np.exp(logs))
    shares = softmax([curves - logs**2 / 2, 0 * curves - logs**2 / 2], axis=-1)
    own, prior = shares @ logs**2 - (shares @ logs) ** 2
    information = np.maximum(1 - own / prior, 0).round(6)
    reasons = {
        "no errors": units["errors"] == 0,
        "one rating only": units["ratings"] < 2,
        "choices near chance": evidence.d_prime < SMALLEST_D_PRIME,
        "confidence no higher when correct": curves[:, 0] > curves[:, 1:].max(axis=1) + 1e-9,
        "next to no information": information < LEAST_INFORMATION,
    }
    flag = pd.Series(np.select(list(reasons.values()), list(reasons), ""), units.index)
    return units.drop(columns="ratings").assign(information=information, flag=flag.mask(flag == ""))
