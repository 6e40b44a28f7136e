"""The paper's conclusions, judged from our fits. Its own numbers were not available."""

from typing import Any

import pandas as pd

from conflab.review.claims import Claim, claims_table


def claims(printed: pd.DataFrame, comparison: pd.DataFrame) -> pd.DataFrame:
    return claims_table(_judge(row, comparison) for row in printed.itertuples())


def _judge(row: Any, comparison: pd.DataFrame) -> Claim:
    """One rule beats another if the 95% interval of their summed difference is above zero."""
    keys = {"experiment": row.experiment, "variant": row.variant, "criterion": row.criterion}
    keys |= {"reference": row.better, "model": row.worse}
    found = comparison[(comparison[list(keys)] == pd.Series(keys)).all(axis="columns")]
    if found["ci_low"].isna().all():
        return Claim(
            row.id, row.statement, None, note="These settings do not give this comparison."
        )
    result = found.iloc[0]
    note = (
        f"Summed {row.criterion.upper()} of {row.worse} minus {row.better} over {result['n']} "
        f"participants; 95% bootstrap interval {result['ci_low']:.0f} to {result['ci_high']:.0f}."
    )
    if result["ci_low"] <= 0 < result["difference"]:
        note += " The direction agrees, but the interval includes zero."
    return Claim(
        row.id,
        row.statement,
        bool(result["ci_low"] > 0),
        result["difference"],
        note=note,
        simulated=bool(result["simulated"]),
        details=result[["ci_low", "ci_high"]].to_dict(),
    )
