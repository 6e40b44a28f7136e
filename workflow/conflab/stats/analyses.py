"""Run the analyses that a study's settings declare."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.stats import anova, tukey
from conflab.stats.cells import CellGrid, cell_means_by_measure, column_of, complete_grid, select
from conflab.tables import leading, require_columns, stack


@dataclass(frozen=True)
class Analysed:
    cell_means: pd.DataFrame
    anova: pd.DataFrame
    tukey: pd.DataFrame


def analyse(trials: pd.DataFrame, analyses: Mapping[str, Mapping[str, Any]]) -> Analysed:
    """Cell means, ANOVA and Tukey tests for each named analysis and each of its measures."""
    participants = trials["participant"].unique().tolist()
    cells, anovas = [], []
    tukeys = [pd.DataFrame(columns=["analysis", "measure", *tukey.COLUMNS])]
    for name, analysis in analyses.items():
        within, between = analysis["factors"], analysis.get("between", [])
        factors, pooled = [*between, *within], analysis.get("tukey_error") == "pooled"
        effects = [effect.split(":") for effect in analysis.get("tukey", [])]
        for factor in {factor for effect in effects for factor in effect} - set(factors):
            hint = suggestion(factor, factors)
            raise InputError(f"Analysis '{name}': tukey names '{factor}', not a factor. {hint}")
        where = analysis.get("where", {})
        used = ["participant", *factors, *where, *map(column_of, analysis["measures"])]
        require_columns(trials, used)
        chosen = select(trials[list(dict.fromkeys(used))], where)
        for measure, means in cell_means_by_measure(chosen, analysis["measures"], factors).items():
            grid = complete_grid(means, within, participants, between)
            cells.append(_labelled(means, name, measure))
            anovas.append(_labelled(anova.repeated_measures_anova(grid), name, measure))
            pairs = [_pairs(grid, effect, pooled) for effect in effects]
            tukeys += [_labelled(table, name, measure) for table in pairs]
    return Analysed(stack(cells), stack(anovas), stack(tukeys).infer_objects())


def _pairs(grid: CellGrid, effect: list[str], pooled: bool) -> pd.DataFrame:
    """An interaction's cells never get the pooled error, which rejects most true nulls."""
    table = tukey.tukey_hsd(grid, effect, pooled=pooled and len(effect) == 1)
    if pooled and len(effect) > 1:
        table.loc[table["p"].notna(), "note"] = "the pooled error is for main effects only"
    return table


def _labelled(table: pd.DataFrame, analysis: str, measure: str) -> pd.DataFrame:
    return leading(table.assign(analysis=analysis, measure=measure), "analysis", "measure")
