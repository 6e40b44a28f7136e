"""The planned contrasts, and the t tests of factors with two levels."""

from typing import Any

import numpy as np
import pandas as pd

from conflab.engine.settings import Settings
from conflab.lab.levels import level_code
from conflab.stats import contrasts as tests
from conflab.stats.cells import cell_means_by_measure
from conflab.stats.simple_effects import holm

LABELS = ("contrast", "planned", "measure", "comparison", "at", "test")
COLUMNS = (*LABELS, *tests.COLUMNS, "p_holm", "family", "dropped", "note")


def contrasts(
    trials: pd.DataFrame, within: list[str], between: list[str], contrasts: list[Settings]
) -> pd.DataFrame:
    """`p_holm` adjusts `p` over a `family`: the planned contrasts of one measure.

    A t test that nobody planned stands alone, as its factor's main effect does in the ANOVA.
    """
    measures = list(dict.fromkeys(measure for own in contrasts for measure in own["measures"]))
    factors = [*between, *within]
    codes = {f: {v: level_code(v) for v in trials[f].dropna().unique().tolist()} for f in factors}
    cells = {
        measure: own.assign(**{factor: own[factor].map(codes[factor]) for factor in factors})
        for measure, own in cell_means_by_measure(trials, measures, factors).items()
    }
    rows = [
        {"contrast": own["name"], "measure": measure}
        | {key: own[key] for key in ("planned", "comparison", "at")}
        | _tested(cells[measure], own, within, between)
        for own in contrasts
        for measure in own["measures"]
    ]
    table = pd.DataFrame(rows, columns=COLUMNS).astype({"p": float})
    planned = table[table["planned"]].groupby("measure")["p"]
    table["p_holm"] = table["p"]
    table.loc[table["planned"], "p_holm"] = planned.transform(lambda p: holm(p.to_numpy()))
    table["family"] = planned.transform("count").reindex(table.index, fill_value=1).astype(int)
    return table


def _tested(
    cells: pd.DataFrame, contrast: Settings, within: list[str], between: list[str]
) -> dict[str, Any]:
    weights = contrast["weights"]
    own = {factor: weights[factor] for factor in within}
    if set(contrast["compared"]) & set(between):
        groups = {factor: weights[factor] for factor in between}
        return {"test": "Welch"} | tests.contrast_test(cells, own, groups)
    for factor in between:
        cells = cells[cells[factor].isin(weights[factor])]
    levels = np.prod([np.count_nonzero([*weights[f].values()]) for f in contrast["compared"]])
    return {"test": "paired" if levels == 2 else "one-sample"} | tests.contrast_test(cells, own)
