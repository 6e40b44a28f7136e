"""A result table as the report shows it: explained, rounded, and with its winners marked."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from conflab.engine.settings import Settings
from conflab.review import apa
from conflab.review.numbers import brief, is_number
from conflab.review.report import glossary
from conflab.review.statements import has_tests, tests_of
from conflab.review.winners import ranking
from conflab.spreadsheet import LABEL_COLUMNS, Row

TEXT_COLUMNS = (*LABEL_COLUMNS, "analysis", "effect", "contrast", "measure", "variant", "note")
# A browser would take too long over more. The page says so, and links to the file.
MOST_ROWS = 50_000
# As in fitting/comparison.py: the optimiser does not resolve closer scores.
TIE = 0.02
LONG_TEXT = 40


@dataclass(frozen=True)
class Column:
    heading: str
    meaning: str
    # The classes of its cells: `number`, `long`, `marked` if tags go there, `minor` on a phone.
    look: str


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    # The columns that have one value in every row, which is given once above the table.
    constants: list[tuple[Column, str]]
    # Each row's cells, its tags, and its APA sentence as HTML.
    rows: list[tuple[list[str], list[str], str]]
    has_tests: bool


def shown_table(name: str, rows: list[Row], contents: Settings) -> Table:
    first = glossary.table_words(name, contents["tables"][name]).get("first", [])
    header = [column for column in (rows[0] if rows else ()) if column != "simulated"]
    values = {column: {row[column] for row in rows} for column in header}
    names = sorted((c for c in header if any(values[c])), key=lambda c: [*first, c].index(c))
    texts = (*TEXT_COLUMNS, *contents.get("factors", ()))
    numeric = {c: c not in texts and all(is_number(v or "0") for v in values[c]) for c in names}
    # Numbers stay in their rows, where a reader looks for them.
    constant = [c for c in names if len(values[c]) == 1 < len(rows) and not numeric[c]]
    varying = [c for c in names if c not in constant or constant == names]
    marked = "model" if "model" in varying else next(iter(varying), "")

    labels = glossary.glossary()["labels"] | contents.get("labels", {})

    def as_shown(text: str, column: str) -> str:
        return _rounded(text) if numeric[column] else labels.get(column, {}).get(text, text)

    def described(column: str) -> Column:
        looks = {
            "number": numeric[column],
            "long": max(map(len, values[column])) > LONG_TEXT,
            "marked": column == marked,
            "minor": bool(first) and column not in first,
        }
        return Column(
            glossary.heading(column, name, contents),
            glossary.meaning(column, name, contents),
            " ".join(look for look, applies in looks.items() if applies),
        )

    sentences = [""] * len(rows)
    if has_tests(header):
        sentences = list(map(apa.html, tests_of(name, rows).sentences))
    shown = {column: {text: as_shown(text, column) for text in values[column]} for column in names}
    cells = ([shown[column][row[column]] for column in varying] for row in rows)
    return Table(
        list(map(described, varying)),
        [(described(c), shown[c][rows[0][c]]) for c in names if c not in varying],
        list(zip(cells, tags(name, rows), sentences, strict=True)),
        has_tests(header),
    )


def tags(name: str, rows: list[Row]) -> list[list[str]]:
    """For each row, whether it is `best` or `tied`, and `simulated` among rows that are not."""
    winners = {"comparison": _best_overall, "fits": _best_for_each}.get(name)
    places = winners(rows) if winners else {}
    mixed = len({row.get("simulated") for row in rows}) > 1
    return [
        [*filter(None, [places.get(id(row))]), *["simulated"] * (mixed and is_simulated([row]))]
        for row in rows
    ]


def is_simulated(rows: Iterable[Row]) -> bool:
    return any(row.get("simulated") == "True" for row in rows)


def grouped(rows: Iterable[Row], *columns: str) -> dict[tuple[str, ...], list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row.get(column, "") for column in columns)].append(row)
    return groups


def _best_overall(comparison: list[Row]) -> dict[int, str]:
    places: dict[int, str] = {}
    for (*_, criterion), rows in grouped(comparison, "experiment", "variant", "criterion").items():
        if len(rows) > 1 and (found := ranking(rows, criterion)):
            best, *ties = (place.model for place in found.leaders)
            words = dict.fromkeys(ties, "tied") | {best: "lowest, tied" if ties else "best"}
            places |= {id(row): words.get(row["model"], "") for row in rows}
    return places


def _best_for_each(fits: list[Row]) -> dict[int, str]:
    places: dict[int, str] = {}
    fitted = (row for row in fits if is_number(row.get("aic")))
    for rows in grouped(fitted, "experiment", "variant", "participant").values():
        lowest = min(float(row["aic"]) for row in rows)
        best = [row for row in rows if float(row["aic"]) <= lowest + TIE] * (len(rows) > 1)
        places |= {id(row): "tied" if len(best) > 1 else "best" for row in best}
    return places


def _rounded(cell: str) -> str:
    """Whole numbers, such as counts and seeds, stay whole."""
    return cell.replace("-", "−") if cell.removeprefix("-").isdigit() or not cell else brief(cell)
