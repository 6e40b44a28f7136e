"""Read dual-decision files, with a row for each trial or each decision, and check the task's rule.

The rule: the second stimulus is on the right if, and only if, the first decision was correct.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.trials.delimited import TextTable, each_distinct, read_delimited
from conflab.trials.rows import code

IDENTIFIERS = ("participant", "session", "trial")
# What a file says about one decision. With a row for each trial, these end in _1 and _2.
DECISION_KEYS = ("stimulus", "left", "right", "response", "correct")
RESPONSES = {"left": 0, "right": 1}
CORRECTNESS = {"0": 0, "1": 1, "false": 0, "true": 1}


def read_dual_decisions(
    files: Sequence[Path], columns: Mapping[str, str], responses: Mapping[str, Any] = RESPONSES
) -> pd.DataFrame:
    """The trial table. `columns` gives the files' headings, `responses` their code of each side."""
    check_mapping(columns)
    tables = [read_delimited(path, list(columns.values())) for path in files]
    return dual_decisions(tables, columns, responses).reset_index(drop=True)


def dual_decisions(
    tables: Sequence[TextTable], columns: Mapping[str, str], responses: Mapping[str, Any]
) -> pd.DataFrame:
    """The same from files already read, indexed by the file and row of each first decision."""
    sides = {code(responses["left"]): -1, code(responses["right"]): 1}
    if len(sides) < 2:
        raise InputError(
            "The setting 'responses' gives left and right one code. Give each its own."
        )
    decisions = pd.concat(
        [_decisions(table, columns, sides) for table in tables], ignore_index=True
    )
    first, second = _pair(decisions, columns)
    correct_1 = _check_rule(first, second, columns)
    return trial_table(
        first[[key for key in IDENTIFIERS if key in first]].assign(
            strength_1=first["stimulus"].abs(),
            strength_2=second["stimulus"].abs(),
            correct_1=correct_1.astype(int),
            correct_2=((second["response"] > 0) == correct_1).astype(int),
        )
    ).set_index([first["file"], first["row"]])


def trial_table(trials: pd.DataFrame) -> pd.DataFrame:
    """Add `right_2`, the second response, and `correct`, on which exclusion rules judge people."""
    right = (trials["correct_1"] == trials["correct_2"]).astype(int)
    return trials.assign(right_2=right, correct=trials["correct_1"])


def _endings(columns: Mapping[str, str]) -> tuple[str, ...]:
    return ("",) if "decision" in columns else ("_1", "_2")


def check_mapping(columns: Mapping[str, str]) -> None:
    endings = _endings(columns)
    layout = "decision ('decision' is set)" if "decision" in columns else "trial (no 'decision')"
    start = f"The setting 'columns' describes a row for each {layout}, so it"
    allowed = [*IDENTIFIERS, "decision", *(key + end for end in endings for key in DECISION_KEYS)]
    for key in columns:
        if key not in allowed:
            raise InputError(f"{start} cannot have '{key}'. Choose from: {', '.join(allowed)}.")
    for key in [*(["trial"] if "decision" in columns else []), *(f"response{e}" for e in endings)]:
        if key not in columns:
            raise InputError(f"{start} needs '{key}'. Add that column's heading.")
    for end in endings:
        given = [key for key in ("stimulus", "left", "right") if key + end in columns]
        if given not in (["stimulus"], ["left", "right"]):
            raise InputError(
                f"{start} needs either 'stimulus{end}', or 'left{end}' and 'right{end}'."
            )
    headings = [heading.casefold() for heading in columns.values()]
    for heading in columns.values():
        if headings.count(heading.casefold()) > 1:
            raise InputError(f"The setting 'columns' names '{heading}' twice. Correct one of them.")


def _decisions(
    table: TextTable, columns: Mapping[str, str], sides: Mapping[str, int]
) -> pd.DataFrame:
    """A row for each decision, with its file and line."""
    path = table.path
    rows = pd.DataFrame({"file": str(path), "row": table.cells.index}, index=table.cells.index)
    rows["participant"] = path.stem
    for key in ("participant", "session"):
        if key in columns:
            rows[key] = table.labels(columns[key])
    if "trial" in columns:
        rows["trial"] = table.whole_numbers(columns["trial"])
    else:
        rows["trial"] = np.arange(1, len(rows) + 1)
    parts = []
    for order, end in enumerate(_endings(columns), start=1):
        own = {key: columns[key + end] for key in DECISION_KEYS if key + end in columns}
        parts.append(
            rows.assign(
                decision=order if end else table.codes(columns["decision"], (1, 2)),
                stimulus=_stimulus(table, own),
                response=_decode(table, own["response"], sides, "set 'responses'"),
                correct=_decode(table, own["correct"], CORRECTNESS, "leave it out of 'columns'")
                if "correct" in own
                else np.nan,
            )
        )
    return pd.concat(parts)


def _stimulus(table: TextTable, own: Mapping[str, str]) -> pd.Series:
    """Positive on the right: as given, or the log of the ratio of two amounts."""
    if "stimulus" in own:
        return table.numbers(own["stimulus"])
    left, right = (table.numbers(own[side]) for side in ("left", "right"))
    for side, amount in (("left", left), ("right", right)):
        table.require(amount > 0, own[side], "is not above zero. Give a signed 'stimulus' instead")
    return np.log(right) - np.log(left)


def _decode(table: TextTable, column: str, meanings: Mapping[str, int], remedy: str) -> pd.Series:
    values = each_distinct(
        table.cells[column], lambda cell: meanings.get(code(cell), np.nan), float
    )
    complaint = f"is not one of {', '.join(meanings)}. Correct it, delete the trial, or {remedy}"
    table.require(values.notna(), column, complaint)
    return values


def _pair(decisions: pd.DataFrame, columns: Mapping[str, str]) -> list[pd.DataFrame]:
    """The first and the second decisions, row for row."""
    keys = [key for key in IDENTIFIERS if key in decisions]
    repeated = decisions.duplicated([*keys, "decision"])
    if repeated.any():
        remedy = (
            "Delete the copy or, if numbers start again in each block, set 'session' in 'columns'"
        )
        _refuse(decisions[repeated], columns.get("trial"), f"occurs twice. {remedy}")
    trial = decisions.groupby(keys, sort=False).ngroup()
    alone = ~trial.duplicated(keep=False)
    if alone.any():
        complaint = "has only one of its two decisions. Add the other, or delete this row"
        _refuse(decisions[alone], columns["decision"], complaint)
    ordered = decisions.set_index(trial).sort_index(kind="stable")
    return [ordered[ordered["decision"] == order] for order in (1, 2)]


def _check_rule(first: pd.DataFrame, second: pd.DataFrame, columns: Mapping[str, str]) -> pd.Series:
    """Whether each first decision was correct, once everything that says so agrees."""

    def heading(order: int, *keys: str) -> str | None:
        names = [key if "decision" in columns else f"{key}_{order}" for key in keys]
        return next((columns[name] for name in names if name in columns), None)

    hint = "Correct or delete the trial. If many are affected, check 'responses' and 'columns'"
    sides = []
    for order, rows in ((1, first), (2, second)):
        shown = np.sign(rows["stimulus"]).replace(0, np.nan)
        scored = rows["response"] * (2 * rows["correct"] - 1)
        if (wrong := shown * scored < 0).any():
            complaint = f"scores decision {order} against its stimulus and response. {hint}"
            _refuse(rows[wrong], heading(order, "correct"), complaint)
        sides.append(shown.fillna(scored))
    # +1 if correct. A stimulus of zero strength has no side of its own, but the rule gives it one.
    outcome = (sides[0] * first["response"]).fillna(sides[1])
    if (unknown := outcome.isna()).any():
        complaint = "has two stimuli of zero strength. Add the correctness column to 'columns'"
        _refuse(first[unknown], heading(1, "stimulus", "right"), complaint)
    if (broken := outcome * sides[1] < 0).any():
        was, side = ("correct", "right") if outcome[broken].iloc[0] > 0 else ("an error", "left")
        complaint = (
            f"breaks the task's rule: decision 1 was {was}, so stimulus 2 must be on the {side}. "
            f"{broken.sum()} of {len(broken)} trials break it. {hint}"
        )
        _refuse(second[broken], heading(2, "stimulus", "right"), complaint)
    return outcome > 0


def _refuse(decisions: pd.DataFrame, column: str | None, complaint: str) -> NoReturn:
    row = decisions.iloc[0]
    place = f"{row['file']}, " + (f"column '{column}', " if column else "") + f"row {row['row']}"
    session = f" in session {row['session']}" if "session" in row else ""
    trial = f"trial {row['trial']} of participant {row['participant']}{session}"
    raise InputError(f"{place}: {trial} {complaint}.")
