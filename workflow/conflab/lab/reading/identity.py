"""Tell people apart: one identifier may be one person who came back, or several people."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.lab.reading.clues import AGE, BLOCK, SESSION, SEX, TRIAL
from conflab.lab.reading.exceptions import people_named
from conflab.lab.reading.table import FILE, Rows, Settings, respelled
from conflab.trials import columns as parse
from conflab.trials.rows import code

ONE, SEVERAL, BY_FOLDER = "one_person", "several_people", "one_per_folder"
# As in P1_session2.csv or day2/P1.csv.
SESSION_IN_NAME = re.compile(
    r"(?i)[ _-]*(?<![a-z])(session|sess?|day|visit|run|block|part)[ _-]?\d+/?|[ _-](pre|post)$"
)
# Age or sex that changes more often than this in a person's rows is that of a stimulus.
MOST_CHANGES = 2
# Trial numbers that start again in at most this share of people are no part of the design.
RARE = 1 / 3


@dataclass(frozen=True)
class Sittings:
    """A sitting is one identifier's trials in one file, as far as they look like one go."""

    rows: Rows
    # Of each trial's sitting.
    number: np.ndarray
    # For each: `name`, `file`, the `position` of its first row, its `trials` and its `session`.
    table: pd.DataFrame

    def describe(self, number: int, column: str) -> str:
        name, file, position = self.table.loc[number, ["name", "file", "position"]]
        row = self.rows.row[position]
        return f"{self.rows.files[file]}, column '{column}', participant {name} from row {row}"

    def selector(self, number: int) -> str:
        """What picks the sitting under `exceptions`."""
        name, file = self.table.loc[number, ["name", "file"]]
        alone = (self.table["file"] == file).sum() == 1 and len(self.rows.files) > 1
        key, value = ("files", self.rows.files[file]) if alone else ("participants", name)
        return f"{key}: [{json.dumps(value, ensure_ascii=False)}]"

    def only(self, chosen: np.ndarray) -> "Sittings":
        return Sittings(self.rows, self.number[chosen], self.table)


def sittings_of(rows: Rows, settings: Settings) -> Sittings:
    names = _from_files(rows, settings) if rows.who == FILE else parse.participants(rows, rows.who)
    person, people = pd.factorize(names)
    file = rows.file_numbers.to_numpy()
    unit = pd.factorize(file.astype(np.int64) * len(people) + person)[0]
    order = np.argsort(unit, kind="stable")
    begins = np.append(True, np.diff(unit[order]) != 0)
    breaks = [begins, *_breaks(rows, order, begins, settings)]
    number = np.empty(len(unit), np.int64)
    number[order] = np.logical_or.reduce(breaks).cumsum() - 1
    first = order[np.logical_or.reduce(breaks)]
    table = pd.DataFrame(
        {
            "name": people[person[first]],
            "file": file[first],
            "position": rows.cells.index[first],
            "trials": np.bincount(number),
        }
    )
    repeated = table["name"].duplicated().any()
    table["session"] = _sessions(rows, number, settings) if repeated else 0
    return Sittings(rows, number, table)


def participants(sittings: Sittings, settings: Settings) -> pd.Series:
    """Each trial's participant. Several people with one identifier become `7 (1)` and `7 (2)`."""
    table, said = sittings.table, settings.get("same_id", {})
    if isinstance(said, Mapping):
        said = dict(
            zip(people_named(list(said), table["name"], "same_id"), said.values(), strict=True)
        )
    meaning = table["name"].map(said) if isinstance(said, Mapping) else pd.Series(said, table.index)
    doubts = dict(_doubts(sittings, settings))
    open_names = table.loc[meaning.isna() & table["name"].isin(list(doubts)), "name"].unique()
    if len(open_names):
        _refuse(sittings, list(open_names), doubts[open_names[0]])
    folders = table["file"].map(lambda file: str(Path(sittings.rows.files[file]).parent))
    part = folders.where(meaning == BY_FOLDER, "").mask(meaning == SEVERAL, table.index.astype(str))
    names = table["name"].astype(str)
    if (part != "").any():
        place = part.groupby(names).transform(lambda own: pd.factorize(own)[0] + 1).astype(int)
        shared = place.groupby(names).transform("max") > 1
        names = names.mask(shared, names + " (" + place.astype(str) + ")")
    return pd.Series(names.array.take(sittings.number), sittings.rows.cells.index)


def _from_files(rows: Rows, settings: Settings) -> pd.Series:
    """Files that are named after a person and a session are not each a person."""
    stems = rows.cells[FILE]
    people = respelled(stems, lambda stem: SESSION_IN_NAME.sub("", stem).strip(" _-/") or stem)
    said = settings.get("same_id")
    if people.nunique() == stems.nunique() or said in (SEVERAL, BY_FOLDER):
        return stems.astype(str)
    if said:
        return people.astype(str)
    alike = stems.groupby(people).unique()
    one, other = next(own for own in alike if len(own) > 1)[:2]
    raise InputError(
        f"The files {one} and {other} may be two sessions of one person, but each file's name is "
        f"taken as a participant. Set same_id: {ONE} or {SEVERAL}, or name 'columns.participant'."
    )


def _trait(rows: Rows, clue: str, settings: Settings) -> pd.Series | None:
    """Age in years, or a number for each sex. Not if the design varies it within people."""
    within = {heading.casefold() for heading in settings["within"]}
    if clue not in rows.cells or within & ({"age"} if clue == AGE else {"sex", "gender"}):
        return None
    if clue == AGE:
        return rows.as_numbers(AGE).where(lambda age: age > 0)
    initials = respelled(rows.cells[SEX], lambda cell: code(cell)[:1])  # F is female.
    return initials.cat.codes.where(initials != "")


def _breaks(
    rows: Rows, order: np.ndarray, begins: np.ndarray, settings: Settings
) -> Iterator[np.ndarray]:
    """Where a new sitting begins within one identifier's rows of one file, which are in `order`."""
    unit = begins.cumsum() - 1

    def steps(values: pd.Series) -> np.ndarray:
        ordered = pd.Series(values.to_numpy(float)[order])
        ordered = ordered.groupby(unit).ffill() if ordered.hasnans else ordered
        return np.where(begins, 0, ordered.diff().fillna(0))

    for clue, allowed in ((AGE, 1), (SEX, 0)):
        if (trait := _trait(rows, clue, settings)) is not None:
            changed = np.abs(steps(trait)) > allowed
            counts = np.bincount(unit, changed)
            if counts.max() <= MOST_CHANGES and (clue == AGE or counts.min() == 0):
                yield changed
    if TRIAL in rows.cells:
        trial = rows.as_numbers(TRIAL)
        numbers = trial.to_numpy()[order]
        again = (steps(trial) < 0) & (numbers <= numbers[begins][unit])
        if again.any():  # In a file that was sorted, the numbers fall but do not repeat.
            again &= pd.DataFrame({"unit": unit, "trial": numbers}).duplicated().to_numpy()
        for name in {SESSION, BLOCK} & set(rows.cells) if again.any() else ():
            again &= steps(rows.cells[name].cat.codes) == 0
        if np.mean(np.bincount(unit, again) > 0) <= RARE:
            yield again


def _sessions(rows: Rows, number: np.ndarray, settings: Settings) -> np.ndarray:
    """A number for each sitting that tells its session, from the columns that hold for it whole."""
    names = [name for name in (SESSION, BLOCK, *settings["within"]) if name in rows.cells]
    codes = pd.DataFrame(
        {"": 0} | {n: respelled(rows.cells[n], code).cat.codes for n in names}, rows.cells.index
    )
    low, high = codes.groupby(number).min(), codes.groupby(number).max()
    whole = low.loc[:, (low == high).all()]
    return whole.groupby(list(whole)).ngroup().to_numpy()


def _doubts(sittings: Sittings, settings: Settings) -> Iterator[tuple[str, str]]:
    """Each identifier that may not be one person's, with the reason. The last is the weightiest."""
    table = sittings.table
    each = table.groupby("name", sort=False)
    counts = each.size()
    if counts.max() == 1:
        return
    returned = counts > 1
    labelled = returned & (each["session"].nunique() == counts)
    people_in_file = table.groupby("file").size()
    alike = counts.nunique() == 1 and (people_in_file.min() > 1 or people_in_file.max() == 1)
    # One person's short file and long one are more likely a restart than two sessions.
    alike &= len(counts) > 1 or 2 * table["trials"].min() >= table["trials"].max()
    regular = (labelled & (returned.mean() >= 0.5)) | (alike and not labelled.any())
    reasons = {
        "but not as sessions that everyone had": returned & ~regular,
        "where the trials' numbers start again": each["file"].nunique() < counts,
    }
    for clue, word in ((AGE, "age"), (SEX, "sex")):
        if (trait := _trait(sittings.rows, clue, settings)) is not None:
            own = trait.groupby(sittings.number).agg(["min", "max"])
            if (own["max"] - own["min"] > (clue == AGE)).any():
                continue
            ends = own["min"].groupby(table["name"], sort=False).agg(["min", "max"])
            gap = ends["max"] - ends["min"]
            # In a study over years, everyone ages alike.
            usual = gap[returned].median() if clue == AGE and returned.sum() > 2 else 0
            aging = clue == AGE and ((gap[returned] - usual).abs() <= 1).all()
            reasons[f"with another {word}"] = (gap > (clue == AGE)) & (not aging)
    for why, doubted in reasons.items():
        yield from ((name, why) for name in doubted.index[doubted])


def _refuse(sittings: Sittings, names: list[str], why: str) -> None:
    own = sittings.table[sittings.table["name"] == names[0]]
    places = [
        f"{sittings.rows.place(s.position)} ({s.trials:,} rows)" for s in own[:4].itertuples()
    ]
    others = f" So do {', '.join(names[1:10])}{' and more' * (len(names) > 10)}." * (len(names) > 1)
    raise InputError(
        f"Participant {names[0]} occurs from {' and again from '.join(places)}, {why}.{others} Set "
        f"same_id: {ONE} or {SEVERAL}, or say it for each, as in same_id: "
        f"{{{json.dumps(names[0], ensure_ascii=False)}: {SEVERAL}}}. If a run was restarted, leave "
        "the first attempt out with 'skip_files' or 'drop'."
    )
