"""The paper's conclusions, judged from our fits. Its own numbers were not available."""

from functools import partial
from typing import Any

import pandas as pd

from conflab.review.claims import NO_RESULT, Verdict, claims_table, on_simulated
from conflab.tables import matching


def claims(printed: pd.DataFrame, comparison: pd.DataFrame) -> pd.DataFrame:
    judges = {"beats": partial(_beats, comparison)}
    return claims_table(printed, judges, on_simulated(printed, comparison))


def _beats(comparison: pd.DataFrame, row: Any) -> Verdict:
    """One rule beats another if the 95% interval of their summed difference is above zero."""
    fit = {"experiment": row.experiment, "variant": row.variant, "criterion": row.criterion}
    found = matching(comparison, **fit, reference=row.better, model=row.worse)
    if found["ci_low"].isna().all():
        return NO_RESULT
    result = found.iloc[0]
    note = (
        f"Summed {row.criterion.upper()} of {row.worse} minus {row.better} over {result['n']} "
        f"participants; 95% interval {result['ci_low']:.0f} to {result['ci_high']:.0f}."
    )
    if result["ci_low"] <= 0 < result["difference"]:
        note += " The direction agrees, but the interval includes zero."
    return Verdict(result["ci_low"] > 0, result["difference"], note, result[["ci_low", "ci_high"]])
