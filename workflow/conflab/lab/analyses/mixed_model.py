"""The trial-level counterpart of the main ANOVA."""

from collections.abc import Iterator
from math import prod

import pandas as pd

from conflab.lab import needs
from conflab.lab.analysis import Analysis, Lab
from conflab.lab.references import SATTERTHWAITE
from conflab.stats.cells import column_of
from conflab.tables import labelled

# The cost of a fit grows with the cube of this.
MOST_CELLS = 64


def _needs(lab: Lab) -> dict[str, bool]:
    cells = prod(lab.trials[factor].nunique() for factor in lab.within + lab.between)
    return needs.a_factor(lab) | {f"at most {MOST_CELLS} cells": cells <= MOST_CELLS}


def _methods(lab: Lab) -> Iterator[str]:
    random = "an intercept for each participant"
    if lab.within:
        random += ", with correlated slopes for every contrast within participants and a "
        random += "penalty on their covariance"
    yield (
        "Single trials of each measure were fitted with a linear mixed model by restricted maximum "
        f"likelihood. Its fixed effects were {' × '.join(lab.between + lab.within)}, and its "
        f"random effects were {random}."
    )
    yield (
        "Each F took its error from leaving out one participant at a time (the jackknife), with "
        "approximate degrees of freedom (after Satterthwaite, 1946)."
    )


ANALYSIS = Analysis(
    "the mixed model",
    needs=_needs,
    methods=_methods,
    references=SATTERTHWAITE,
)


@ANALYSIS.table(
    "mixed_model",
    "A linear mixed model of single trials, by REML, in which each participant has their own "
    "pattern over the cells, and stays in if a cell is empty. Each F takes its error and degrees "
    "of freedom from the participants who inform the effect, and needs no further correction.",
    show=True,
)
def mixed_model(
    trials: pd.DataFrame, within: list[str], between: list[str], measures: list[str]
) -> pd.DataFrame:
    from conflab.stats.mixed import mixed_anova  # It loads scipy.optimize.

    parts = {m: mixed_anova(trials, column_of(m), within, between) for m in measures}
    return labelled(parts, "measure")
