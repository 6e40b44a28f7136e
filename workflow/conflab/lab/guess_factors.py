"""Guess which columns are a study's factors."""

from collections.abc import Mapping
from math import prod
from typing import Any

import pandas as pd

from conflab.lab import headings
from conflab.lab.headings import plain
from conflab.lab.study_file import FILL_IN
from conflab.trials.columns import OUTCOMES
from conflab.trials.delimited import each_distinct, to_number

MOST_LEVELS = 10
MOST_GUESSED = 3
# A factor is guessed only if this share of people still has trials in every cell.
COMPLETE = 0.75
# Accuracy must follow a column by this many standard errors to show which end is harder.
CLEAR = 4


def guess_factors(
    cells: pd.DataFrame, settings: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, str]]:
    """`within`, `between` and `difficulty`, with remarks on each."""
    columns = {role: c for role, c in settings["columns"].items() if isinstance(c, str)}
    correct = _accuracy(cells, columns)
    cells = cells[correct.notna()] if correct.notna().any() else cells
    person = cells[columns["participant"] if columns.get("participant") in cells else "(file)"]
    used = [*columns.values(), *settings.get("dual_decision", {}).get("columns", {}).values()]
    known = cells.drop(columns=[*used, "(file)"], errors="ignore")
    known = known.where(known != "")
    sizes = known.nunique()
    few = [h for h in known if 2 <= sizes[h] <= MOST_LEVELS and known[h].notna().mean() > 0.9]
    varies = known[few].groupby(person).nunique().max() > 1
    kinds = {"within": [h for h in few if varies[h]], "between": [h for h in few if not varies[h]]}
    found: dict[str, Any] = {}
    remarks = {}
    for kind, candidates in kinds.items():
        likely = [h for h in candidates if not headings.INCIDENTAL.search(plain(h))]
        named = [heading for heading in likely if headings.DESIGN.search(plain(heading))]
        chosen: list[str] = []
        for heading in named + [h for h in likely if h not in named] * (len(likely) <= 2):
            if len(chosen) < MOST_GUESSED and _crossed(known[[*chosen, heading]], person, kind):
                chosen.append(heading)
        unsure = len(likely) > 2 and not chosen and kind == "within" and person.nunique() > 1
        found[kind] = FILL_IN if unsure else chosen
        if others := [f"{h} ({sizes[h]} levels)" for h in candidates if h not in chosen]:
            remarks[kind] = f"{'candidates' if unsure else 'others'}: {', '.join(others)}"
    for heading in (h for h in kinds["within"] if headings.DIFFICULTY.search(plain(h))):
        level = each_distinct(cells[heading], to_number, float)
        varied = level.nunique() > 1 and correct.nunique() > 1
        z = level.corr(correct) * len(level) ** 0.5 if varied else 0
        if abs(z) > CLEAR:
            found["difficulty"] = {"column": heading, "harder": "higher" if z < 0 else "lower"}
            remarks["difficulty.harder"] = "told from accuracy"
            break
    return found, remarks


def _accuracy(cells: pd.DataFrame, columns: Mapping[str, str]) -> pd.Series:
    if columns.get("correct") in cells:
        return cells[columns["correct"]].map(OUTCOMES).astype(float)
    if {"stimulus", "response"} <= set(columns):
        shown, chosen = cells[columns["stimulus"]], cells[columns["response"]]
        return (shown == chosen).astype(float).where(chosen != "")
    return pd.Series(float("nan"), cells.index)


def _crossed(factors: pd.DataFrame, person: pd.Series, kind: str) -> bool:
    """Whether an ANOVA could be run on these factors."""
    cells = factors.assign(**{"(person)": person}).dropna().drop_duplicates()
    count = prod(factors.nunique())
    if kind == "between":
        groups = cells.groupby(list(factors)).size()
        return len(groups) == count and groups.min() >= 2
    complete = cells.groupby("(person)").size() == count
    return complete.sum() >= 2 and complete.mean() >= COMPLETE
