"""A draft of a lab's methods and results, from the analyses that ran."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from conflab.review.numbers import ALPHA, alike, bounded, is_number
from conflab.review.report.paper import Paper, Section
from conflab.review.statements import Symbol, Text, has_tests, tests_of
from conflab.review.subjects import label_text, words
from conflab.review.winners import people
from conflab.review.word import Manuscript
from conflab.review.wording import joined
from conflab.spreadsheet import Row

SIMULATED = "SIMULATED PARTICIPANTS: NO FINDING ABOUT PEOPLE"
TO_THE_AUTHOR = (
    "conflab wrote this draft from the analyses that ran. Save a copy before you edit it. Add the "
    "recruitment, the ethics approval, the task and the procedure, and say which analyses were "
    "planned: conflab runs all that the data allow."
)
MEANS_NOTE = (
    "Means and standard deviations across participants. Times are in seconds. Where within factors "
    "are shown, intervals are within participants, and do not compare groups."
)
# A longer table belongs in a supplement, and a wider one reads better as sentences.
MOST_ROWS, MOST_COLUMNS = 80, 11
PARAGRAPH_LETTERS = 700
# The columns that a table in a paper would leave to its note.
LEFT_TO_NOTE = (["Uncorrected ", "p"], ["Correction"], ["Error"], ["epsilon"])
# Why rows were removed, as it reads after their count. The braces take the rule's limit.
REMOVED = {
    "aborted_file": "from runs that were aborted",
    "keep": "that were outside the selection of trials",
    "drop": "that were listed for removal",
    "not_a_trial": "that were instructions or pauses",
    "later_row": "that only continued the trial before",
    "no_response": "with no response",
    "missing": "with no measure at all",
    "participants": "of participants who were excluded for a stated reason",
    "min_rt": "with a decision time below {} s",
    "max_rt": "with a decision time above {} s",
    "min_confidence_rt": "with a confidence time below {} s",
    "max_confidence_rt": "with a confidence time above {} s",
    "rt_sd": "with a decision time over {} SD from the participant's mean",
    "confidence_rt_sd": "with a confidence time over {} SD from the participant's mean",
    "min_accuracy": "of participants with an accuracy below {}",
    "above_chance": "of participants who were not above chance at p < {}",
    "max_ceiling_share": "of participants with a share of over {} of their ratings at the top",
    "max_rating_share": "of participants with a share of over {} of their ratings on one value",
}
# The libraries that compute or draw. The others only set text.
CITED = ("numpy", "scipy", "pandas", "numba", "pingouin", "statsmodels", "matplotlib")


class Table(NamedTuple):
    title: str
    header: list[Text]
    rows: list[list[str]]
    # This many columns, from the left, are text.
    labels: int
    note: str
    # What it says, for a table that is too wide for a page.
    sentences: list[Text]


def write_draft(paper: Paper, version: str, path: Path) -> None:
    head = SIMULATED if paper.contents["simulated"] else ""
    manuscript = Manuscript(f"{paper.contents['title']}: methods and results", head)
    manuscript.note(TO_THE_AUTHOR)
    manuscript.heading("Method", 1)
    manuscript.heading("Participants and exclusions", 2)
    manuscript.paragraph([" ".join(_sample(paper))])
    manuscript.heading("Data analysis", 2)
    for paragraph in [*paper.methods, _software(paper, version)]:
        manuscript.paragraph([paragraph])
    manuscript.heading("Results", 1)
    tables: list[Table] = []
    for section in [*paper.sections["findings"], *paper.sections["rest"]]:
        tables += _section(manuscript, paper, section, len(tables))
    if paper.references:
        manuscript.heading("References", 1, new_page=True)
    for reference in paper.references:
        manuscript.paragraph([reference], hanging=True)
    if tables:
        manuscript.heading("Tables", 1, new_page=True)
    for table in tables:
        manuscript.table(table.title, table.header, table.rows, table.labels)
        manuscript.note(table.note)
    manuscript.save(path)


def _sample(paper: Paper) -> Iterator[str]:
    accounts = paper.rows("accounting")
    read, analysed = (sum(int(row[c]) for row in accounts) for c in ("rows_read", "analysed"))
    kept = {row["participant"] for row in accounts if row["analysed"] != "0"}
    yield f"The {'simulated ' * paper.contents['simulated']}data had {read:,} rows."
    rules = [row for row in paper.rows("exclusion_summary") if row["trials_removed"] != "0"]
    if rules:
        yield f"In this order, we removed {joined(map(_removed, rules))}."
    which = "the other" if rules else "all"
    yield f"We analysed {which} {analysed:,} trials, of {people(len(kept))}."


def _removed(rule: Row) -> str:
    count, whole = int(rule["trials_removed"]), int(rule["participants_removed"])
    limit = f"{float(rule['limit']):g}" if is_number(rule["limit"]) else ""
    why = REMOVED.get(rule["rule"], f"by the rule “{words(rule['rule'])}”").format(limit)
    return f"{count:,} {why}" + f" (which left out {people(whole)})" * bool(whole)


def _software(paper: Paper, version: str) -> str:
    versions = dict(paper.libraries)
    used = joined(f"{name} {versions[name]}" for name in CITED if name in versions)
    return (
        f"The level of significance was {bounded(str(ALPHA))}. The analyses were run with conflab "
        f"{version} in Python {versions['python']}, using {used}."
    )


def _section(manuscript: Manuscript, paper: Paper, section: Section, earlier: int) -> list[Table]:
    """Returns the section's tables, which go at the end, after the `earlier` ones."""
    paragraphs = [own.pieces for own in section.findings if own.part != "advice"]
    tables, pointers = [], []
    for table in filter(None, (_table(paper, name) for name in section.tables)):
        if len(table.rows) > MOST_ROWS:
            pointers.append(f"the report's table “{table.title}”")
        elif len(table.header) > MOST_COLUMNS and table.sentences:
            paragraphs += [text for text in table.sentences if text not in paragraphs]
        else:
            tables.append(table)
            pointers.append(f"Table {earlier + len(tables)}")
    drawn = manuscript.counts["Figure"]
    pointers += [f"Figure {drawn + n}" for n, _ in enumerate(section.figures, 1)]
    if pointers:
        paragraphs.append([f"See {joined(pointers)}."])
    if paragraphs:
        manuscript.heading(section.heading, 2)
    for paragraph in _run_together(paragraphs):
        manuscript.paragraph(paragraph)
    for figure in section.figures:
        manuscript.figure(figure.title, paper.chain.root / f"{figure.stem}.png", figure.size)
        manuscript.note(figure.caption)
    return tables


def _run_together(passages: list[Text]) -> list[Text]:
    """On a page of a paper, single sentences would read as a list."""
    paragraphs: list[Text] = []
    for passage in passages:
        if paragraphs and len("".join([*paragraphs[-1], *passage])) <= PARAGRAPH_LETTERS:
            paragraphs[-1] += [" ", *passage]
        else:
            paragraphs.append(list(passage))
    return paragraphs


def _table(paper: Paper, name: str) -> Table | None:
    """Only the group's means and tests."""
    title, rows = paper.tables[name]["title"], paper.rows(name, 1)
    if not rows or "participant" in rows[0] or paper.has_trials(paper.path(name)):
        return None
    rows = paper.rows(name)
    if name in ("descriptives", "metacognition_summary"):
        return Table(title, *_means(paper, name, rows), MEANS_NOTE, [])
    if not has_tests(rows[0]):
        return None
    tests = tests_of(name, rows)
    noted = [index for index, heading in enumerate(tests.header) if heading in LEFT_TO_NOTE]
    kept = [index for index in range(len(tests.header)) if index not in noted]
    corrected = ["Correction"] in tests.header
    note = "Where the method names a correction, the statistic, df and p are those after it."
    note = note if corrected else "No p is corrected for the number of tests."
    return Table(
        title,
        [tests.header[index] for index in kept],
        [[row[index] for index in kept] for row in tests.rows],
        sum(index < tests.labels for index in kept),
        note if "p" in rows[0] else "Posterior means, with central credible intervals (CrI).",
        tests.sentences,
    )


def _means(paper: Paper, name: str, rows: list[Row]) -> tuple[list[Text], list[list[str]], int]:
    """Of metacognition, only the means over all trials."""
    rows = [row for row in rows if row.get("scope", "all") == "all" and is_number(row["mean"])]
    rows = [row for row in rows if not row["measure"].startswith("median_")]
    factors = [f for f in paper.contents["factors"] if any(row.get(f) for row in rows)]
    header: list[Text] = [["Measure"], *([factor] for factor in factors)]
    header += [[Symbol("n")], [Symbol("M")], [Symbol("SD")], ["95% CI"]]
    body = []
    for row in rows:
        known = [column for column in ("mean", "sd", "ci_low", "ci_high") if is_number(row[column])]
        shown = dict(zip(known, alike(*(row[column] for column in known)), strict=True))
        interval = f"[{shown['ci_low']}, {shown['ci_high']}]" if "ci_low" in shown else ""
        measure = label_text(name, "measure", row["measure"])
        numbers = [row["n"], shown["mean"], shown.get("sd", ""), interval]
        body.append([measure, *(row[factor] for factor in factors), *numbers])
    return header, body, 1 + len(factors)
