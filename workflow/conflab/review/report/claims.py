"""Claims as the report shows them, and their counts by what they were checked on."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from conflab.engine.closing import STATUS_WORDS
from conflab.review.numbers import brief, is_number
from conflab.spreadsheet import Row

Claim = dict[str, Any]
# As each reads after a count of claims.
BASES = {
    "own data": "on the source's own data",
    "other data": "on other data",
    "theory": "in theory",
    "simulation": "by simulation",
}
STATUSES = {
    "differs": "differs",
    "unverifiable": "cannot be checked",
    "matches": "matches",
    "simulated": "simulated only",
}


def shown_claims(rows: list[Row], pages: str) -> list[Claim]:
    """The columns that explain a claim are optional. Each claim's page goes under `pages`."""
    return [
        {key: row.get(key, "") for key in ("id", "status", "basis", "section", "note")}
        | {
            "description": row.get("description") or row["id"],
            "printed": row["printed"].replace("eta_p2", "η²p"),
            "printed_label": row.get("printed_label") or "Printed",
            "value": row.get("value_text") or _number(row.get("value", "")),
            "value_label": row.get("value_label") or "Recomputed",
            "simulated": row.get("simulated") == "True",
            "tables": list(filter(None, row.get("tables", "").split(";"))),
            "page": f"{pages}/claims/{number}-{_file_name(row['id'])}.html",
        }
        for number, row in enumerate(rows, 1)
    ]


def counts_by_basis(claims: Iterable[Claim]) -> dict[str, dict[str, int]]:
    """For each basis that has claims, the count of each status that occurs."""
    counts = Counter((claim["basis"], claim["status"]) for claim in claims)
    bases = sorted({basis for basis, _ in counts}, key=lambda own: ([*BASES, own].index(own), own))
    return {
        basis: {status: counts[basis, status] for status in STATUS_WORDS if counts[basis, status]}
        for basis in bases
    }


def _file_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]", "_", name)[:80]


def _number(cell: str) -> str:
    return brief(cell, 5) if is_number(cell) else cell
