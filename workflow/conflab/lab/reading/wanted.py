"""The columns that a study file uses, and the rows that its files have in them."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from conflab.lab.names import factor_names
from conflab.lab.reading import derived
from conflab.lab.reading.clues import clues_for
from conflab.lab.reading.codes import changed, check_mentions
from conflab.lab.reading.gather import NUMBER, gather
from conflab.lab.reading.people import People
from conflab.lab.reading.table import FILE, Rows, Settings
from conflab.trials.options import option_headings
from conflab.trials.rows import Column, Filter, heading_of, name_of


def columns_of(settings: Settings) -> list[Column]:
    """Those whose values reach the trials, as against those that only pick rows."""
    named = [
        *(settings.get(key, {}).get("column") for key in ("difficulty", "time_pressure")),
        *(settings.get("context", {}).get(key) for key in ("block", "strength")),
        *settings.get("dual_decision", {}).get("columns", {}).values(),
        *option_headings(settings.get("options", {})),
        *settings.get("measures", []),
        *settings.get("covariates", []),
        *derived.sources_of(settings.get("derive", {})),
        *settings.get("predictors", {}),
    ]
    columns = [*settings["columns"].values(), *factor_names(settings), *filter(None, named)]
    return list({name_of(column): column for column in columns}.values())


def about_trials(rows: Rows, settings: Settings) -> list[str]:
    """The columns that are filled on a trial's row, and empty on a row of instructions."""
    everywhere = {rows.who, FILE, NUMBER, *settings["between"], *rows.joined}
    everywhere |= {*settings.get("fill_down", []), *settings.get("covariates", [])}
    derive = settings.get("derive", {})
    for name, own in derive.items():
        if everywhere & {name, own["column"]}:
            everywhere |= {name, own["column"]}
    # Adding a regression must not change which rows are trials.
    own = [c for c in columns_of({**settings, "predictors": {}}) if isinstance(c, str)]
    return [heading for heading in own if heading in rows.cells and heading not in everywhere]


def raw_rows(
    data: Sequence[Path] | pd.DataFrame, people: Path | pd.DataFrame | None, settings: Settings
) -> tuple[Rows, People | None, dict[str, int]]:
    """Every row as its file has it, the table of participants, and the aborted files' rows."""
    derive, used = settings.get("derive", {}), _headings(settings)
    check_mentions(used, settings)
    # Without a column of identifiers, `participant` stands for the file's name.
    by_file = [] if "participant" in settings["columns"] else ["participant"]
    headings = [heading for heading in used if heading not in (*derive, *by_file)]
    listed = None if people is None else People.read(people, headings, settings)
    own = [heading for heading in headings if not listed or heading not in listed.headings]
    clues = clues_for(settings, listed.namesakes if listed else {})
    rows, aborted = gather(data, own, clues, settings)
    rows = rows.with_columns({h: _filled_down(rows, h) for h in settings.get("fill_down", [])})
    rows = derived.with_parts(rows.with_columns(dict.fromkeys(by_file, rows.cells[FILE])), derive)
    if listed:
        recode = settings.get("recode", {})
        recoded = changed(rows, rows.who, recode.get(rows.who, recode.get("participant", {})))
        rows = derived.with_parts(listed.join(rows, rows.cells[rows.who], recoded), derive)
    return rows, listed, aborted


def marks_of_timeouts(settings: Settings) -> Filter:
    """`no_response` may also be the word none, which switches guessing off."""
    marks = settings.get("no_response", {})
    return marks if isinstance(marks, dict) else {}


def _filled_down(rows: Rows, heading: str) -> pd.Series:
    text = rows.cells[heading]
    return text.where(text != "").groupby(rows.file).ffill().fillna(text)


def _headings(settings: Settings) -> list[str]:
    columns = columns_of(settings)
    filters = [
        *(settings.get(key, ()) for key in ("keep", "drop", "fill_down")),
        marks_of_timeouts(settings),
        *(column["from"] for column in columns if not isinstance(column, str)),
        *(exception.get("where", {}) for exception in settings.get("exceptions", [])),
    ]
    return list(dict.fromkeys([*map(heading_of, columns), *(h for own in filters for h in own)]))
