"""Who took part: the column of identifiers, a table of participants, and reused identifiers."""

from dataclasses import replace
from pathlib import Path

from conflab.errors import InputError
from conflab.lab.init.draft import MOST_OFFERS, Draft, Offer
from conflab.lab.init.headings import Fit
from conflab.lab.init.roles import ask_for, fitting, settle
from conflab.lab.init.sample import Sample
from conflab.lab.init.words import has
from conflab.lab.reading import identity
from conflab.lab.reading.clues import clues_for
from conflab.lab.reading.copies import refuse_copies
from conflab.lab.reading.people import LISTED, People
from conflab.lab.reading.table import FILE
from conflab.trials.delimited import TextTable

# So many numbered files are each a person's. Fewer may be experiments or conditions.
MANY_FILES = 4


def guess_participant(draft: Draft, sample: Sample) -> Sample:
    fits, files = fitting(sample, "participant"), len(sample.rows.files)
    several = {h: fits[h] for h in fits if sample.rows.cells[h][sample.filled(h)].nunique() > 1}
    if max(several.values(), default=0) > Fit.POSSIBLE:
        fits = several
    elif files > 1:  # One identifier in every file may be a default that nobody changed.
        fits = dict.fromkeys(several | fits, Fit.POSSIBLE)
    if fits:
        settle(draft, sample, "participant", fits)
    elif files > 1 and _named_after_people(sample):
        draft.remark("columns", "No column names the participant, so each file is one person.")
    else:
        ask_for(draft, sample, "participant", _in_runs(sample))
    if draft.is_open("participant"):
        draft.offers["columns.participant"].append(Offer(FILE, "each file is one person"))
        if fits and not several:
            return sample
    return sample.told_apart_by(draft.likeliest("participant") or FILE)


def with_table(draft: Draft, sample: Sample, table: TextTable) -> Sample | None:
    """The sample with this table's columns, if it has a row for most of the participants."""
    for column, names in table.cells.items():
        if names.is_unique and (names != "").all():
            own = [h for h in table.cells if h != column and h not in sample.headings]
            try:
                rows = People(table, column, own).join(
                    sample.rows, sample.rows.cells[sample.rows.who]
                )
            except InputError:
                continue
            if (rows.cells[LISTED] != "").mean() > 0.5:
                draft.set("participants", {"file": Path(table.path), "column": column})
                return replace(sample, rows=replace(rows, cells=rows.cells.drop(columns=LISTED)))
    return None


def ask_about_reused_ids(draft: Draft, sample: Sample) -> None:
    """Wherever the reader would refuse to merge or to split them, or finds a copied file."""
    rows, within = sample.rows, draft.settings.get("within")
    columns = {} if rows.who == FILE else {"participant": rows.who}
    settings = {"columns": columns, "within": within if isinstance(within, list) else []}
    headings = tuple(sample.headings)
    clues = clues_for(settings, {})(headings)
    rows = rows.with_columns({name: rows.cells[headings[place]] for name, place in clues.items()})
    names = {
        role: own[0] for role, own in draft.candidates.items() if own and role not in draft.later
    }
    try:
        sittings = identity.sittings_of(rows, settings)
        refuse_copies(sittings, names, settings)
        identity.participants(sittings, settings)
    except InputError as error:
        if "counted twice" in str(error) and "skip_files" in str(error):
            skipped = draft.settings.get("skip_files", [])
            skipped = skipped if isinstance(skipped, list) else draft.offers["skip_files"][0].value
            named = [Path(file) for file in rows.files if f"{file}, row" in str(error)]
            named.sort(key=lambda file: -file.stat().st_size)  # A merged file is the larger.
            draft.ask("skip_files", str(error), [Offer([*skipped, file]) for file in named])
        elif "same_id" in str(error):
            offers = [
                Offer(identity.SEVERAL, "different people were given one identifier"),
                Offer(identity.ONE, "one person came back"),
                Offer(identity.BY_FOLDER, "identifiers start again in each folder"),
            ]
            draft.ask("same_id", str(error), offers)


def _named_after_people(sample: Sample) -> bool:
    names = sample.rows.cells[FILE].cat.categories
    numbered = all(any(map(str.isdigit, name)) for name in names)
    return numbered and (len(names) >= MANY_FILES or all(has(n, "participant p s") for n in names))


def _in_runs(sample: Sample) -> list[str]:
    """The columns in which each value has one run of rows, those with the most values first."""
    counts = {}
    for heading in sample.headings:
        cells = sample.rows.cells[heading].array.codes
        runs = 1 + int((cells[1:] != cells[:-1]).sum())
        if 1 < runs <= len(cells) / 2 and runs == sample.rows.cells[heading].nunique():
            counts[heading] = runs
    return sorted(counts, key=lambda heading: -counts[heading])[:MOST_OFFERS]
