"""Apply `recode` and `missing`, each to the column that it means and to no other."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.lab.reading.table import Rows, Settings, respelled
from conflab.trials.delimited import to_number
from conflab.trials.rows import Column, code, heading_of, name_of, standing_for, unwrapped

# What a missing value becomes, which tells it from a cell that was empty.
ABSENT = "NaN"


def tidied(rows: Rows, trials: np.ndarray, columns: Sequence[Column], settings: Settings) -> Rows:
    """These columns, without brackets around their values, recoded and with missing ones marked."""
    changes: dict[str, dict[str, str]] = {name_of(column): {} for column in columns}
    missing = settings.get("missing", {})
    if not isinstance(missing, Mapping):
        _spare_outcomes(missing, settings)
    by_key = {
        "recode": settings.get("recode", {}),
        "missing": {
            subject: dict.fromkeys(values, ABSENT)
            for subject, values in (missing.items() if isinstance(missing, Mapping) else ())
        },
    }
    for key, subjects in by_key.items():
        for subject, own in subjects.items():
            names = _columns_meant(subject, columns, rows, settings)
            if len(names) > 1:
                names = _settled(names, key, subject, list(own), rows.only(trials), settings)
            for name in names:
                changes[name] |= own
    for name in () if isinstance(missing, Mapping) else set(changes) - {rows.who}:
        changes[name] |= dict.fromkeys(missing, ABSENT)
    return rows.with_columns({name: changed(rows, name, own) for name, own in changes.items()})


def changed(rows: Rows, name: str, changes: Mapping[str, str]) -> pd.Series:
    text = rows.cells[name]
    new = np.array(list(map(unwrapped, text.cat.categories)), object)
    if changes:
        meant = standing_for(changes, text.cat.categories, people=name == rows.who)
        for old, cells in meant.items():
            new[cells] = changes[old]
    return respelled(text, new)


def check_mentions(headings: Sequence[str], settings: Settings) -> None:
    """A misspelt column here would otherwise change nothing, silently."""
    for key in ("recode", "missing", "levels"):
        roles = [] if key == "levels" else ["participant", *settings["columns"]]
        for subject in settings[key] if isinstance(settings.get(key), Mapping) else ():
            if subject not in (*headings, *roles):
                raise InputError(
                    f"The study file's '{key}' names '{subject}', which is none of the columns "
                    f"that it uses. {suggestion(subject, [*headings, *roles])}"
                )


def _columns_meant(
    subject: str, columns: Sequence[Column], rows: Rows, settings: Settings
) -> list[str]:
    """Those with this heading, or else the one with this role."""
    names = [name_of(column) for column in columns if heading_of(column) == subject]
    role = ({"participant": rows.who} | settings["columns"]).get(subject)
    if not names and role in columns:
        names = [name_of(role)]
    return list(dict.fromkeys(names))


def _settled(
    names: list[str], key: str, subject: str, values: list[str], trials: Rows, settings: Settings
) -> list[str]:
    """Which of the roles under one heading a change is for, such as the choice or the rating."""
    roles = {role: name_of(c) for role, c in settings["columns"].items() if name_of(c) in names}
    held = {
        name: {
            value for value in values if code(value) in set(map(code, trials.cells[name].unique()))
        }
        for name in names
    }
    shared = set.intersection(*held.values())
    if key == "missing":  # A code that is no rating is missing in both.
        low, high = settings.get("confidence_scale", (0, 0))
        shared = {value for value in shared if low <= to_number(value) <= high}
    if not shared or "confidence" not in roles:
        return names
    if subject in roles and held[roles[subject]] == set.union(*held.values()):
        return [roles[subject]]
    raise InputError(
        f"{trials.everywhere}, column '{subject}': '{key}' changes '{min(shared)}', which occurs "
        f"as {' and as '.join(roles)}. Under '{key}', list each role's changes by its name."
    )


def _spare_outcomes(missing: Sequence[str], settings: Settings) -> None:
    for value in missing if "correct" in settings["columns"] else ():
        if code(value) in ("0", "1"):
            raise InputError(
                f"'missing' lists {value} for every column, and so for accuracy too. Name the "
                f"column that it is for, as in missing: {{rt: [{value}]}}."
            )
