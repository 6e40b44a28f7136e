"""The two-choice models' estimates in each condition and group, through the ordinary tests."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from conflab.fitting.variant import Variant
from conflab.lab.two_choice import SKEWED
from conflab.lab.two_choice.fit_tables import design_of
from conflab.models.conditions import suffix
from conflab.models.two_choice.catalogue import MODELS
from conflab.stats.anova import repeated_measures_anova
from conflab.stats.cells import CellGrid, complete_grid
from conflab.stats.tukey import COLUMNS as TUKEY
from conflab.stats.tukey import tukey_hsd
from conflab.tables import leading, stack

KEYS = ["model", "parameter"]
# What a group of parameters is reported as. Its steps and widths mean little by themselves.
REPORTED = {"sensitivity": r"sensitivity(_\d+)?", "boundaries": r"boundary_.*"}


def estimates(
    fits: pd.DataFrame, models: Variant, asked: Sequence[str], columns: Mapping[str, str]
) -> pd.DataFrame:
    """A row for each participant, model, parameter, and cell of the factors by which it varies.

    The parameters are each model's own, and the groups that were `asked` to vary. `columns` has
    each factor's name in the results.
    """
    design, parts = design_of(models), []
    cells = {
        suffix(dict(cell)): dict(cell)
        for condition in design.conditions
        for count in range(len(condition) + 1)
        for cell in combinations(condition.items(), count)
    }
    for name in models:
        groups = [*asked, *(extra.parameter.name for extra in MODELS[name].extras)]
        wanted = re.compile("|".join(REPORTED.get(g, rf"{g}(_\d+)?") for g in groups))
        own = fits[fits["model"] == name].dropna(axis="columns", how="all")
        for column in own:
            parameter = column.partition("[")[0]
            if wanted.fullmatch(parameter):
                levels = {columns[x]: v for x, v in cells[column.removeprefix(parameter)].items()}
                labels = {"model": name, "parameter": parameter, **levels, "estimate": own[column]}
                parts.append(pd.DataFrame({"participant": own["participant"], **labels}))
    order = ["participant", *KEYS, *columns.values(), "estimate"]
    table = stack(parts) if parts else pd.DataFrame()
    table = table.reindex(columns=order).dropna(subset="estimate").reset_index(drop=True)
    skewed = table["parameter"].isin(SKEWED)
    return table.assign(tested=table["estimate"].mask(skewed, np.log1p(table["estimate"][skewed])))


def tests(table: pd.DataFrame, within: Sequence[str], between: Sequence[str]) -> pd.DataFrame:
    """An ANOVA of each parameter, over the groups and the factors by which it varies."""
    parts = [
        repeated_measures_anova(grid).assign(**labels)
        for labels, grid in _grids(table, within, between)
    ]
    if not parts:
        return pd.DataFrame(columns=[*KEYS, "effect", "n", "p_corrected", "note"])
    return leading(stack(parts), *KEYS).drop(columns=["mauchly_w", "p_mauchly", "ms_error"])


def pairs(
    table: pd.DataFrame, within: Sequence[str], between: Sequence[str], factors: Sequence[str]
) -> pd.DataFrame:
    """Tukey's tests between the levels of each of `factors`."""
    parts = [pd.DataFrame(columns=[*KEYS, *TUKEY])]
    for labels, grid in _grids(table, within, between):
        own = [factor for factor in factors if factor in (*grid.levels, *between)]
        parts += [tukey_hsd(grid, [factor], pooled=False).assign(**labels) for factor in own]
    return stack(parts).infer_objects()


def _grids(
    table: pd.DataFrame, within: Sequence[str], between: Sequence[str]
) -> Iterator[tuple[dict[str, Any], CellGrid]]:
    for labels, rows in table.dropna(subset=list(between)).groupby(KEYS, sort=False):
        by = [factor for factor in within if rows[factor].notna().all()]
        if by or between:
            cells = rows.assign(mean=rows["tested"])
            yield dict(zip(KEYS, labels, strict=True)), complete_grid(cells, by, between=between)
