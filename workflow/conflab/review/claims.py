"""The claims table: what a paper printed, beside what was recomputed."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from typing import Any

import numpy as np
import pandas as pd

COLUMNS = ("id", "status", "printed", "value", "df1", "df2", "p", "eta_p2", "note")


@dataclass(frozen=True)
class Claim:
    id: str
    printed: str
    # None if the claim cannot be checked; `note` then says why.
    agrees: bool | None
    value: float = np.nan
    df1: float = np.nan
    df2: float = np.nan
    p: float = np.nan
    eta_p2: float = np.nan
    note: str = ""
    # A claim about people that rests on simulated participants is never said to match.
    simulated: bool = False
    # Further columns, such as an interval.
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def status(self) -> str:
        if self.simulated:
            return "simulated"
        return {True: "matches", False: "differs", None: "unverifiable"}[self.agrees]


def claims_table(claims: Iterable[Claim]) -> pd.DataFrame:
    rows = [asdict(claim) | {"status": claim.status} | claim.details for claim in claims]
    table = pd.DataFrame(rows).drop(columns=["agrees", "details"])
    table = table.astype({"df1": "Int64", "df2": "Int64"})
    return table[list(dict.fromkeys([*COLUMNS, *table]))]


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
