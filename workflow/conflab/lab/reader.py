"""A lab's files as the common trial table.

Columns that only one analysis uses have a colon in their names, which no factor's name has.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.lab.fits import report
from conflab.lab.names import factor_names, measure_names
from conflab.trials import columns as parse
from conflab.trials.delimited import TextTable, each_distinct
from conflab.trials.dual_decisions import DECISION_KEYS, IDENTIFIERS, RESPONSES, dual_decisions
from conflab.trials.exclusions import RESPONSE_TIMES
from conflab.trials.formats import DataFile, open_file, open_frame
from conflab.trials.options import PREFIX, option_headings, read_options
from conflab.trials.rows import NO_RESPONSE, Column, code, headings_of, name_of, read_rows

Settings = Mapping[str, Any]
# The settings that reading depends on.
READ_KEYS = (
    *("sheet", "columns", "rt_unit", "confidence_scale", "within", "between", "subset_columns"),
    *("levels", "keep", "drop", "missing", "recode", "negative_rt", "difficulty", "time_pressure"),
    *("context", "options", "dual_decision", "measures"),
)


def read_trials(data: Sequence[Path] | pd.DataFrame, settings: Settings) -> pd.DataFrame:
    wanted = _wanted(settings)
    headings = headings_of(wanted, settings)
    _check_mentions(settings, headings)
    files: Iterable[DataFile] = (
        [open_frame(data)]
        if isinstance(data, pd.DataFrame)
        else (open_file(path, headings, settings.get("sheet")) for path in data)
    )
    table = _without_pauses(read_rows(files, wanted, settings), settings)
    names = {role: name_of(column) for role, column in settings["columns"].items()}
    trials = pd.DataFrame({"participant": _participants(table, names.get("participant"))})
    if "confidence" in names:
        scale = settings["confidence_scale"]
        trials["confidence"] = parse.confidence(table, names["confidence"], scale)
    for role in (role for role in RESPONSE_TIMES if role in names):
        negative = settings.get("negative_rt", False)
        trials[role] = parse.seconds(table, names[role], settings["rt_unit"], negative=negative)
    trials = trials.assign(**_choices(table, names, scored="options" in settings))
    if "options" in settings:
        options = read_options(table, settings["options"], trials.get("correct"))
        trials[list(options)] = options
        trials[PREFIX + "report"] = report(trials, settings["confidence_scale"])
        if "correct" not in trials:
            trials["correct"] = options[PREFIX + "choice"].map({1: 1.0, 2: 0.0, 3: 0.0})
    for heading, name in factor_names(settings).items():
        if name not in trials:
            trials[name] = parse.levels(table, heading)
        if heading in settings["between"]:
            trials[name] = _constant(table, heading, trials[name], trials["participant"])
    for heading, name in measure_names(settings).items():
        trials[name] = parse.numbers(table, heading)
    trials = trials.assign(**_conditions(table, settings))
    if "dual_decision" in settings:
        trials = _dual_decisions(table, trials, settings["dual_decision"])
    for role in ("confidence", "correct", *RESPONSE_TIMES):
        if role in names and trials[role].isna().all():
            raise InputError(
                f"{table.path}, column '{names[role]}': no trial has a value. Check "
                f"'columns.{role}', and the rows that 'keep' and 'drop' leave."
            )
    return trials.reset_index(drop=True)


def _wanted(settings: Settings) -> list[Column]:
    named = [
        *(settings.get(key, {}).get("column") for key in ("difficulty", "time_pressure")),
        *(settings.get("context", {}).get(key) for key in ("block", "strength")),
        *settings.get("dual_decision", {}).get("columns", {}).values(),
        *settings.get("measures", []),
        *option_headings(settings.get("options", {})),
    ]
    return [*settings["columns"].values(), *factor_names(settings), *filter(None, named)]


def _check_mentions(settings: Settings, headings: list[str]) -> None:
    """A misspelt column here would otherwise change nothing, silently."""
    for key in ("recode", "missing", "levels"):
        for heading in settings[key] if isinstance(settings.get(key), Mapping) else ():
            if heading not in headings:
                raise InputError(
                    f"The study file's '{key}' names '{heading}', which is none of the columns "
                    f"that it uses. {suggestion(heading, headings)}"
                )


def _without_pauses(table: TextTable, settings: Settings) -> TextTable:
    """Without rows of instructions, which are empty but for who took part."""
    about_people = [settings["columns"].get("participant"), *settings["between"]]
    own = table.cells.drop(columns=about_people, errors="ignore")
    kept = (own != "").any(axis="columns")
    return replace(table, cells=table.cells[kept]) if kept.any() else table


def _participants(table: TextTable, column: str | None) -> pd.Series:
    if column:
        return parse.participants(table, column)
    files = table.cells.index.to_frame()["file"]
    paths = {file: Path(file).absolute() for file in files.unique()}
    common = os.path.commonpath([path.parent for path in paths.values()])
    return files.map(
        {f: p.relative_to(common).with_suffix("").as_posix() for f, p in paths.items()}
    )


def _choices(table: TextTable, names: Mapping[str, str], scored: bool) -> dict[str, pd.Series]:
    """`correct`, `stimulus` and `response`. Between two stimuli, any two give the third."""
    found = {r: parse.levels(table, names[r]) for r in ("stimulus", "response") if r in names}
    codes = {role: each_distinct(table.cells[names[role]], code) for role in found}
    stimuli = set(codes["stimulus"].unique()) - {""} if "stimulus" in codes else set()
    if "response" in codes:
        silent = codes["response"].isin(list({"", *NO_RESPONSE} - stimuli))
        found["response"] = found["response"].mask(silent)
    if "correct" in names:
        found["correct"] = parse.outcomes(table, names["correct"])
    if len(codes) == 2:
        known = codes["response"].isin(list(stimuli))
        agree = (codes["stimulus"] == codes["response"]).astype(float)
        agree = agree.where(known & (codes["stimulus"] != ""))
        if "correct" in found:
            complaint = (
                f"contradicts '{names['stimulus']}' and '{names['response']}'. Correct the row or, "
                "if responses have other codes than stimuli, remove 'columns.response'"
            )
            table.require(agree + found["correct"] != 1, names["correct"], complaint)
        else:
            complaint = (
                f"is none of the stimuli ({', '.join(sorted(stimuli)[:10])}). Give both the same "
                f"codes with 'recode', name a column as 'correct', {parse.OR_MISSING}"
            )
            table.require(known | silent | scored, names["response"], complaint)
            found |= {} if scored else {"correct": agree}
    for given, derived in (("stimulus", "response"), ("response", "stimulus")):
        two = found[given].dropna().unique() if given in found else []
        if len(two) == 2 and "correct" in found and (given == "stimulus" or derived not in found):
            other = found[given].map({two[0]: two[1], two[1]: two[0]})
            absent = found["correct"].isna() | found.get(derived, found[given]).isna()
            found[derived] = found[given].where(found["correct"] == 1, other).mask(absent)
    return found


def _constant(table: TextTable, heading: str, values: pd.Series, person: pd.Series) -> pd.Series:
    """A between factor. Where it is written once for a person, it holds for all their trials."""
    first = values.groupby(person).transform("first")
    same = (values == first) | values.isna()
    if not same.all():
        row = np.argmin(same.to_numpy())
        complaint = (
            f"differs from '{first.iloc[row]}' in an earlier row of participant "
            f"{person.iloc[row]}, but a between factor has one level for each person. List it "
            "under 'within', or give people in different groups different identifiers"
        )
        table.require(same, heading, complaint)
    return first


def _conditions(table: TextTable, settings: Settings) -> dict[str, pd.Series]:
    """What the 13 patterns and the context test need to know of each trial."""
    found, orders = {}, settings.get("levels", {})
    for heading, order in orders.items():
        listed = each_distinct(table.cells[heading], code).isin(["", *map(code, order)])
        table.require(listed, heading, "is not listed under 'levels'. Add it there")
    if difficulty := settings.get("difficulty"):
        heading = difficulty["column"]
        if heading in orders:
            ranks = {code(level): float(rank) for rank, level in enumerate(orders[heading])}
            values = each_distinct(table.cells[heading], code).map(ranks)
        else:
            values = parse.numbers(table, heading, "Give the levels' order under 'levels'")
        found["patterns:difficulty"] = values if difficulty["harder"] == "higher" else 0 - values
    if pressure := settings.get("time_pressure"):
        codes = each_distinct(table.cells[pressure["column"]], code)
        for level in pressure["pressed"]:
            if not (codes == code(level)).any():
                raise InputError(
                    f"{table.path}, column '{pressure['column']}': no row holds '{level}', which "
                    "'time_pressure.pressed' names. "
                    + suggestion(level, table.cells[pressure["column"]].unique()[:30])
                )
        pressed = codes.isin(list(map(code, pressure["pressed"]))).astype(float)
        found["patterns:time_pressure"] = pressed.where(codes != "")
    for key in ("block", "strength"):
        if heading := settings.get("context", {}).get(key):
            found[f"context:{key}"] = parse.levels(table, heading)
    return found


def _dual_decisions(table: TextTable, rows: pd.DataFrame, dual: Settings) -> pd.DataFrame:
    """A row for each trial, with the ratings, times and factors of its first decision's row."""
    columns = {**dual["columns"], "participant": "(participant)"}
    cells = table.cells.assign(**{"(participant)": rows["participant"]})
    decided = [heading for key, heading in columns.items() if key.startswith(DECISION_KEYS)]
    codes = cells[decided].apply(each_distinct, function=code)
    lacking = codes.isin(["", *NO_RESPONSE]).any(axis="columns")
    if "decision" in columns:
        trial = [cells[columns[key]] for key in IDENTIFIERS if key in columns]
        lacking = lacking.groupby(trial).transform("any")
        rows = rows[table.codes(columns["decision"], (1, 2)) == 1]
    if lacking.all():
        raise InputError(f"{table.path}: no trial has both decisions. Check 'dual_decision'.")
    tables = [
        TextTable(Path(file), own.droplevel("file"))
        for file, own in cells[~lacking].groupby(level="file", sort=False)
    ]
    paired = dual_decisions(tables, columns, dual.get("responses", RESPONSES))
    return rows.assign(**paired.drop(columns=list(IDENTIFIERS), errors="ignore"))
