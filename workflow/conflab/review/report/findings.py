"""A study's main findings, written from its tables."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from conflab.review.corrections import judged
from conflab.review.numbers import ALPHA, fixed, is_number, to_float
from conflab.review.statements import plain, tests_of
from conflab.review.subjects import words
from conflab.spreadsheet import Row

# More than this many, and the opening of the report could not be read at a glance.
MOST_NAMED = 5


@dataclass(frozen=True)
class Finding:
    text: str
    table: str
    simulated: bool


def is_findings(table: str) -> bool:
    return table.rpartition("_")[2] == "findings"


def findings(tables: Mapping[str, list[Row]]) -> list[Finding]:
    """The study's own sentences, then those that follow from the common tables."""
    found = [
        Finding(row["finding"], name, _simulated([row]))
        for name in sorted(filter(is_findings, tables), key=lambda name: name != "findings")
        for row in tables[name]
    ]
    if "claims" not in tables:
        found += _planned(tables.get("contrasts", []))
        found += _effects(tables.get("anova", []))
    return [*found, *_best_models(tables.get("comparison", [])), *_claims(tables.get("claims", []))]


def _claims(claims: list[Row]) -> Iterator[Finding]:
    checked = [claim for claim in claims if claim["status"] in ("matches", "differs")]
    differing = [claim["id"] for claim in checked if claim["status"] == "differs"]
    if checked:
        share = f"{len(checked) - len(differing)} of {len(checked)}"
        text = f"The recomputed result agrees with {share} claims that can be checked."
        if differing:
            more = len(differing) - MOST_NAMED
            text += f" Differing: {', '.join(differing[:MOST_NAMED])}"
            text += f" and {more} more." if more > 0 else "."
        yield Finding(text, "claims", _simulated(checked))


def _effects(anova: list[Row]) -> Iterator[Finding]:
    tested = [(row, text) for row, text in _stated("anova", anova) if is_number(row["p"])]
    significant = [(row, text) for row, text in tested if float(row["p"]) < ALPHA]
    if tested:
        text = f"Significant ANOVA effects: {len(significant)} of {len(tested)}, each judged alone."
        text += f" The {MOST_NAMED} largest follow." * (len(significant) > MOST_NAMED)
        yield Finding(text, "anova", _simulated(anova))
    for row, text in sorted(significant, key=lambda own: -float(own[0]["eta_p2"]))[:MOST_NAMED]:
        yield Finding(text, "anova", _simulated([row]))


def _planned(contrasts: list[Row]) -> Iterator[Finding]:
    """The first that the study file lists, whatever their results."""
    planned = [own for own in _stated("contrasts", contrasts) if own[0]["planned"] == "True"]
    for row, text in planned[:MOST_NAMED]:
        yield Finding(text, "contrasts", _simulated([row]))
    if len(planned) > MOST_NAMED:
        text = f"Further tests of planned contrasts, in their table: {len(planned) - MOST_NAMED}."
        yield Finding(text, "contrasts", _simulated(contrasts))


def _stated(table: str, rows: list[Row]) -> list[tuple[Row, str]]:
    """Each test as it is judged, with its sentence."""
    sentences = tests_of(table, rows).sentences if rows else []
    return list(zip(map(judged, rows), map(plain, sentences), strict=True))


def _best_models(comparison: list[Row]) -> Iterator[Finding]:
    """A sentence for each variant, with real and simulated experiments apart."""
    groups: dict[tuple[str, bool], dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in comparison:
        if row["criterion"] == "aic":
            groups[row["variant"], _simulated([row])][row["experiment"]].append(row)
    for (variant, simulated), experiments in groups.items():
        wins = defaultdict(list)
        for model in {rows[0]["model"] for rows in experiments.values() if len(rows) == 1}:
            text = f"Only the model “{words(model)}” was fitted, so no models are compared."
            yield Finding(text, "comparison", simulated)
        for experiment, rows in experiments.items():
            if len(rows) > 1:
                best, second = sorted(rows, key=lambda row: to_float(row["total"]))[:2]
                lead = fixed(str(float(second["total"]) - float(best["total"])), 1)
                margin = "tied with" if _tied(best, second) else f"{lead} below"
                wins[best["model"]].append(f"{experiment} ({margin} {words(second['model'])})")
        parts = [
            f"{words(model)} in experiment{'s' * (len(places) > 1)} {', '.join(places)}"
            for model, places in wins.items()
        ]
        if parts:
            text = f"Lowest summed AIC in the fit “{words(variant)}”: {'; '.join(parts)}."
            yield Finding(text, "comparison", simulated)


def _tied(one: Row, other: Row) -> bool:
    """Whether the two are one model, or the interval of their difference includes zero."""
    if other["model"] in one.get("same_as", "").split(";"):
        return True
    return any(
        row.get("reference") == rival["model"]
        and float(row["ci_low"]) <= 0 <= float(row["ci_high"])
        for row, rival in ((one, other), (other, one))
        if is_number(row.get("ci_low", ""))
    )


def _simulated(rows: list[Row]) -> bool:
    return any(row.get("simulated") == "True" for row in rows)
