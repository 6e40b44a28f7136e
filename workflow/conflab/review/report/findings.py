"""The findings that follow from the shared tables, for a study that does not word its own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from conflab.review.corrections import judged
from conflab.review.numbers import ALPHA, is_number
from conflab.review.report.tables import grouped, is_simulated
from conflab.review.statements import Text, plain, tests_of
from conflab.review.subjects import label_text, words
from conflab.review.winners import winner_in_words
from conflab.review.wording import capitalised, joined
from conflab.spreadsheet import Row

# With more than this many, a section could not be read at a glance. The tables have them all.
MOST_NAMED = 5


@dataclass(frozen=True)
class Finding:
    # Its pieces, of which the symbols are set in their own way.
    pieces: Text
    # The table that it comes from.
    table: str
    simulated: bool
    # The heading under which it stands, or the name of a lab's analysis.
    section: str
    # As in `sentences.Passage`. A lab's may also be one `test`, or `advice` on using conflab.
    part: str = "finding"
    figures: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return plain(self.pieces)


# The tables that they are worded from.
SOURCES = ("anova", "simple_effects", "contrasts", "mixed_model", "comparison", "models")


def findings(tables: Mapping[str, list[Row]]) -> list[Finding]:
    anova, simple, contrasts, mixed, comparison, models = (tables.get(n, []) for n in SOURCES)
    return [
        *_effects(anova),
        *_count("anova", anova, "ANOVA effects", "each judged alone"),
        *_count("simple_effects", simple, "simple effects", "after Holm's correction"),
        *_count("contrasts", contrasts, "contrasts and t tests", "after any correction"),
        *_planned(contrasts),
        *_against_anova(mixed, anova),
        *_best_models(comparison, models),
    ]


def _effects(anova: list[Row]) -> Iterator[Finding]:
    """For each measure of the first analysis, what mattered, and then the largest effects."""
    tested = _tested("anova", anova)
    texts = {id(row): text for row, text in tested}
    rows = [row for row, _ in tested if row["analysis"] == tested[0][0]["analysis"]]
    several = len(grouped(rows, "experiment")) > 1
    for (experiment, measure), own in grouped(rows, "experiment", "measure").items():
        text = f"in experiment {experiment}, " * several + _what_mattered(measure, own)
        yield Finding([capitalised(text)], "anova", is_simulated(own), "anova")
        largest = sorted(filter(_significant, own), key=lambda row: -float(row["eta_p2"]))
        pieces = [piece for row in largest[:MOST_NAMED] for piece in (" ", *texts[id(row)])][1:]
        pieces += [f" These are the {MOST_NAMED} largest."] * (len(largest) > MOST_NAMED)
        if pieces:
            yield Finding(pieces, "anova", is_simulated(own), "anova", "test")


def _count(table: str, rows: list[Row], what: str, how: str) -> Iterator[Finding]:
    if tests := [row for row, _ in _tested(table, rows)]:
        text = f"Significant {what}, {how}: {sum(map(_significant, tests))} of {len(tests)}."
        yield Finding([text], table, is_simulated(rows), table, "test")


def _against_anova(mixed: list[Row], anova: list[Row]) -> Iterator[Finding]:
    """The mixed model has all trials, as the first ANOVA has."""
    first = (row for row, _ in _tested("anova", anova) if row["analysis"] == anova[0]["analysis"])
    verdicts = {(row["measure"], row["effect"]): _significant(row) for row in first}
    pairs = [
        (text, _significant(row) == verdicts[row["measure"], row["effect"]])
        for row, text in _tested("mixed_model", mixed)
        if (row["measure"], row["effect"]) in verdicts
    ]
    if pairs:
        others = [text for text, agrees in pairs if not agrees]
        share = f"{len(pairs) - len(others)} of {len(pairs)}"
        pieces = [f"The mixed model gave the ANOVA's verdict on {share} effects."]
        if 0 < len(others) <= MOST_NAMED:
            pieces += [" The exceptions follow.", *(p for text in others for p in (" ", *text))]
        yield Finding(pieces, "mixed_model", is_simulated(mixed), "mixed_model", "test")


def _what_mattered(measure: str, tests: list[Row]) -> str:
    def effects(significant: bool, interactions: bool) -> list[str]:
        return [
            label_text("anova", "effect", row["effect"])
            for row in tests
            if (_significant(row), ":" in row["effect"]) == (significant, interactions)
        ]

    found, absent, crossed = effects(True, False), effects(False, False), effects(True, True)
    parts = [f"differed significantly with {joined(found)}"] * bool(found)
    unclear = "not" if found else "did not differ significantly"
    parts += [f"{unclear} with {' or '.join(absent)}"] * bool(absent)
    subject = label_text("anova", "measure", measure)
    text = f"{subject} {', but '.join(parts) or 'had no main effect that could be tested'}."
    were = "interactions were" if len(crossed) > 1 else "interaction was"
    return text + f" The {joined(crossed)} {were} significant." * bool(crossed)


def _planned(contrasts: list[Row]) -> Iterator[Finding]:
    """The first that the study file lists, whatever their results."""
    planned = [own for own in _stated("contrasts", contrasts) if own[0]["planned"] == "True"]
    for row, text in planned[:MOST_NAMED]:
        yield Finding(text, "contrasts", is_simulated([row]), "contrasts", "test")
    if len(planned) > MOST_NAMED:
        rest = f"Further tests of planned contrasts, in their table: {len(planned) - MOST_NAMED}."
        yield Finding([rest], "contrasts", is_simulated(contrasts), "contrasts", "test")


def _stated(table: str, rows: list[Row]) -> list[tuple[Row, Text]]:
    """Each test as it is judged, with its sentence."""
    sentences = tests_of(table, rows).sentences if rows else []
    return list(zip(map(judged, rows), sentences, strict=True))


def _tested(table: str, rows: list[Row]) -> list[tuple[Row, Text]]:
    return [(row, text) for row, text in _stated(table, rows) if is_number(row["p"])]


def _significant(test: Row) -> bool:
    return float(test["p"]) < ALPHA


def _best_models(comparison: list[Row], models: list[Row]) -> Iterator[Finding]:
    several = len(grouped(comparison, "experiment")) > 1
    for (experiment, variant), rows in grouped(comparison, "experiment", "variant").items():
        labels = {row["model"]: row["label"] for row in models if row["variant"] == variant}
        names = {row["model"]: words(row["model"]) for row in rows} | labels
        text = f"Experiment {experiment}. " * several + winner_in_words(rows, names.__getitem__)
        yield Finding([text], "comparison", is_simulated(rows), fit_section(variant))


def fit_section(variant: str) -> str:
    return f"fit:{variant}"
