"""Metacognition for each participant, its means, and their tests.

`designs` are lists of within factors. `scope` is `all` for all of a participant's trials, `cell`
for a cell of the first design, and `factor` for a level of a factor that is compared by itself.
"""

from collections.abc import Iterator
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from conflab.lab.levels import level_texts
from conflab.stats.anova import repeated_measures_anova
from conflab.stats.cells import complete_grid
from conflab.stats.intervals import within_means
from conflab.stats.metacognition import metacognition
from conflab.tables import labelled, leading, stack

MEASURES = (
    *("hit_rate", "false_alarm_rate", "d_prime", "criterion", "meta_d", "m_ratio", "auroc2"),
    *("zroc_slope", "overconfidence", "brier"),
)
# A ratio of two SDs, for which 1/2 and 2 are equally far from 1. Its logarithm is analysed.
RATIO = "zroc_slope"
PADDED = ("meta_d", "m_ratio")
REPADDED = "from m_ratio_repadded, which gave the larger p"
Designs = list[list[str]]


def by_participant(
    trials: pd.DataFrame,
    designs: Designs,
    between: list[str],
    scale: list[float],
    settings: dict[str, Any],
) -> pd.DataFrame:
    table = stack(
        metacognition(trials, by, scale, **settings).assign(scope=scope)
        for scope, by in _scopes(designs)
    )
    groups = trials.groupby("participant")[between].first()
    table = table.join(groups, on="participant") if between else table
    return leading(table, "participant", *between, "scope", *_factors(designs))


def summary(each: pd.DataFrame, designs: Designs, between: list[str]) -> pd.DataFrame:
    table = stack(
        _means(cells, measure, by, between).assign(scope=scope, measure=measure)
        for scope, by, measure, cells in _values(each, designs)
    )
    logged = table["measure"] == RATIO
    ends = ["mean", "ci_low", "ci_high"]
    table.loc[logged, ends], table.loc[logged, ["sd", "sem"]] = np.exp(table[logged][ends]), np.nan
    return leading(table, "scope", "measure", *between, *_factors(designs))


def anova(each: pd.DataFrame, designs: Designs, between: list[str]) -> pd.DataFrame:
    """Groups are compared on all trials, so that nobody is lost to an empty cell."""
    parts: dict[str, list[pd.DataFrame]] = {}
    for _, by, measure, cells in _values(each.dropna(subset=between), designs):
        cells, left_out = _measurable(cells, by)
        tests = repeated_measures_anova(complete_grid(cells, by, between=between))
        if measure in PADDED:
            tests = _weaker(tests, _repadded(cells, measure), by, between)
        tests = tests.assign(levels_left_out=" and ".join(left_out))
        own = [not by or bool(set(by) & set(effect.split(":"))) for effect in tests["effect"]]
        parts.setdefault(measure, []).extend([tests[own]] if any(own) else [])
    table = labelled({measure: stack(tests) for measure, tests in parts.items()}, "measure")
    return table.drop(columns=["mauchly_w", "p_mauchly", "ms_error", "dropped"])


def rows_of(table: pd.DataFrame, scope: str, by: list[str]) -> pd.DataFrame:
    return table[table["scope"] == scope].dropna(subset=by)


def _means(cells: pd.DataFrame, measure: str, by: list[str], between: list[str]) -> pd.DataFrame:
    """An interval that compares cells also holds the one that the other padding gives."""
    table = within_means(cells, by, between)
    if by and measure in PADDED:
        other = within_means(_repadded(cells, measure), by, between)
        table["ci_low"] = np.minimum(table["ci_low"], other["ci_low"])
        table["ci_high"] = np.maximum(table["ci_high"], other["ci_high"])
    return table


def _repadded(cells: pd.DataFrame, measure: str) -> pd.DataFrame:
    # Further digits are the error of the search, which a test of equal people could take for data.
    other = cells["m_ratio_repadded"].round(3) * (cells["d_prime"] if measure == "meta_d" else 1)
    return cells.assign(mean=other.fillna(cells["mean"]))


def _weaker(
    tests: pd.DataFrame, cells: pd.DataFrame, by: list[str], between: list[str]
) -> pd.DataFrame:
    """For each effect, its row of `tests` or its test on `cells`, whichever has the larger p."""
    others = repeated_measures_anova(complete_grid(cells, by, between=between))
    weaker = others["p_corrected"].fillna(1) > tests["p_corrected"]
    others["note"] = others["note"].where(others["p_corrected"].isna(), REPADDED)
    return pd.concat([tests[~weaker], others[weaker]]).sort_index()


def _measurable(cells: pd.DataFrame, by: list[str]) -> tuple[pd.DataFrame, list[str]]:
    """Without levels, at chance or at ceiling, that would cost the test most of its people."""
    left_out, people = [], cells["participant"].nunique()
    while factors := [factor for factor in by if cells[factor].nunique() > 2]:
        values = cells.groupby("participant")["mean"].count()
        if (values == prod(cells[by].nunique())).sum() > people / 2:
            break
        counts = {factor: cells.groupby(factor)["mean"].count() for factor in factors}
        factor = min(factors, key=lambda f: counts[f].min() / max(counts[f].max(), 1))
        if counts[factor].min() == counts[factor].max():
            break
        level = counts[factor].idxmin()
        cells = cells[cells[factor] != level]
        left_out.append(f"{factor} {level_texts([level])[0]}")
    return cells, left_out


def _scopes(designs: Designs) -> list[tuple[str, list[str]]]:
    return [("all", []), *(("factor" if n else "cell", by) for n, by in enumerate(designs))]


def _factors(designs: Designs) -> list[str]:
    return [factor for by in designs for factor in by]


def _values(
    each: pd.DataFrame, designs: Designs
) -> Iterator[tuple[str, list[str], str, pd.DataFrame]]:
    """The rows of each scope, with each measure in turn as their `mean`."""
    for scope, by in _scopes(designs):
        rows = rows_of(each, scope, by)
        for measure in (measure for measure in MEASURES if measure in each):
            values = rows[measure].astype(float)
            yield (
                scope,
                by,
                measure,
                rows.assign(mean=np.log(values) if measure == RATIO else values),
            )
