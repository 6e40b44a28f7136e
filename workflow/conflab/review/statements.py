"""Every test in a study's tables as an APA-style sentence and table row, free of any markup.

A table holds tests if it has a column `p`. Its text columns say what was tested. Each test gets
one verdict, from its corrected p if it has one. A hierarchical model's terms get no verdict.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from conflab.review import posteriors
from conflab.review.corrections import judged
from conflab.review.numbers import (
    ALPHA,
    alike,
    bayes_factor,
    bounded,
    degrees,
    fixed,
    is_number,
    p_value,
)
from conflab.review.subjects import TIMES, label_text, opening, placed, words
from conflab.spreadsheet import LABEL_COLUMNS, Row

# Labels even where they look like numbers, as a factor or a measure called 2 does.
LABELS = (*LABEL_COLUMNS, "analysis", "measure", "contrast", "effect", "regression", "covariate")
NOT_LABELS = ("note", "dropped", "simulated", "holds", "verdict", "statistic", "correction")
ERRORS = {"separate": "the pair's own error term", "pooled": "pooled error term"}
ERRORS["Games-Howell"] = "Games-Howell error term"
T_TESTS = {"paired": "paired ", "Welch": "Welch's "}


class Symbol(str):
    """A statistical symbol, which each format sets in its own way. All else is plain text."""


Text = list[str]
F, P, DF, ETA, EPSILON = map(Symbol, ("F", "p", "df", "eta_p2", "epsilon"))
SD, SE, R_S = map(Symbol, ("SD", "SE", "r_s"))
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


def has_tests(header: Collection[str]) -> bool:
    return "p" in header or posteriors.is_posterior(header)


def tests_of(name: str, rows: list[Row]) -> Tests:
    """There is a sentence for each of the `rows`, in their order."""
    labels = [column for column in rows[0] if _is_label(column, rows)]
    if posteriors.is_posterior(rows[0]):
        return _terms_of(name, rows, [label for label in labels if label not in ("kind", "factor")])
    rows, sizes = list(map(judged, rows)), _size_symbols(rows)
    sentences = [_sentence(name, row, labels, size) for row, size in zip(rows, sizes, strict=True)]
    labels += ["correction"] * any(row["correction"] for row in rows)
    size = Symbol("n" if "n" in sizes else "N")
    cells = [_cells(row, size) for row in rows]
    columns = [key for key in cells[0] if any(row[key] for row in cells)]
    mixed = len({row.get("simulated") for row in rows}) > 1
    body = [
        [label_text(name, label, row[label]) for label in labels]
        + [own[key] for key in columns]
        + [_data(row)] * mixed
        for row, own in zip(rows, cells, strict=True)
    ]
    header = [[words(label).capitalize()] for label in labels] + [list(key) for key in columns]
    simulated = all(row.get("simulated") == "True" for row in rows)
    return Tests(name, sentences, header + [["Data"]] * mixed, body, len(labels), simulated)


def _terms_of(name: str, rows: list[Row], labels: list[str]) -> Tests:
    sentences, body = [], []
    for row, size in zip(rows, _size_symbols(rows), strict=True):
        subject = placed(posteriors.subject(name, row), row, labels)
        estimate, sd, interval = posteriors.numbers(row)
        text = [f"{subject} was {estimate}, posterior ", SD, f" = {sd}, 95% CrI {interval}"]
        text += [", ", size, f" = {_size(row)}"] * bool(_size(row))
        note = f" {row['note'].rstrip('.')}." if row.get("note") else ""
        sentences.append(
            [*(text if estimate else [f"{subject} could not be estimated"]), f".{note}"]
        )
        body.append([*(row[label] for label in labels), _size(row), estimate, sd, interval])
    header: list[Text] = [[words(label).capitalize()] for label in labels]
    header += [[Symbol("N")], ["Estimate"], ["Posterior ", SD], ["95% CrI"]]
    simulated = all(row.get("simulated") == "True" for row in rows)
    return Tests(name, sentences, header, body, len(labels), simulated)


def plain(text: Text) -> str:
    signs = {"eta_p2": "ηp²", "epsilon": "ε", "chi2": "χ²", "bf10": "BF10", "d_z": "dz"}
    signs[R_S] = "rs"
    return "".join(signs.get(part, part) if isinstance(part, Symbol) else part for part in text)


def _size_symbols(rows: list[Row]) -> list[Symbol]:
    """N for a test of an experiment's whole sample, and n for a part of it."""
    sizes = [float(row["n"]) if is_number(row.get("n")) else 0 for row in rows]
    largest: dict[str | None, float] = defaultdict(float)
    for row, n in zip(rows, sizes, strict=True):
        largest[row.get("experiment")] = max(largest[row.get("experiment")], n)
    return [
        Symbol("n" if row.get("dropped") or 0 < n < largest[row.get("experiment")] else "N")
        for row, n in zip(rows, sizes, strict=True)
    ]


def _sentence(table: str, row: Row, labels: list[str], size: Symbol) -> Text:
    subject = opening(table, row, labels)
    if not is_number(row["p"]):
        reason = row.get("note", "").rstrip(".")
        return [f"{subject} could not be tested{f': {reason}' * bool(reason)}."]
    verdict = "significant" if float(row["p"]) < ALPHA else "not significant"
    if row.get("verdict") == "reversed":
        verdict += " in the opposite direction"
    if "failed" in row:  # A check of fit has its own, stricter level.
        verdict = "failed" if row["failed"] == "True" else "passed"
    text = [f"{subject} was {verdict}, ", *_result(row)]
    if _size(row) and not row.get("participant"):
        text += [", ", size, f" = {_size(row)}"]
    return [*text, *_method(row), "."]


def _result(row: Row) -> Text:
    text: Text = []
    value, interval = _estimate(row)
    if value:
        unit = " s" * (row.get("measure") in TIMES)
        text.append(f"{_first(row, ESTIMATES)} = {value}{unit}, ")
    if value and is_number(row.get("se")) and "term" in row:
        text += [SE, f" = {alike(row['se'])[0]}, "]
    if is_number(row.get("r_s")):
        text += [R_S, f"({_degrees(row)}) = {bounded(row['r_s'])}, "]
    if interval:
        text.append(f"{'uncorrected ' * ('Holm' in row['correction'])}95% CI {interval}, ")
    if name := _first(row, STATISTICS):
        brackets = f"({_degrees(row)})" if _degrees(row) else ""
        kind = T_TESTS.get(row.get("test", ""), "")
        text += [kind, STATISTICS[name], f"{brackets} = {fixed(row[name], 2, ',')}, "]
    elif is_number(row.get("statistic")):
        text.append(f"statistic = {alike(row['statistic'])[0]}, ")
    text += [P, f" {p_value(row['p'])}"]
    for name, symbol in EFFECT_SIZES.items():
        if is_number(row.get(name)):
            text += [", ", symbol, f" {_effect_size(name, row[name])}"]
    return text


def _method(row: Row) -> Text:
    """The corrections, in brackets."""
    if not row["correction"]:
        return []
    *others, last = row["correction"].split(", ")
    names = f"{', '.join(others)} and {last} corrections" if others else f"{last} correction"
    error = f", {ERRORS[row['error']]}" if row.get("error") in ERRORS else ""
    kind = "correlations" if "covariate" in row else "planned contrasts"
    family = f" over {row['family']} {kind}" if is_number(row.get("family")) else ""
    epsilon = [", ", EPSILON, f" = {bounded(row['epsilon'])}"] if is_number(row["epsilon"]) else []
    return [f" ({names}{family}{error}", *epsilon, ")"]


def _cells(row: Row, size: Symbol) -> dict[tuple[str, ...], str]:
    """A test's columns in the APA table, by their headings."""

    def has(column: str) -> bool:
        return is_number(row.get(column))

    def p(column: str) -> str:
        return p_value(row[column]).removeprefix("= ") if has(column) else ""

    value, interval = _estimate(row)
    order = " (b − a)" * ("level_a" in row)
    return {
        (size,): _size(row),
        **{
            (c.capitalize() + order,): value if c == _first(row, ESTIMATES) else ""
            for c in ESTIMATES
        },
        ("Statistic",): alike(row["statistic"])[0] if has("statistic") else "",
        (SE,): alike(row["se"])[0] if has("se") and "term" in row else "",
        (R_S,): bounded(row["r_s"]) if has("r_s") else "",
        ("95% CI",): interval,
        (DF,): _degrees(row),
        **{(symbol,): fixed(row[c], 2, ",") if has(c) else "" for c, symbol in STATISTICS.items()},
        (P,): p("p"),
        **{
            (symbol,): _effect_size(c, row[c]).removeprefix("= ") if has(c) else ""
            for c, symbol in EFFECT_SIZES.items()
        },
        (EPSILON,): bounded(row["epsilon"]) if has("epsilon") else "",
        ("Uncorrected ", P): p("p_uncorrected"),
    }


def _size(row: Row) -> str:
    return f"{float(row['n']):,.0f}" if is_number(row.get("n")) else ""


def _degrees(row: Row) -> str:
    """For Tukey's q, the number of means comes first."""
    if is_number(row.get("d_z")) and "df" not in row and is_number(row.get("n")):
        return degrees(float(row["n"]) - 1)  # d_z is the effect size of a one-sample t test.
    found = [row[column] for column in ("means", "df1", "df2", "df") if is_number(row.get(column))]
    return ", ".join(degrees(float(cell)) for cell in found)


def _estimate(row: Row) -> tuple[str, str]:
    """The estimate and its interval, with the same decimals."""
    ends = [row.get("ci_low", ""), row.get("ci_high", "")]
    if is_number(row.get("r_s")) and all(map(is_number, ends)):
        return "", f"[{', '.join(map(bounded, ends))}]"
    if not (name := _first(row, ESTIMATES)):
        return "", ""
    value, *ends = alike(row[name], *(ends if all(map(is_number, ends)) else []))
    return value, f"[{', '.join(ends)}]" if ends else ""


def _effect_size(name: str, cell: str) -> str:
    """With its sign."""
    if name == "bf10":
        return bayes_factor(cell)
    if name == "eta_p2" and float(cell) < 0.005:
        return "< .01"
    return f"= {bounded(cell) if name in ('eta_p2', 'r') else fixed(cell)}"


def _first(row: Row, columns: tuple[str, ...] | Mapping[str, Symbol]) -> str:
    return next((column for column in columns if is_number(row.get(column))), "")


def _data(row: Row) -> str:
    return "simulated" if row.get("simulated") == "True" else "real"


def _is_label(column: str, rows: list[Row]) -> bool:
    texts = {row[column] for row in rows}
    # A lab's one experiment and its main analysis need no mention.
    if (column, *texts) in (("experiment", "1"), ("analysis", "all_trials")):
        return False
    texts -= {"", "True", "False", "nan"}
    return column in LABELS or (column not in NOT_LABELS and not all(map(is_number, texts)))
