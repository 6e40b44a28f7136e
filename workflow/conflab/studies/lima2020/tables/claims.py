"""The paper's conclusions, judged from our fits. Its own numbers were not available."""

from functools import partial
from typing import Any

import pandas as pd

from conflab.models.family import plain_label
from conflab.review.claims import NO_RESULT, Verdict, claims_table, on_simulated
from conflab.review.numbers import fixed
from conflab.tables import matching

RULES = {
    "difference": "the lead of the most probable category over the runner-up",
    "max": "the probability of being correct, as the Bayesian confidence hypothesis holds",
    "entropy": "the uncertainty over all three categories",
}
RESPONSES = {"joint": "choice and confidence", "confidence_only": "confidence alone"}


def claims(printed: pd.DataFrame, comparison: pd.DataFrame) -> pd.DataFrame:
    judges = {"beats": partial(_beats, comparison)}
    printed = printed.join(pd.DataFrame(map(_in_words, printed.itertuples()), index=printed.index))
    return claims_table(printed, judges, on_simulated(printed, comparison))


def _in_words(row: Any) -> dict[str, str]:
    criterion, better, worse = row.criterion.upper(), *map(plain_label, (row.better, row.worse))
    return {
        "description": (
            f"Experiment {row.experiment}: confidence follows {RULES[row.better]}, rather than "
            f"{RULES[row.worse]} (fits to {RESPONSES[row.variant]}, by {criterion})"
        ),
        "basis": "own data",
        "section": f"Closing slide, and the slides on experiment {row.experiment}",
        "printed_label": "Conclusion on the slides",
        "value_label": f"Summed {criterion} of {worse} less that of {better}",
        "tables": f"experiments/{row.experiment}/{row.variant}/comparison",
    }


def _beats(comparison: pd.DataFrame, row: Any) -> Verdict:
    """One rule beats another if the 95% interval of their summed difference is above zero."""
    fit = {"experiment": row.experiment, "variant": row.variant, "criterion": row.criterion}
    found = matching(comparison, **fit, reference=row.better, model=row.worse)
    if found["ci_low"].isna().all():
        return NO_RESULT
    result = found.iloc[0]
    lead, low, high = (fixed(str(result[key]), 0) for key in ("difference", "ci_low", "ci_high"))
    agrees = result["ci_low"] > 0
    note = (
        f"The 95% interval over {result['n']} participants must lie above zero, and it "
        f"{'does' if agrees else 'does not'}."
    )
    if not agrees:
        direction = "agrees" if result["difference"] > 0 else "is the opposite"
        note += f" The direction {direction}."
    text = f"{lead}, 95% CI {low} to {high}"
    return Verdict(agrees, result["difference"], note, result[["ci_low", "ci_high"]], text)
