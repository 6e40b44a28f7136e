"""How participants' measures go with their covariates."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.lab import needs
from conflab.lab.analysis import Analysis, Lab
from conflab.lab.names import MEASURES
from conflab.lab.references import HOLM
from conflab.review.numbers import ALPHA, bounded, p_value
from conflab.review.subjects import label_text
from conflab.review.wording import capitalised, joined
from conflab.stats.cells import column_of

if TYPE_CHECKING:
    from conflab.plots.sheet import Sheet

# The columns of the table `metacognition` that are correlated unless the study file names others.
USUAL = ("auroc2", "d_prime", "m_ratio")
# On an axis these get a capital. The symbol d′ and a lab's own names keep their case.
WORDED = (*MEASURES, "auroc2", "criterion", "meta_d")
MOST_NAMED, MOST_DRAWN = 5, 16
EXAMPLE = "the measures to correlate, as in {measures: [confidence, m_ratio]}"
KEY = {
    "type": "object",
    "description": EXAMPLE,
    "additionalProperties": False,
    "properties": {
        "measures": {"type": "array", "minItems": 1, "uniqueItems": True, "description": EXAMPLE}
    },
}


def _measures(lab: Lab) -> list[str]:
    rated = ["auroc2"] * all(needs.scored_ratings(lab).values())
    rated += ["d_prime", "criterion", "meta_d", "m_ratio"] * all(needs.two_stimuli(lab).values())
    asked = lab.study.get("correlations", {}).get("measures", [])
    for name in asked:
        if name not in (known := [*lab.measures, *rated]):
            hint = suggestion(str(name), known)
            raise InputError(f"'correlations.measures': this study has no '{name}'. {hint}")
    return asked or [*lab.measures, *(name for name in rated if name in USUAL)]


def _name(measure: str) -> str:
    return label_text("correlations", "measure", measure)


ANALYSIS = Analysis(
    "correlations with covariates",
    needs=lambda lab: {"the key 'covariates'": bool(lab.covariates)},
    keys={"correlations": KEY},
    settings=lambda lab: {"correlated": _measures(lab)},
    methods=lambda lab: [
        f"Participants' {joined(map(_name, _measures(lab)))}, over all of their trials, were "
        f"correlated with {joined(lab.covariates)} by Spearman's method, in pingouin (Vallat, "
        "2018). Intervals came from Fisher's z with a variance for ranks (Bonett & Wright, 2000), "
        "and p was adjusted over all of these correlations (Holm, 1979)."
    ],
    references=HOLM
    | {
        "Vallat, 2018": "Vallat, R. (2018). Pingouin: Statistics in Python. Journal of Open Source "
        "Software, 3(31), 1026.",
        "Bonett & Wright, 2000": "Bonett, D. G., & Wright, T. A. (2000). Sample size requirements "
        "for estimating Pearson, Kendall and Spearman correlations. Psychometrika, 65(1), 23–28.",
    },
)


@ANALYSIS.table(
    "correlated_values",
    "Each participant's covariates, and the measures that are correlated with them.",
    title="The values behind the correlations",
    columns={"*": "The participant's covariate, or their measure over all of their trials"},
)
def correlated_values(
    trials: pd.DataFrame,
    covariates: Mapping[str, str],
    between: list[str],
    measures: list[str],
    correlated: list[str],
    metacognition: pd.DataFrame | None = None,
) -> pd.DataFrame:
    people = trials.groupby("participant")
    table = people[[*between, *covariates.values()]].first()
    for name in correlated:
        if name in measures:
            table[name] = people[column_of(name)].mean()
        elif metacognition is not None:
            table[name] = metacognition.query("scope == 'all'").set_index("participant")[name]
    return table.reset_index()


@ANALYSIS.table(
    "correlations",
    "Spearman's correlation of each covariate with each measure, across participants. Judge each "
    "by p (Holm), which adjusts p over the whole table. The intervals are not adjusted.",
    title="Correlations with covariates",
    columns={
        "covariate": "The covariate's heading",
        "r_s": "Spearman's rank correlation",
        "r_s_within_groups": "The same, once the differences between the groups are taken out",
        "family": "The number of correlations over which p is adjusted",
    },
    reads={"each": "correlated_values"},
    show=True,
)
def correlations(
    each: pd.DataFrame, covariates: Mapping[str, str], between: list[str], correlated: list[str]
) -> pd.DataFrame:
    from conflab.stats import correlations  # It loads pingouin.

    traits = pd.DataFrame({heading: each[column] for heading, column in covariates.items()})
    table = correlations.correlations(traits, each[correlated])
    if between:
        group = each.groupby(between).ngroup()
        pairs = zip(table["covariate"], table["measure"], strict=True)
        apart = [correlations.within_groups(traits[x], each[y], group) for x, y in pairs]
        table.insert(table.columns.get_loc("note"), "r_s_within_groups", apart)
    return table


@ANALYSIS.figure(
    "correlations",
    lambda lab: (
        "Measures against covariates, with a dot for each participant. Above each panel are "
        "Spearman's correlation, its unadjusted 95% interval, and p after Holm's correction. Of "
        f"more than {MOST_DRAWN} correlations, those with the smallest p are drawn. {lab.key}"
    ),
    title="Measures against covariates",
    reads={"each": "correlated_values", "table": "correlations"},
)
def scatter(
    each: pd.DataFrame,
    table: pd.DataFrame,
    covariates: Mapping[str, str],
    correlated: list[str],
    between: list[str],
    stand_ins: Mapping[str, str],
) -> "Sheet":
    from conflab.lab.drawing.scatter import Scatter, draw_scatters
    from conflab.review.subjects import TIMES

    scatters = []
    for row in (
        _named(table, covariates, correlated)
        .sort_values("p")[:MOST_DRAWN]
        .sort_index()
        .itertuples()
    ):
        title = "Not tested"
        if pd.notna(row.p):
            title = f"{_with_interval(row, ' ')}\nHolm p {p_value(str(row.p_holm))}, n = {row.n:,}"
        name = capitalised(_name(row.measure)) if row.measure in WORDED else _name(row.measure)
        label = name + " (s)" * (row.measure in TIMES)
        x, y = each[covariates[row.covariate]], each[row.measure]
        scatters.append(Scatter(title, row.covariate, label, x, y))
    return draw_scatters(scatters, each[between], stand_ins)


@ANALYSIS.finding(reads={"table": "correlations"})
def related(
    table: pd.DataFrame, covariates: Mapping[str, str], correlated: list[str]
) -> Iterator[str]:
    tested = _named(table, covariates, correlated).dropna(subset="p").sort_values("p")
    if tested.empty:
        yield f"No correlation with a covariate could be tested: {table['note'].iloc[0]}."
        return
    found = tested[tested["p_holm"] < ALPHA]
    text = f"Significant rank correlations, after Holm's correction: {len(found)} of {len(tested)}."
    for row in found[:MOST_NAMED].itertuples():
        way = "higher" if row.r_s > 0 else "lower"
        text += f" Higher {row.covariate} went with {way} {_name(row.measure)} ({_stated(row)})."
    if found.empty:
        row = next(tested.itertuples())
        text += f" The closest was of {_name(row.measure)} with {row.covariate} ({_stated(row)})."
    yield text + " Noise in a participant's measure draws its correlations towards zero."


def _named(
    table: pd.DataFrame, covariates: Mapping[str, str], correlated: list[str]
) -> pd.DataFrame:
    """With names as the study file has them. A table's file would turn 01 into a number."""
    pairs = pd.MultiIndex.from_product([list(covariates), correlated])
    return table.assign(covariate=pairs.get_level_values(0), measure=pairs.get_level_values(1))


def _with_interval(row: Any, joint: str) -> str:
    r, low, high = (bounded(str(x)) for x in (row.r_s, row.ci_low, row.ci_high))
    return f"rs = {r}" + f"{joint}[{low}, {high}]" * pd.notna(row.ci_low)


def _stated(row: Any) -> str:
    text = f"{_with_interval(row, ', 95% CI ')}, adjusted p {p_value(str(row.p_holm))}"
    apart = getattr(row, "r_s_within_groups", None)
    return text + (f"; within groups, rs = {bounded(str(apart))}" if pd.notna(apart) else "")
