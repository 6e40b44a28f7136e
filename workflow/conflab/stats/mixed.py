"""The trial-level mixed model that corresponds to a repeated-measures ANOVA."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from math import prod

import numpy as np
import pandas as pd
from scipy.linalg import helmert, khatri_rao

from conflab.stats.anova import effects_of
from conflab.stats.jackknife import FTest, Jackknife
from conflab.stats.reml import CrossProducts, fit_reml

COLUMNS = ("effect", "n", "df1", "df2", "F", "p", "note")
# Of the random slopes' correlations. Weights that follow a few people's chance pattern make tests
# liberal: at 2, an effect that 3 of 12 people inform was rejected in 7.3% of null data sets.
SHRINKAGE = 8
UNREPLICATED = "too few participants: the effect rests on a cell that only one of them has"


def mixed_anova(
    trials: pd.DataFrame, measure: str, factors: Sequence[str], between: Sequence[str] = ()
) -> pd.DataFrame:
    """An F test of each effect. docs/mixed-model.md describes the model and the test.

    Each participant has their own mean in every cell of `factors`, and stays in if a cell is empty.
    """
    named = [*between, *factors]
    valid = trials[list(dict.fromkeys(["participant", measure, *named]))].dropna()
    participant, people = pd.factorize(valid["participant"])
    cell, levels = _cells(valid, named)
    y, tests = valid[measure].to_numpy(float), {}
    obstacle = _obstacle(y, cell, levels, len(people))
    if levels and not obstacle:
        tests = _tests(y, participant, cell, {f: len(own) for f, own in levels.items()}, between)

    def result(effect: tuple[str, ...]) -> dict[str, float | str]:
        if test := tests.get(":".join(effect)):
            return {"df1": test.df1, "df2": test.df2, "F": test.f, "p": test.p, "note": ""}
        lost = [
            f"the measure has values at only one level of {f}" for f in effect if f not in levels
        ]
        return {"note": obstacle or "; ".join(lost) or UNREPLICATED}

    varying = [factor for factor in named if factor in levels or trials[factor].nunique() > 1]
    rows = [{"effect": ":".join(e), "n": len(people), **result(e)} for e in effects_of(varying)]
    return pd.DataFrame(rows, columns=list(COLUMNS))


def _obstacle(y: np.ndarray, cell: np.ndarray, levels: dict[str, pd.Index], people: int) -> str:
    """Why no effect can be tested, if none can."""
    if people < 2:
        return "too few participants: the mixed model needs two"
    shape = [len(values) for values in levels.values()]
    counts = np.bincount(cell, minlength=prod(shape))
    if not counts.all():
        place = zip(levels.items(), np.unravel_index(counts.argmin(), shape), strict=True)
        name = ", ".join(f"{factor} {values[index]}" for (factor, values), index in place)
        return f"nobody has a value in the cell {name}"
    residuals = y - _cell_means(y, cell)[cell]
    if np.abs(residuals).max() <= 1e-10 * np.abs(y).max():
        return "the measure does not vary within any cell"
    return ""


def _tests(
    y: np.ndarray,
    participant: np.ndarray,
    cell: np.ndarray,
    sizes: dict[str, int],
    between: Sequence[str],
) -> dict[str, FTest | None]:
    """Every effect is fixed, and those within participants are random too."""
    effects = _effect_columns(sizes)
    within = _effect_columns({f: size for f, size in sizes.items() if f not in between})
    fixed, random = _design(effects), _design(within)
    group, own_cell = np.divmod(cell, len(random))
    # Fitting what the cells' means leave keeps the digits that large effects would take.
    means = _cell_means(y, cell)
    y = y - means[cell]
    people = np.split(
        np.argsort(participant, kind="stable"), np.bincount(participant).cumsum()[:-1]
    )
    data = CrossProducts.of((fixed[cell[rows]], random[own_cell[rows]], y[rows]) for rows in people)
    fit = fit_reml(data, [1, *(block.shape[1] for block in within.values())], SHRINKAGE)
    jackknife = Jackknife.of(data, fit, group[[rows[0] for rows in people]])
    jackknife = replace(jackknife, coefficients=fit.coefficients + np.linalg.solve(fixed, means))
    ends = np.cumsum([block.shape[1] for block in effects.values()])
    contrasts = np.split(np.eye(len(fixed))[1:], ends[:-1])
    return dict(zip(effects, map(jackknife.test, contrasts), strict=True))


def _cell_means(y: np.ndarray, cell: np.ndarray) -> np.ndarray:
    return np.bincount(cell, y) / np.bincount(cell)


def _cells(trials: pd.DataFrame, factors: Sequence[str]) -> tuple[np.ndarray, dict[str, pd.Index]]:
    """Each trial's cell, with the last factor varying fastest, and each factor's levels."""
    cell, levels = np.zeros(len(trials), int), {}
    for factor in factors:
        codes, values = pd.factorize(trials[factor], sort=True)
        if len(values) > 1:
            cell, levels[factor] = cell * len(values) + codes, values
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
        for effect in effects_of(list(levels))
    }


def _design(effects: dict[str, np.ndarray]) -> np.ndarray:
    """The intercept and the effects: as many columns as cells."""
    cells = 1 + sum(block.shape[1] for block in effects.values())
    return np.column_stack([np.ones(cells), *effects.values()])
