"""Every test in a study's tables as an APA-style sentence and table row, free of any markup.

A table holds tests if it has a column `p`. Its text columns say what was tested.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from conflab.review.numbers import bounded, brief, degrees, fixed, is_number, p_value, to_float
from conflab.spreadsheet import LABEL_COLUMNS, Row

ALPHA = 0.05
MEASURES = {"decision_rt": "decision time", "confidence_rt": "confidence time"}
NOT_LABELS = ("note", "dropped", "simulated", "holds", "verdict", "statistic")
# The columns that best say what was tested, where a table has several.
SUBJECTS = ("test", "check", "description", "effect")


class Symbol(str):
    """A statistical symbol, which each format sets in its own way. All else is plain text."""


Text = list[str]
F, P, N, DF, ETA, EPSILON = map(Symbol, ("F", "p", "n", "df", "eta_p2", "epsilon"))
STATISTICS = {"F": F, "t": Symbol("t"), "z": Symbol("z"), "q": Symbol("q"), "chi2": Symbol("chi2")}
EFFECT_SIZES = {"eta_p2": ETA, **{name: Symbol(name) for name in ("r", "d", "d_z", "bf10")}}
ESTIMATES = ("estimate", "difference", "gain")


@dataclass(frozen=True)
class Tests:
    """One result table's tests."""

    name: str
    sentences: list[Text]
    header: list[Text]
    rows: list[list[str]]
    labels: int  # This many columns, from the left, are text.
    simulated: bool


def tests_of(name: str, rows: list[Row]) -> Tests:
    labels = [column for column in rows[0] if _is_label(column, rows)]
    cells = [_cells(row) for row in rows]
    columns = [key for key in cells[0] if any(row[key] for row in cells)]
    mixed = len({row.get("simulated") for row in rows}) > 1
    body = [
        [row[label] for label in labels] + [own[key] for key in columns] + [_data(row)] * mixed
        for row, own in zip(rows, cells, strict=True)
    ]
    header = [[words(label).capitalize()] for label in labels] + [list(key) for key in columns]
    simulated = all(row.get("simulated") == "True" for row in rows)
    sentences = [sentence(name, row, labels) for row in rows]
    return Tests(name, sentences, header + [["Data"]] * mixed, body, len(labels), simulated)


def sentence(table: str, row: Row, labels: list[str]) -> Text:
    if table == "anova":
        place, subject = ["experiment", "analysis"], _effect(row)
    elif table == "tukey":
        place = ["experiment", "analysis"]
        subject = f"by Tukey's test, the difference in {_measure(row)} between {row['effect']} "
        subject += f"{row['level_b']} and {row['level_a']}"
    else:
        place = [label for label in labels if label in ("experiment", "variant", "participant")]
        named = {c: words(row[c]) for c in labels if c not in place and row[c]}
        leading = next((column for column in (*SUBJECTS, *named) if column in named), "")
        tested = f"“{named.pop(leading)}”" if named else words(table)
        details = "; ".join(f"{words(column)}: {value}" for column, value in named.items())
        subject = f"the test of {tested}" + (f" ({details})" if details else "")
    parts = [f"{label} {row[label]}" for label in place if row.get(label)]
    parts += ["simulated data"] * (row.get("simulated") == "True")
    opening = f"In {', '.join(parts)}, {subject}" if parts else subject[0].upper() + subject[1:]
    if not is_number(row["p"]):
        return [f"{opening} could not be computed{': ' + row['note'] if row.get('note') else ''}."]
    text = [f"{opening} was {_verdict(row['p'])}, ", *_result(row)]
    if is_number(row.get("p_gg")) and to_float(row.get("df1")) > 1:
        epsilon = to_float(row.get("epsilon"))
        text.append(f"; with the Greenhouse-Geisser correction it was {_verdict(row['p_gg'])}, ")
        if epsilon > 0 and is_number(row.get("F")):
            scaled = ", ".join(degrees(epsilon * float(row[df])) for df in ("df1", "df2"))
            text += [
                EPSILON,
                f" = {bounded(row['epsilon'])}, ",
                F,
                f"({scaled}) = {fixed(row['F'])}, ",
            ]
        text += [P, f" {p_value(row['p_gg'])}"]
    return [*text, "."]


def words(name: str) -> str:
    return name.replace("_", " ")


def plain(text: Text) -> str:
    signs = {"eta_p2": "ηp²", "epsilon": "ε", "chi2": "χ²", "bf10": "BF10"}
    return "".join(signs.get(part, part) if isinstance(part, Symbol) else part for part in text)


def _result(row: Row) -> Text:
    text: Text = []
    if estimate := _first(row, ESTIMATES):
        interval = f", 95% CI {_interval(row)}" if _interval(row) else ""
        text.append(f"{estimate} = {brief(row[estimate], 3)}{interval}, ")
    if name := _first(row, STATISTICS):
        brackets = f"({_degrees(row)})" if _degrees(row) else ""
        text += [STATISTICS[name], f"{brackets} = {fixed(row[name])}, "]
    elif is_number(row.get("statistic")):
        text.append(f"statistic = {brief(row['statistic'], 3)}, ")
    text += [P, f" {p_value(row['p'])}"]
    for name, symbol in EFFECT_SIZES.items():
        if is_number(row.get(name)):
            text += [", ", symbol, f" = {_effect_size(name, row[name])}"]
    return text


def _cells(row: Row) -> dict[tuple[str, ...], str]:
    """A test's columns in the APA table, by their headings."""

    def has(column: str) -> bool:
        return is_number(row.get(column))

    def p(column: str) -> str:
        return p_value(row[column]).removeprefix("= ") if has(column) else ""

    return {
        (N,): degrees(float(row["n"])) if has("n") else "",
        **{
            (c.capitalize(),): brief(row[c], 3) if has(c) else "" for c in (*ESTIMATES, "statistic")
        },
        ("95% CI",): _interval(row),
        (DF,): _degrees(row),
        **{(symbol,): fixed(row[c]) if has(c) else "" for c, symbol in STATISTICS.items()},
        (P,): p("p"),
        **{(s,): _effect_size(c, row[c]) if has(c) else "" for c, s in EFFECT_SIZES.items()},
        (EPSILON,): bounded(row["epsilon"]) if has("epsilon") else "",
        (P, " (GG)"): p("p_gg"),
    }


def _effect(row: Row) -> str:
    factors = row["effect"].split(":")
    if len(factors) == 1:
        return f"the effect of {factors[0]} on {_measure(row)}"
    return f"the {' × '.join(factors)} interaction in {_measure(row)}"


def _measure(row: Row) -> str:
    return MEASURES.get(row["measure"], row["measure"])


def _verdict(p: str) -> str:
    return "significant" if float(p) < ALPHA else "not significant"


def _degrees(row: Row) -> str:
    """For Tukey's q, the number of means comes first."""
    if is_number(row.get("d_z")) and "df" not in row and is_number(row.get("n")):
        return degrees(float(row["n"]) - 1)  # d_z is the effect size of a one-sample t test.
    found = [row[column] for column in ("means", "df1", "df2", "df") if is_number(row.get(column))]
    return ", ".join(degrees(float(cell)) for cell in found)


def _interval(row: Row) -> str:
    ends = [row.get("ci_low", ""), row.get("ci_high", "")]
    return f"[{brief(ends[0], 3)}, {brief(ends[1], 3)}]" if all(map(is_number, ends)) else ""


def _effect_size(name: str, cell: str) -> str:
    if name == "bf10":
        return brief(cell, 3)
    return bounded(cell) if name in ("eta_p2", "r") else fixed(cell)


def _first(row: Row, columns: tuple[str, ...] | Mapping[str, Symbol]) -> str:
    return next((column for column in columns if is_number(row.get(column))), "")


def _data(row: Row) -> str:
    return "simulated" if row["simulated"] == "True" else "real"


def _is_label(column: str, rows: list[Row]) -> bool:
    if column in (*LABEL_COLUMNS, "analysis", "effect", "level_a", "level_b"):
        return True
    texts = {row[column] for row in rows} - {"", "True", "False", "nan"}
    return column not in NOT_LABELS and not all(map(is_number, texts))
