"""Each participant's measures of metacognition, and their means.

The table also has the columns of the analyses `calibration` and `meta_d`, where those can be run.
"""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from conflab.engine.settings import Settings
from conflab.lab import needs
from conflab.lab.analysis import Analysis, Lab, Rank
from conflab.lab.conditions import DIFFICULTY
from conflab.lab.drawing import POINTS
from conflab.lab.scopes import (
    NAMES,
    PADDED,
    RATIO,
    Designs,
    factors_in,
    measures_by_scope,
    repadded,
    rows_of,
    scopes,
)
from conflab.review.numbers import fixed
from conflab.review.sentences import counted
from conflab.stats.intervals import as_proportions, within_means
from conflab.stats.metacognition import FEWEST_OF_EACH_OUTCOME, FEWEST_TRIALS, metacognition
from conflab.tables import leading, stack

if TYPE_CHECKING:
    from conflab.plots.sheet import Sheet

PROPORTIONS = ("hit_rate", "false_alarm_rate", "auroc2", "brier")
LABELS = {
    "d_prime": "Sensitivity d′",
    "meta_d": "Meta-d′",
    "m_ratio": "M-ratio (meta-d′ / d′)",
    "auroc2": "Type-2 ROC area",
    "overconfidence": "Confidence − accuracy (probability)",
}
ENDS = {"description": "what the two ends mean, as in [0.5, 1], or unknown"}
KEYS = {
    "by": {"type": "array", "uniqueItems": True, "items": {"type": "string"}},
    "bins": {"type": "integer", "minimum": 2, "maximum": 11},
    "padding": {"type": "number", "exclusiveMinimum": 0, "maximum": 1},
    "probabilities": {
        # One value stands for a list of one, so `unknown` arrives as a list.
        "type": "array",
        "items": {"type": ["number", "string"]},
        "if": {"not": {"const": ["unknown"]}},
        "then": {
            "minItems": 2,
            "maxItems": 2,
            "items": {"type": "number", "minimum": 0, "maximum": 1, **ENDS},
            **ENDS,
        },
    },
}


def _settings(lab: Lab) -> Settings:
    asked = {key: value for key, value in lab.study.get("metacognition", {}).items() if key != "by"}
    found = {
        "probabilities": lab.probabilities,
        "difficulty": DIFFICULTY if "difficulty" in lab.study else None,
        "conditions": lab.varying,
    }
    return {"settings": asked | found}


def _methods(lab: Lab) -> Iterator[str]:
    yield (
        "Metacognitive sensitivity was the area under the type-2 ROC (Fleming & Lau, 2014), for "
        f"participants and cells with at least {FEWEST_TRIALS} trials, of which at least "
        f"{FEWEST_OF_EACH_OUTCOME} were correct and {FEWEST_OF_EACH_OUTCOME} were errors."
    )
    if names := lab.stratified_by:
        yield f"Metacognition was computed within levels of {' and '.join(names)}, and combined."
    else:
        yield "Metacognition was computed as if all trials were equally difficult."


def _ends(lab: Lab) -> str:
    text = (
        "Overconfidence, the Brier score and calibration assume that the ends of the scale mean "
        "probabilities of {:.3g} and {:.3g}; metacognition.probabilities changes that."
    )
    return text.format(*lab.probabilities) if lab.probabilities else ""


ANALYSIS = Analysis(
    "the type-2 ROC area",
    needs=needs.scored_ratings,
    keys={"metacognition": {"type": "object", "additionalProperties": False, "properties": KEYS}},
    settings=_settings,
    methods=_methods,
    references={
        "Fleming & Lau, 2014": "Fleming, S. M., & Lau, H. C. (2014). How to measure metacognition. "
        "Frontiers in Human Neuroscience, 8, 443."
    },
)


@ANALYSIS.table(
    "metacognition",
    lambda lab: (
        "Each participant's type-2 ROC area and, between two stimuli, hit and false-alarm "
        "rates, d′, criterion, meta-d′, M-ratio and zROC slope, over all trials and in each "
        f"condition. {lab.strata} A flag says why a value is empty. {_ends(lab)}"
    ),
)
def by_participant(
    trials: pd.DataFrame,
    designs: Designs,
    between: list[str],
    scale: list[float],
    settings: dict[str, Any],
) -> pd.DataFrame:
    table = stack(
        metacognition(trials, by, scale, **settings).assign(scope=scope)
        for scope, by in scopes(designs)
    )
    groups = trials.groupby("participant")[between].first()
    table = table.join(groups, on="participant") if between else table
    return leading(table, "participant", *between, "scope", *factors_in(designs))


@ANALYSIS.table(
    "metacognition_summary",
    lambda lab: (
        "The means of those measures over everyone who has a value, with 95% intervals. "
        "Intervals that are within participants compare conditions. The zROC slope's mean is "
        f"geometric. {lab.strata} {_ends(lab)}"
    ),
    reads={"each": "metacognition"},
    show=True,
)
def summary(each: pd.DataFrame, designs: Designs, between: list[str]) -> pd.DataFrame:
    table = stack(
        _means(cells, measure, by, between).assign(scope=scope, measure=measure)
        for scope, by, measure, cells in measures_by_scope(each, designs)
    )
    logged = table["measure"] == RATIO
    ends = ["mean", "ci_low", "ci_high"]
    table.loc[logged, ends], table.loc[logged, ["sd", "sem"]] = np.exp(table[logged][ends]), np.nan
    return leading(table, "scope", "measure", *between, *factors_in(designs))


def _means(cells: pd.DataFrame, measure: str, by: list[str], between: list[str]) -> pd.DataFrame:
    """Meta-d′ depends on how counts are padded, so a cell's interval covers both paddings."""
    table = within_means(cells, by, between)
    if by and measure in PADDED:
        other = within_means(repadded(cells, measure), by, between)
        table["ci_low"] = np.minimum(table["ci_low"], other["ci_low"])
        table["ci_high"] = np.maximum(table["ci_high"], other["ci_high"])
    return as_proportions(table) if measure in PROPORTIONS else table


@ANALYSIS.figure(
    "metacognition",
    lambda lab: (
        "Sensitivity and metacognition in each cell, or over all trials if cells have too few. "
        f"{lab.strata} {POINTS} {lab.key}"
    ),
    reads={"table": "metacognition_summary", "each": "metacognition"},
)
def means(
    table: pd.DataFrame,
    each: pd.DataFrame,
    designs: list[list[str]],
    between: list[str],
    orders: Mapping[str, list[str]],
    stand_ins: Mapping[str, str] | None = None,
) -> "Sheet":
    from conflab.lab.drawing.labels import Names
    from conflab.lab.drawing.means import means_sheet

    table = table[table["measure"].isin(list(LABELS))]
    scope, by = ("cell", designs[0]) if (table["scope"] == "cell").any() else ("all", [])
    table, each, factors = rows_of(table, scope, by), rows_of(each, scope, by), [*by, *between]
    shown = {measure: label for measure, label in LABELS.items() if measure in each}
    if "d_prime" in shown:
        shown.pop("overconfidence", None)
    each = pd.concat(each[factors].assign(measure=measure, mean=each[measure]) for measure in shown)
    return means_sheet(table, each, shown, factors, orders, Names(stand_ins))


@ANALYSIS.finding(reads={"each": "metacognition"})
def headline(each: pd.DataFrame, strata: str) -> Iterator[str]:
    """`strata` is a sentence that names the factors within which the measures were computed."""
    whole = each[each["scope"] == "all"]
    if len(medians := whole.filter(NAMES).median().dropna()):
        text = ", ".join(f"{NAMES[name]} {fixed(str(value))}" for name, value in medians.items())
        measured = whole[medians.index].count().min()
        who = f"{measured:,} of " * int(measured < len(whole)) + counted(len(whole), "participant")
        yield f"Medians over {who}: {text}. {strata}"


@ANALYSIS.finding(reads={"table": "metacognition"}, rank=Rank.DETAIL)
def flags(table: pd.DataFrame) -> Iterator[str]:
    if flagged := table["flag"].notna().sum():
        commonest = table["flag"].dropna().str.split("; ").explode().mode()[0]
        yield (
            f"{flagged:,} of {len(table):,} rows of metacognition measures are flagged and lack "
            f"some values. The commonest reason: {commonest}."
        )
