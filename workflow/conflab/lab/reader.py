"""A lab's files as the common trial table, and a count of the rows that are not in it.

Columns that only one analysis uses have a colon in their names, which no factor's name has.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from conflab.errors import InputError
from conflab.lab.reading import derived, dual, identity, ratings, wanted
from conflab.lab.reading.codes import tidied
from conflab.lab.reading.copies import refuse_copies
from conflab.lab.reading.exceptions import Exceptions
from conflab.lab.reading.ledger import Ledger
from conflab.lab.reading.selection import select
from conflab.lab.reading.sequence import earlier_values
from conflab.lab.reading.table import Rows, Settings
from conflab.lab.reading.unanswered import blank, unanswered, with_withheld_answers
from conflab.lab.reading.values import trial_table
from conflab.trials.rows import heading_of, name_of

# The settings that reading depends on.
READ_KEYS = (
    *("sheet", "wide", "participants", "same_id", "columns", "measures", "derive", "answers"),
    *("rt_unit", "negative_times", "confidence_scale", "confidence_direction", "confidence_ends"),
    *("confidence_cuts", "exceptions", "within", "between", "subset_columns", "levels", "keep"),
    *("drop", "no_response", "missing", "recode", "difficulty", "time_pressure", "context"),
    *("options", "dual_decision", "fill_down", "covariates"),
    *("predictors", "earlier"),
)


@dataclass(frozen=True)
class Reading:
    trials: pd.DataFrame
    # The other rows, counted by `participant`, condition and `rule`.
    left_out: pd.DataFrame
    aborted_files: list[str]


def read_trials(files: Sequence[Path], experiment: Settings) -> tuple[pd.DataFrame, pd.DataFrame]:
    """For the workflow, in which the table of participants is the last of the files."""
    settings = experiment["reading"]
    listed = "participants" in settings
    found = read(files[:-1] if listed else files, files[-1] if listed else None, settings)
    return found.trials, found.left_out


def read(
    data: Sequence[Path] | pd.DataFrame, people: Path | pd.DataFrame | None, settings: Settings
) -> Reading:
    names = {role: name_of(column) for role, column in settings["columns"].items()}
    derive, task = settings.get("derive", {}), settings.get("dual_decision")
    raw, listed, aborted = wanted.raw_rows(data, people, settings)
    ledger = Ledger(len(raw.cells), list(aborted.values()))

    columns = [column for column in wanted.columns_of(settings) if heading_of(column) in raw.cells]
    everything = select(raw, columns, wanted.about_trials(raw, settings), settings, ledger)
    everything = tidied(everything, ledger.trials, [raw.who, *columns], settings)
    everything = with_withheld_answers(everything, names, settings)
    rows = everything.only(ledger.trials)
    derived.check_parts(rows, derive)
    if listed:
        listed.check(rows)

    sittings = identity.sittings_of(rows, settings)
    refuse_copies(sittings, names, settings)
    person = identity.participants(sittings, settings)

    _leave_out_unanswered(raw, rows, names, person, settings, ledger)
    everything = derived.with_numbers(everything, ledger.trials, person, derive)
    decisions = dual.paired(everything.only(ledger.trials), person, task, ledger) if task else {}

    kept = ledger.trials[person.index]
    own = person[kept], sittings.only(kept), Exceptions.of_trials(raw, person[kept], settings)
    trials = trial_table(everything.only(ledger.trials), names, *own, settings).assign(**decisions)
    trials = trials.assign(**earlier_values(trials, everything, own[1], ledger, settings))
    left_out = ledger.counts(everything, person, trials, settings)
    return Reading(trials.reset_index(drop=True), left_out, list(aborted))


def _leave_out_unanswered(
    raw: Rows,
    rows: Rows,
    names: Mapping[str, str],
    person: pd.Series,
    settings: Settings,
    ledger: Ledger,
) -> None:
    """The `rows` that have no response, and those on which nothing at all was measured."""
    task, positions = settings.get("dual_decision"), rows.cells.index
    measures = [name for role, name in names.items() if role not in ("participant", "stimulus")]
    empty = rows
    for name in [*measures, *(m for m in settings.get("measures", []) if m in rows.cells)]:
        empty = empty.only(blank(empty, name)) if len(empty.cells) else empty
    ledger.leave_out([] if task else empty.cells.index, "missing")
    silent = dual.lacking(rows, person, task) if task else unanswered(rows, names, settings)
    for heading, values in wanted.marks_of_timeouts(settings).items():
        silent = silent | raw.matching({heading: values}, "no_response")[positions]
    if ratings.gives_response(settings):
        silent = silent | ratings.undecided(rows, names["confidence"], settings)
    ledger.leave_out(positions[silent], "no_response")
    if "stimulus" in names:  # Nothing was shown either, as on a row of means.
        ledger.leave_out(positions[silent & blank(rows, names["stimulus"])], "not_a_trial")
    if not ledger.trials.any():
        raise InputError(
            f"{rows.everywhere}: no trial has a response. Check 'columns', and the rows that "
            "'keep' and 'drop' leave."
        )
