"""Guess a study's settings from its data. What cannot be told is left as FILL_IN."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from conflab.errors import InputError
from conflab.lab import headings
from conflab.lab.guess_factors import guess_factors
from conflab.lab.headings import plain
from conflab.lab.study_file import FILL_IN
from conflab.trials.columns import OUTCOMES
from conflab.trials.delimited import each_distinct, folded, to_number
from conflab.trials.exclusions import RESPONSE_TIMES
from conflab.trials.formats import open_file
from conflab.trials.rows import NO_RESPONSE, code

# Guesses rest on at most this many rows. A run checks them all.
MOST_ROWS = 300_000
MISSING_CODES = ("-1", "-9", "-99", "-999", "-9999", "99", "999", "9999")
MOST_STIMULI = 10


@dataclass
class Guess:
    # Every cell as `rows.code` spells it.
    cells: pd.DataFrame
    files: int
    settings: dict[str, Any] = field(default_factory=dict)
    # By dotted key: what was seen, or what else could be meant.
    remarks: dict[str, str] = field(default_factory=dict)

    def numbers(self, heading: str) -> pd.Series:
        """Without the codes for a missing value."""
        absent = ["", *NO_RESPONSE, *self.settings.get("missing", {}).get(heading, [])]
        cells = self.cells[heading]
        return each_distinct(cells[~cells.isin(absent)], to_number, float)

    def named(self, names: Sequence[str]) -> list[str]:
        return [heading for name in names for heading in self.cells if plain(heading) == name]


def guess_study(files: Sequence[Path], sheet: str | None = None) -> Guess:
    guess = Guess(_sample(files, sheet), len(files))
    guess.settings["columns"] = _roles(guess)
    _dual_decision(guess)
    everything = guess.cells
    _rows(guess)
    columns = guess.settings["columns"]
    measured = {
        role: everything.loc[everything[column].isin(rows), heading]
        for role, spec in columns.items()
        if isinstance(spec, dict)
        for heading, (column, rows) in [(spec["column"], next(iter(spec["from"].items())))]
    }
    _missing_codes(guess)
    _choices(guess)
    numbers = {
        role: each_distinct(measured[role], to_number, float)
        if role in measured
        else guess.numbers(c)
        for role, c in columns.items()
        if role in ("confidence", *RESPONSE_TIMES) and c != FILL_IN
    }
    _time_unit(guess, [numbers[role].median() for role in RESPONSE_TIMES if role in numbers])
    if "confidence" in columns:
        _scale(guess, numbers.get("confidence", pd.Series([], dtype=float)).dropna())
    if any((guess.cells[heading] == "true").all() for heading in guess.named(["simulated"])):
        guess.settings["simulated"] = True
    settings, remarks = guess_factors(guess.cells, guess.settings)
    guess.settings |= settings
    guess.remarks |= remarks
    return guess


def _sample(files: Sequence[Path], sheet: str | None) -> pd.DataFrame:
    """The columns that every file has, and `(file)`."""
    parts: list[pd.DataFrame] = []
    rows = 0
    for path in files:
        file = open_file(path, headings.KNOWN | {"subj_idx"}, sheet, guessing=True)
        keys = list(map(folded, file.headings))
        names = [
            h for h, key in zip(file.headings, keys, strict=True) if key and keys.count(key) == 1
        ]
        if len(names) < 2:
            raise InputError(
                f"{path} has no row of column headings. Save it as CSV, TSV, Excel or Parquet, "
                "with headings above a row for each trial."
            )
        parts.append(file.read(names).cells.iloc[:MOST_ROWS].assign(**{"(file)": str(len(parts))}))
        if (rows := rows + len(parts[-1])) >= MOST_ROWS:
            break
    cells = pd.concat(parts, join="inner", ignore_index=True).apply(each_distinct, function=code)
    return cells.loc[:, ~cells.isin(["", *NO_RESPONSE]).all()]


def _roles(guess: Guess) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for role, (names, pattern) in headings.ROLES.items():
        free = [h for h in guess.cells if h not in found.values() and _suits(guess, role, h)]
        exact = [heading for heading in guess.named(names.split()) if heading in free]
        loose = [heading for heading in free if re.search(pattern, plain(heading))]
        if exact or len(loose) == 1:
            found[role] = (exact or loose)[0]
        elif loose:
            found[role], guess.remarks[f"columns.{role}"] = FILL_IN, f"one of {', '.join(loose)}"
    if guess.files == 1:
        found.setdefault("participant", FILL_IN)
    found.setdefault("confidence", FILL_IN)
    return found


def _suits(guess: Guess, role: str, heading: str) -> bool:
    if role in ("participant", "stimulus", "response"):
        return True
    cells = guess.cells[heading].head(20_000)
    cells = cells[~cells.isin(["", *NO_RESPONSE])]
    if role == "correct":
        return cells.isin([*OUTCOMES, *MISSING_CODES]).mean() > 0.9
    return each_distinct(cells, to_number, float).notna().mean() > 0.9


def _dual_decision(guess: Guess) -> None:
    found = {key: guess.named(names) for key, names in headings.DUAL_DECISION.items()}
    if all(found[key] for key in found if key != "correct"):
        own = {key: names[0] for key, names in found.items() if names}
        sides = sorted(set(guess.cells[own["response"]]) - {"", *NO_RESPONSE})
        responses: Any = (
            dict(zip(("left", "right"), sides, strict=True)) if len(sides) == 2 else FILL_IN
        )
        guess.settings["dual_decision"] = {"columns": own, "responses": responses}
        guess.settings["columns"] = {
            role: heading
            for role, heading in guess.settings["columns"].items()
            if role == "participant"
            or (role in ("confidence", *RESPONSE_TIMES) and heading != FILL_IN)
        }


def _rows(guess: Guess) -> None:
    """Leave out practice. Where a trial has several rows, find the decision's and the rating's."""
    cells, columns = guess.cells, guess.settings["columns"]
    for screen in guess.named(headings.SCREEN) if columns.get("correct") in cells else []:
        shares = (cells[columns["correct"]] != "").groupby(cells[screen]).mean()
        decisions, others = shares.index[shares > 0.5].tolist(), shares.index[shares <= 0.5]
        if decisions and len(others) and "" not in decisions:
            main = [kind for kind in decisions if not headings.PRACTICE.search(kind)]
            guess.settings["keep"] = {screen: main or decisions}
            guess.cells = cells[cells[screen].isin(main or decisions)]
            if ratings := [kind for kind in others if headings.RATING_SCREEN.search(kind)]:
                _later_rows(guess, {screen: ratings})
            break
    for heading, values in guess.cells.items():
        kinds = values.unique().tolist()
        practice = [
            kind for kind in kinds[:20] if len(kind) < 20 and headings.PRACTICE.search(kind)
        ]
        if headings.PRACTICE.search(heading) and plain(heading).endswith("thisn") and "" in kinds:
            guess.settings.setdefault("keep", {})[heading] = [""]
            guess.cells = guess.cells[guess.cells[heading] == ""]
        elif headings.PRACTICE.search(heading):
            practice = [kind for kind in kinds if kind in ("1", "true", "yes")]
        if 0 < len(practice) < len(kinds) and len(kinds) <= MOST_STIMULI:
            guess.settings.setdefault("drop", {})[heading] = practice
            guess.cells = guess.cells[~guess.cells[heading].isin(practice)]


def _later_rows(guess: Guess, rows: dict[str, list[str]]) -> None:
    columns = guess.settings["columns"]
    own = columns["confidence"]
    if own == FILL_IN or (guess.cells[own] == "").all():
        if (heading := columns.get("response") if own == FILL_IN else own) in guess.cells:
            columns["confidence"] = {"column": heading, "from": rows}
        if (time := columns.get("confidence_rt", columns.get("decision_rt"))) in guess.cells:
            columns["confidence_rt"] = {"column": time, "from": rows}


def _missing_codes(guess: Guess) -> None:
    """A usual code that lies far from the column's other values."""
    for role in ("confidence", "correct", *RESPONSE_TIMES):
        heading = guess.settings["columns"].get(role)
        if isinstance(heading, str) and heading in guess.cells:
            cells = guess.cells[heading]
            rest = guess.numbers(heading)[~cells.isin(MISSING_CODES)].dropna()
            low, high = (rest.min(), rest.max()) if len(rest) else (0, 1)
            for found in sorted(set(MISSING_CODES) & set(cells.unique())):
                if float(found) < 0 <= low or float(found) > 5 * high:
                    guess.settings.setdefault("missing", {}).setdefault(heading, []).append(found)


def _choices(guess: Guess) -> None:
    """Keep `stimulus` and `response` only if they are a few categories that bear out `correct`."""
    columns, cells = guess.settings["columns"], guess.cells
    if "dual_decision" in guess.settings:
        return
    for role in {"stimulus", "response"} & set(columns):
        if columns[role] == FILL_IN or not 2 <= cells[columns[role]].nunique() <= MOST_STIMULI + 1:
            del columns[role]
    if not {"stimulus", "response"} <= set(columns):
        columns.setdefault("correct", FILL_IN)
        return
    shown, chosen = cells[columns["stimulus"]], cells[columns["response"]]
    comparable = chosen.isin(list(set(shown) - {""})) & (shown != "")
    if columns.get("correct") in cells:
        scores = cells[columns["correct"]].map(OUTCOMES)
        if (comparable & ((shown == chosen) + scores == 1)).any():
            del columns["response"]
    elif not comparable.any():
        columns["correct"] = FILL_IN
    else:
        for found in sorted(set(MISSING_CODES) & set(chosen[~comparable])):
            guess.settings.setdefault("missing", {}).setdefault(columns["response"], []).append(
                found
            )


def _time_unit(guess: Guess, medians: list[float]) -> None:
    if set(RESPONSE_TIMES) & set(guess.settings["columns"]):
        units = {"s" if median < 15 else "ms" if median > 100 else FILL_IN for median in medians}
        guess.settings["rt_unit"] = units.pop() if len(units) == 1 else FILL_IN
        guess.remarks["rt_unit"] = f"medians: {', '.join(f'{median:.4g}' for median in medians)}"


def _scale(guess: Guess, values: pd.Series) -> None:
    guess.settings["confidence_scale"] = FILL_IN
    low, high, count = values.min(), values.max(), values.nunique()
    if count < 2:
        return
    guess.remarks["confidence_scale"] = f"{count:,} values from {low:g} to {high:g} were used"
    if count > 20 and high <= 20 and values.isin(range(2, int(high))).mean() > 0.1:
        guess.remarks["confidence_scale"] += ". Are these two scales? Choose one with 'keep'"
    elif low >= 0 and (high <= 1 or 20 < high <= 100):
        top = 1 if high <= 1 else 100
        guess.settings["confidence_scale"] = [top / 2 if low == top / 2 else 0, top]
    elif low % 1 == high % 1 == 0 and high - low <= 20 and low <= 1:
        guess.settings["confidence_scale"] = [low, high]
    if (scale := guess.settings["confidence_scale"]) != FILL_IN:
        guess.settings["confidence_scale"] = [int(e) if e % 1 == 0 else float(e) for e in scale]
