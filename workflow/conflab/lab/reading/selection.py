"""Which rows are trials, and which later rows lend them a value."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.lab.reading.ledger import Ledger
from conflab.lab.reading.table import Rows, Settings, respelled
from conflab.trials.rows import Column, code, name_of

# A kind of screen that comes before this share of the ratings is a part of their trials.
ALWAYS = 0.9
TOTAL = re.compile(r"(?i)(grand )?(total|sum|mean|average)s?:?")


def select(
    rows: Rows,
    columns: Sequence[Column],
    about_trials: Collection[str],
    settings: Settings,
    ledger: Ledger,
) -> Rows:
    """The rows with a column for each value from a later row. The ledger says which are trials.

    A row that is empty in all the columns `about_trials`, as one of instructions is, is none.
    """
    kept, dropped = rows.matching(settings.get("keep", {}), "keep"), np.zeros(len(rows.cells), bool)
    for heading, values in settings.get("drop", {}).items():
        dropped |= rows.matching({heading: values}, "drop")
    later = [column for column in columns if not isinstance(column, str)]
    lenders = {name_of(column): _lenders(rows, column) for column in later}
    lending = np.logical_or.reduce([np.zeros_like(kept), *lenders.values()])
    starts = kept & _filled(rows, about_trials) if later else kept
    if later and not any(set(column["from"]) & set(settings.get("keep", {})) for column in later):
        starts = starts & ~lending if (starts & ~lending).any() else starts
    lent = np.zeros_like(kept)
    if later and starts.any():
        trial = _trial_numbers(rows, starts, lending, later, settings)
        for column in later:
            source = _sources(rows, column, trial, lenders[name_of(column)], starts)
            lent[source[starts & ~dropped & (source >= 0)]] = True
            text = rows.cells[column["column"]].array
            text = text if "" in text.categories else text.add_categories("")
            rows = rows.with_columns(
                {name_of(column): text.take(source, allow_fill=True, fill_value="")}
            )
    chosen = starts & ~dropped & ~_totals(rows)
    if not chosen.any():
        raise InputError(f"{rows.everywhere}: 'keep' and 'drop' leave no rows. Loosen them.")
    if (filled := chosen & _filled(rows, [*about_trials, *lenders])).any():
        chosen = filled
    reasons = {"not_a_trial": ~chosen, "drop": dropped, "keep": ~kept, "later_row": lent & ~chosen}
    for reason, these in reasons.items():
        ledger.leave_out(these, reason)
    return rows


def _totals(rows: Rows) -> np.ndarray:
    """The single rows that a spreadsheet adds below the trials, with a word for an identifier."""
    who = rows.cells[rows.who]
    words = [name for name in who.cat.categories if TOTAL.fullmatch(name)]
    found = who.isin(words).to_numpy()
    return found & (found.sum() <= len(words) * len(rows.files))


def _filled(rows: Rows, names: Collection[str]) -> np.ndarray:
    filled = [(rows.cells[name] != "").to_numpy() for name in names]
    return np.logical_or.reduce(filled) if filled else np.ones(len(rows.cells), bool)


def _lenders(rows: Rows, column: Mapping[str, Any]) -> np.ndarray:
    if column["from"]:
        return rows.matching(column["from"], "from")
    return _filled(rows, [column["column"]])


def _sources(
    rows: Rows,
    column: Mapping[str, Any],
    trial: np.ndarray,
    lenders: np.ndarray,
    starts: np.ndarray,
) -> np.ndarray:
    """For each row, the position of the row that lends its trial a value, or -1."""
    person, decisions = _people(rows).cumsum(), np.flatnonzero(starts)
    last = np.maximum.accumulate(np.where(lenders, np.arange(len(trial)), -1))
    before = np.where((last >= 0) & (trial[last] == trial - 1) & (person[last] == person), last, -1)
    if column.get("earlier"):
        return before
    after = _first_in_trial(trial, lenders)
    changes = np.diff(person[decisions]) != 0
    first, final = decisions[np.append(True, changes)], decisions[np.append(changes, True)]
    place = f"{rows.everywhere}, column '{column['column']}'"
    shifted = np.mean((before[first] >= 0) & (after[final] < 0)) > ALWAYS
    if shifted and np.mean(before[decisions] >= 0) > ALWAYS:
        raise InputError(
            f"{place}: everyone has a value before their first decision, and none after their "
            "last. If it comes before its decision, add earlier: true beside 'from'."
        )
    together = np.sum(lenders[1:] & lenders[:-1]) > ALWAYS * lenders.sum()
    if together and np.mean(after[decisions] >= 0) < 1 - ALWAYS:
        raise InputError(
            f"{place}: the rows that 'from' names stand together, and not each after its "
            "decision. Put the file back in the order in which it was saved."
        )
    return after


def _people(rows: Rows) -> np.ndarray:
    """Whether each row begins another person or file."""
    who = rows.cells[rows.who]
    person = who.cat.codes.where(who != "").ffill().fillna(-1).to_numpy()
    return np.append(False, (np.diff(rows.file) != 0) | (np.diff(person) != 0))


def _first_in_trial(trial: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """For each row, the position of its trial's first candidate, or -1."""
    first, positions = np.full(trial[-1] + 1, -1), np.flatnonzero(candidates)
    trials, places = np.unique(trial[positions], return_index=True)
    first[trials] = positions[places]
    return first[trial]


def _trial_numbers(
    rows: Rows,
    starts: np.ndarray,
    lending: np.ndarray,
    later: Sequence[Mapping[str, Any]],
    settings: Settings,
) -> np.ndarray:
    """A trial lasts until the next decision, kept or not, or the next person or file."""
    begins = starts | _people(rows)
    keep = settings.get("keep", {})
    # The columns that tell a rating's screen from a decision's also tell unkept decisions.
    if screens := {h: keep[h] for column in later for h in column["from"] if h in keep}:
        begins |= rows.matching(screens, "keep") & ~lending

    def rated(beginnings: np.ndarray) -> int:
        return int((_first_in_trial(beginnings.cumsum(), lending)[starts] >= 0).sum())

    alike = like_decisions(rows, starts, settings["columns"]) & ~begins & ~lending
    if keep and alike.any():
        kinds, usual = rows.cells.groupby(list(keep)).ngroup().to_numpy(), rated(begins)
        for kind in np.unique(kinds[alike]):
            own = alike & (kinds == kind)
            # A screen within each trial may repeat its decision's cells, and is no decision.
            if rated(begins | own) > (1 - ALWAYS) * usual:
                begins = begins | own
    return begins.cumsum()


def like_decisions(rows: Rows, starts: np.ndarray, roles: Mapping[str, Column]) -> np.ndarray:
    """Rows whose outcome, or else whose response or time, is filled in as a kept decision's is."""
    for role in ("correct", "response", "decision_rt"):
        if isinstance(heading := roles.get(role), str):
            codes: pd.Series = respelled(rows.cells[heading], code)
            usual = codes.isin(codes[starts].unique()) | (role != "response")
            return (usual & (codes != "")).to_numpy()
    return np.zeros_like(starts)
