"""Read the files, and tell those of trials from aborted runs and from other tables."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import pandas as pd

from conflab.errors import InputError
from conflab.lab.init.headings import USUAL, Fit, fit
from conflab.lab.init.sample import Sample
from conflab.lab.reading.gather import ABORTED_SHARE, NUMBER, gather, stacked
from conflab.lab.reading.table import FILE, Settings
from conflab.trials.delimited import NoRows, TextTable, folded
from conflab.trials.formats import open_file

# Beyond this many bytes, guesses rest on some of the files. A run checks them all.
MOST_BYTES = 60_000_000
# Files this small are always read, since a table of participants may be among them.
SMALL = 20_000
FEWEST_WIDE_TRIALS = 3
MEASURES = ("confidence", "correct", "response", "decision_rt")
# Columns of PsychoPy and E-Prime that time or set up a screen. There can be hundreds.
_BOOKKEEPING = re.compile(
    r"(?i).+\.(started|stopped|duration|durationerror|(onset|offset|rt|start|finish)(time|delay)"
    r"|onsettoonsettime)(\[\w+\])?"
)


@dataclass(frozen=True)
class Layouts:
    sample: Sample
    # The files whose headings are mostly not those of the trials.
    others: list[TextTable]
    unread: int


def read_files(files: Sequence[Path], sheet: str | None) -> Layouts:
    chosen = _affordable(files)
    tables = [table for path in chosen if (table := _read(path, sheet, alone=len(files) == 1))]
    if not tables:
        raise InputError(f"None of the {len(files)} files has rows below a row of headings.")
    model = max(tables, key=lambda t: (count_measures(list(t.cells)), len(t.cells))).cells
    known = set(map(folded, model))
    like = {t.path: 2 * len(known & set(map(folded, t.cells))) > len(known) for t in tables}
    like = {t.path: like[t.path] and _has_measures(t, model) for t in tables}
    main = [table for table in tables if like[table.path]]
    short = max(1.0, ABORTED_SHARE * median(len(table.cells) for table in main))
    others = [t for t in tables if not like[t.path] and not _is_aborted(t, known, short)]
    # Headings may differ in case between files, and a run finds them all the same.
    spelling = {folded(heading): heading for heading in model}
    parts = {
        str(t.path): t.cells.rename(
            columns=lambda h: h if h in model else spelling.get(folded(h), h)
        )
        for t in main
    }
    counts = Counter(heading for part in parts.values() for heading in part)
    usual = {heading for heading in counts if 2 * counts[heading] > len(parts)} or set(model)
    parts = {path: part[[h for h in part if h in usual]] for path, part in parts.items()}
    return Layouts(Sample(stacked(parts, FILE)), others, len(files) - len(chosen))


def count_measures(headings: Sequence[str]) -> int:
    return sum(any(fit(role, h, headings) > Fit.POSSIBLE for h in headings) for role in MEASURES)


def lengthened(sample: Sample, sheet: str | None) -> Sample | None:
    """A row for each trial, if there is a row for each person with numbered columns."""
    headings = sample.headings
    names = [h for h in headings if fit("participant", h, headings) > Fit.POSSIBLE]
    if not any(sample.rows.cells[h].nunique() > 0.8 * len(sample) for h in names):
        return None
    patterns = {
        h: [h[: n.start()] + NUMBER + h[n.end() :] for n in re.finditer(r"\d+", h)]
        for h in headings
        if NUMBER not in h
    }
    sizes = Counter(pattern for own in patterns.values() for pattern in own)
    fewest = max(FEWEST_WIDE_TRIALS, max(sizes.values(), default=0) / 2)
    best = {h: max(own, key=sizes.__getitem__, default=h) for h, own in patterns.items()}
    wanted = list(dict.fromkeys(own if sizes[own] >= fewest else h for h, own in best.items()))
    numbered = [heading for heading in wanted if NUMBER in heading]
    shared = [heading for heading in wanted if NUMBER not in heading]
    if "ResponseId" not in names and not any(fit("confidence", h, wanted) for h in numbered):
        if not any(fit("confidence", heading, wanted) for heading in shared):
            raise InputError(
                f"{sample.rows.everywhere} has a row for each participant, and no ratings. Give "
                "conflab init the files of trials, with this table or without it."
            )
        return None
    if not numbered:
        return None
    settings: Settings = {"wide": True, "sheet": sheet, "columns": {}}
    return Sample(gather(list(map(Path, sample.rows.files)), wanted, lambda _: {}, settings)[0])


def _affordable(files: Sequence[Path]) -> list[Path]:
    """Drawn by lot, since the first files may all be of one group."""
    chosen, total = set(), 0
    for path in random.Random(0).sample(list(files), len(files)):
        size = path.stat().st_size
        if total < MOST_BYTES or size < SMALL:
            chosen.add(path)
            total += size
    return [path for path in files if path in chosen]


def _read(path: Path, sheet: str | None, *, alone: bool) -> TextTable | None:
    file = open_file(path, USUAL, sheet, guessing=True)
    counts = Counter(file.headings)
    names = [h for h in file.headings if h and counts[h] == 1 and not _BOOKKEEPING.fullmatch(h)]
    if len(names) < 2 and alone:
        raise InputError(
            f"{path} has no row of column headings. Save it as CSV, TSV, Excel or Parquet, "
            "with headings above a row for each trial."
        )
    try:
        return file.read(names) if names else None
    except NoRows:
        if alone:
            raise
        return None
    except InputError:
        if alone or count_measures(names):
            raise
        return TextTable(path, pd.DataFrame())  # Notes, say, which are no table.


def _has_measures(table: TextTable, model: pd.DataFrame) -> bool:
    return 2 * count_measures(list(table.cells)) >= count_measures(list(model))


def _is_aborted(table: TextTable, known: set[str], short: float) -> bool:
    """A run skips and counts these by itself. They are short, and of one person at most."""
    headings = list(table.cells)
    names = [h for h in headings if fit("participant", h, headings) > Fit.POSSIBLE]
    if not headings or any(table.cells[h][table.cells[h] != ""].nunique() > 1 for h in names):
        return False
    shared = len(known & set(map(folded, headings)))
    return len(table.cells) <= short and (2 * shared >= len(headings) or len(table.cells) == 1)
