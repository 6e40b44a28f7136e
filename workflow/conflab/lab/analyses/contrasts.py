"""The planned contrasts, and the t tests of factors with two levels."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from conflab.engine.settings import Settings
from conflab.lab.analysis import Analysis, Lab
from conflab.lab.contrast_weights import contrast_settings, has_contrasts
from conflab.lab.levels import level_code
from conflab.lab.references import HOLM
from conflab.stats.cells import cell_means_by_measure
from conflab.stats.simple_effects import holm

LABELS = ("contrast", "planned", "measure", "comparison", "at", "test")
TEXTS = {"type": "array", "minItems": 1, "items": {"type": "string"}}
EXAMPLE = "as in {cost: {compare: {load: [high, low]}}}"
FORM = f"each contrast a name and 'compare', {EXAMPLE}"
# The schema of one contrast. `contrast_settings` checks the rest, against the trials.
CONTRAST = {
    "type": "object",
    "description": FORM,
    "additionalProperties": False,
    "required": ["compare"],
    "properties": {
        "compare": {"type": "object", "minProperties": 1, "description": FORM},
        "at": {
            "type": "object",
            "description": "factors with their levels, as in {group: patients}",
            "additionalProperties": TEXTS,
        },
        "measures": TEXTS,
    },
}


def _methods(lab: Lab) -> Iterator[str]:
    every = contrast_settings(lab.trials, lab.study)
    if planned := [own["name"] for own in every if own["planned"]]:
        yield (
            f"The planned contrasts ({', '.join(planned)}) were two-sided t tests of weighted cell "
            "means, with p adjusted over the contrasts of each measure (Holm, 1979)."
        )
    if others := [own["name"] for own in every if not own["planned"]]:
        yield f"The two levels of {' and of '.join(others)} were compared by a two-sided t test."
    if any(set(own["compared"]) & set(lab.between) for own in every):
        yield "Comparisons of groups did not assume equal variances."
    yield "Bayes factors had a Cauchy prior of scale 0.707 (Rouder et al., 2009)."


ANALYSIS = Analysis(
    "contrasts and t tests",
    needs=lambda lab: {
        "a factor with two levels, or the key 'contrasts'": has_contrasts(lab.trials, lab.study)
    },
    keys={
        "contrasts": {
            "type": "object",
            "description": f"a name for each, {EXAMPLE}",
            "additionalProperties": CONTRAST,
        }
    },
    settings=lambda lab: {"contrasts": contrast_settings(lab.trials, lab.study)},
    methods=_methods,
    references=HOLM
    | {
        "Rouder et al., 2009": "Rouder, J. N., Speckman, P. L., Sun, D., Morey, R. D., & Iverson, "
        "G. (2009). Bayesian t tests for accepting and rejecting the null hypothesis. Psychonomic "
        "Bulletin & Review, 16(2), 225–237."
    },
)


@ANALYSIS.table(
    "contrasts",
    "The planned contrasts, and a t test of each factor with two levels, on everyone who has the "
    "cells that it needs. Judge each by p (Holm), which adjusts p over its family: the planned "
    "contrasts of one measure. Intervals and Bayes factors are not adjusted.",
    show=True,
)
def contrasts(
    trials: pd.DataFrame, within: list[str], between: list[str], contrasts: list[Settings]
) -> pd.DataFrame:
    """`p_holm` adjusts `p` over a `family`: the planned contrasts of one measure.

    A t test that nobody planned stands alone, as its factor's main effect does in the ANOVA.
    """
    from conflab.stats.contrasts import COLUMNS  # It loads pingouin.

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
    columns = [*LABELS, *COLUMNS, "p_holm", "family", "dropped", "note"]
    table = pd.DataFrame(rows, columns=columns).astype({"p": float})
    planned = table[table["planned"]].groupby("measure")["p"]
    table["p_holm"] = table["p"]
    table.loc[table["planned"], "p_holm"] = planned.transform(lambda p: holm(p.to_numpy()))
    table["family"] = planned.transform("count").reindex(table.index, fill_value=1).astype(int)
    return table


def _tested(
    cells: pd.DataFrame, contrast: Settings, within: list[str], between: list[str]
) -> dict[str, Any]:
    from conflab.stats.contrasts import contrast_test

    weights = contrast["weights"]
    own = {factor: weights[factor] for factor in within}
    if set(contrast["compared"]) & set(between):
        groups = {factor: weights[factor] for factor in between}
        return {"test": "Welch"} | contrast_test(cells, own, groups)
    for factor in between:
        cells = cells[cells[factor].isin(weights[factor])]
    levels = np.prod([np.count_nonzero([*weights[f].values()]) for f in contrast["compared"]])
    return {"test": "paired" if levels == 2 else "one-sample"} | contrast_test(cells, own)
