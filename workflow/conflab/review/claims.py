"""The claims table: what a paper printed, beside what was recomputed.

A study lists its claims in resources/printed/, each with an `id`, a `kind` and what was `printed`.
It gives `claims_table` a judge for each kind: a function from such a row to a `Verdict`.
A row may also have the columns in `WORDS`, which explain the claim to a reader of the report.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.review.numbers import brief
from conflab.review.sentences import Passage
from conflab.review.wording import joined

COLUMNS = ("id", "status", "printed", "value", "df1", "df2", "p", "eta_p2", "note")
# `basis` is `own data`, `other data`, `theory` or `simulation`. The labels say what `printed` and
# `value_text` are. `tables` names the results that the claim is judged from, joined by `;`.
WORDS = ("description", "basis", "section", "printed_label", "value_label", "tables")
STATUSES: dict[Any, str] = {True: "matches", False: "differs", None: "unverifiable"}
VERBS = {
    "matches": ("matches", "match"),
    "differs": ("differs", "differ"),
    "unverifiable": ("cannot be checked", "cannot be checked"),
    "simulated": ("rests on simulation", "rest on simulation"),
}
NO_CHECK = "none can be checked"
BASES = {
    "own data": "about the authors' own data",
    "other data": "tried on other data",
    "theory": "about the theory",
    "simulation": "that we could only simulate",
}


@dataclass(frozen=True)
class Verdict:
    # None if the claim cannot be checked; `note` then says why.
    agrees: bool | np.bool_ | None
    value: float = np.nan
    note: str = ""
    # Further columns, such as `df1`, `df2`, `p`, `eta_p2` or an interval.
    details: Mapping[str, Any] | pd.Series = field(default_factory=dict)
    # Our result as a reader should see it beside the printed one. By default it is `value`.
    text: str = ""


Judge = Callable[[Any], Verdict]
NO_RESULT = Verdict(None, note="These settings and data do not give this value.")


def claims_table(
    printed: pd.DataFrame,
    judges: Mapping[str, Judge],
    simulated: pd.Series | bool = False,
    carried: Sequence[str] = (),
) -> pd.DataFrame:
    """A row for each row of `printed`, with its `carried` columns.

    `simulated` marks the claims about people that rest on simulated participants. They are never
    said to match, and do without the row's own `note`, which is about the real data.
    """
    rows = []
    for row in printed.assign(simulated=simulated).itertuples():
        if row.kind not in judges:
            hint = suggestion(row.kind, judges)
            raise InputError(f"The printed claim '{row.id}' has the kind '{row.kind}'. {hint}")
        verdict = judges[row.kind](row)
        remark = "" if row.simulated else getattr(row, "note", "")
        words = {name: getattr(row, name, "") for name in WORDS}
        words |= {"basis": "simulation"} if row.simulated else {}
        number = "" if pd.isna(verdict.value) else brief(str(float(verdict.value)))
        rows.append(
            {
                **{name: getattr(row, name) for name in ("id", "printed", "simulated", *carried)},
                "status": "simulated" if row.simulated else STATUSES[verdict.agrees],
                "value": verdict.value,
                "note": f"{verdict.note} {remark}".strip(),
                **words,
                "value_text": verdict.text or number,
                **verdict.details,
            }
        )
    table = pd.DataFrame(rows)
    table = table.reindex(columns=list(dict.fromkeys([*COLUMNS, *table])))
    return table.astype({"df1": "Int64", "df2": "Int64"})


def on_simulated(printed: pd.DataFrame, results: pd.DataFrame) -> pd.Series:
    """Whether each claim's `experiment` is a simulated one in `results`."""
    return printed["experiment"].isin(results.loc[results["simulated"], "experiment"])


def by_digits(printed: str, value: float) -> Verdict:
    agrees = agrees_with_print(printed, value)
    result = "gives" if agrees else "does not give"
    return Verdict(agrees, value, f"Rounded or truncated, our value {result} the printed digits.")


def tally(claims: pd.DataFrame) -> str:
    """`114 match, 6 differ and 17 cannot be checked`, or `all match`."""
    counts = claims["status"].value_counts()
    if len(counts) == 1 and len(claims) > 1:
        return NO_CHECK if "unverifiable" in counts else f"all {VERBS[counts.index[0]][1]}"
    return joined(
        f"{counts[status]} {one if counts[status] == 1 else many}"
        for status, (one, many) in VERBS.items()
        if status in counts
    )


def differences(claims: pd.DataFrame, what: str, heading: str = "") -> Iterator[Passage]:
    """How the claims came out, and then each one that differs. `what` says what they are."""
    text = f"Of the {len(claims)} {what}, {tally(claims)}."
    if claims["basis"].nunique() > 1:
        text = f"There are {len(claims)} {what}."
        for basis, own in claims.groupby("basis", sort=False):
            outcome = "none counts as a match" if basis == "simulation" else tally(own)
            text += f" Of the {len(own)} {BASES[str(basis)]}, {outcome}."
    yield Passage(text, claims["simulated"].any(), "differs", heading)
    for row in claims[claims["status"] == "differs"].itertuples():
        both = f"{row.printed_label}: {row.printed}. {row.value_label}: {row.value_text}."
        yield Passage(f"{row.description}. {both} {row.note}", False, "differs", heading)


def agrees_with_print(printed: str, value: float) -> bool:
    """Whether `value` satisfies a printed `<` or `>`, or gives the printed digits.

    Papers both round and truncate, so either will do.
    """
    if not np.isfinite(value):
        return False
    if printed[0] in "<>":
        bound = float(printed[1:])
        return bool(value < bound if printed[0] == "<" else value > bound)
    # Twelve digits, so that 0.29 stored as 0.28999999999999998 is not truncated to 0.28.
    exact, target = Decimal(f"{value:.12g}"), Decimal(printed)
    return any(exact.quantize(target, way) == target for way in (ROUND_HALF_UP, ROUND_DOWN))
