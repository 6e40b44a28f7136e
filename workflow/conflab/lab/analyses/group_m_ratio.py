"""The M-ratio of the group, from one hierarchical model of everyone's trials."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from conflab.engine.settings import Settings
from conflab.lab import needs
from conflab.lab.analysis import Analysis, Lab, Rank
from conflab.lab.conditions import DIFFICULTY
from conflab.lab.levels import ordered
from conflab.lab.m_ratio_words import about_people, effects, headline, needs_linear_scale, two_ways
from conflab.lab.names import factor_names
from conflab.lab.scopes import factors_in
from conflab.stats.metacognition import BINS
from conflab.tables import leading

if TYPE_CHECKING:
    from conflab.plots.sheet import Sheet
    from conflab.stats.group.terms import Group

# Beyond these, a factor's levels are not compared: each would add dimensions or a model.
MOST_GROUPS, MOST_LEVELS = 12, 8
# The prior's SD is 1, so a posterior SD above this owes a quarter or more to it.
MOSTLY_PRIOR = 0.5
# With fewer, the integration's own error in an interval's ends may pass 0.2 SD.
FEWEST_EFFECTIVE = 150
KEYS = {"method": {"enum": ["default", "hmeta_d"]}, "criterion": {"enum": ["scaled", "fixed"]}}
TERM_COLUMNS = {
    "term": "The mean, the SD between people, a covariate (per SD of it), a difference of levels, "
    "a difference of differences (×), a correlation, or the mean at one level",
    "estimate": "The posterior mean",
    "sd": "The posterior standard deviation",
    "ci_low": "The lower limit of the central 95% credible interval",
    "ci_high": "The upper limit of the central 95% credible interval",
    "kind": "Which of those the term is",
    "note": "Why the row is empty, or to be read with care",
}


def _compared(lab: Lab) -> tuple[list[str], list[str]]:
    """Difficulty is a nuisance, unless `metacognition.by` asks for its levels to be compared."""
    between: list[str] = []
    for factor in lab.between:
        between += [factor] * (prod(lab.trials[[*between, factor]].nunique()) <= MOST_GROUPS)
    asked = "by" in lab.study.get("metacognition", {})
    nuisance = factor_names(lab.study).get(lab.study.get("difficulty", {}).get("column"))
    within = [f for f in factors_in(lab.designs) if asked or f != nuisance]
    return between, [f for f in within if lab.trials[f].nunique() <= MOST_LEVELS]


def _needs(lab: Lab) -> dict[str, bool]:
    found = needs.two_stimuli(lab)
    if all(found.values()):
        used = ["participant", "confidence", "correct", *lab.between, *lab.covariates.values()]
        who = "two participants with ratings" + " and every covariate" * bool(lab.covariates)
        found[who] = lab.trials[used].dropna()["participant"].nunique() >= 2
    return found


def _settings(lab: Lab) -> Settings:
    asked, (between, within) = lab.study.get("group_m_ratio", {}), _compared(lab)
    hmeta_d = asked.get("method") == "hmeta_d"
    method = {
        "scale": lab.scale,
        "bins": lab.study.get("metacognition", {}).get("bins", BINS),
        "difficulty": DIFFICULTY if "difficulty" in lab.study else None,
        "conditions": lab.varying,
        "hmeta_d": hmeta_d,
        "scaled_criterion": not hmeta_d and asked.get("criterion") != "fixed",
    }
    model = {"method": method, "between": between, "within": within, "covariates": lab.covariates}
    return {"model": model}


def _methods(lab: Lab) -> Iterator[str]:
    model = _settings(lab)["model"]
    yield (
        "The group's M-ratio was estimated with a hierarchical Bayesian model (Fleming, 2017), in "
        "which log M-ratios are normal across participants, from unpadded counts."
    )
    if model["method"]["hmeta_d"]:
        yield "As in HMeta-d, whose priors were used, d′ and the criterion were taken as known."
    else:
        rule = "scaled with the M-ratio" if model["method"]["scaled_criterion"] else "was fixed"
        yield (
            "The error in each participant's d′ was allowed for by profiling, rating criteria were "
            f"conditioned out (Cox & Reid, 1987), and the choice's criterion {rule}. Priors were "
            "standard normal for means and slopes, and half-normal with scale 0.5 for SDs."
        )
    if names := lab.stratified_by:
        yield f"Confidence was compared with accuracy within levels of {' and '.join(names)}."
    if predictors := [*model["between"], *model["covariates"]]:
        standardised = " Covariates were standardised." * bool(model["covariates"])
        yield f"The predictors, entered together, were {', '.join(predictors)}.{standardised}"
    if model["within"]:
        yield (
            f"Each pair of levels of {' or of '.join(model['within'])} had a bivariate model, "
            "with a uniform prior on the correlation."
        )
    yield (
        "Posteriors were integrated numerically. We report their means and central 95% credible "
        "intervals (CrI), with no correction for their number. Unless HMeta-d's likelihood is "
        "used, the intervals of means also allow for a small bias from estimating d′, and "
        "those of single participants hold 96% of the posterior."
    )


ANALYSIS = Analysis(
    "the hierarchical M-ratio",
    needs=_needs,
    keys={"group_m_ratio": {"type": "object", "additionalProperties": False, "properties": KEYS}},
    settings=_settings,
    methods=_methods,
    references={
        "Fleming, 2017": "Fleming, S. M. (2017). HMeta-d: Hierarchical Bayesian estimation of "
        "metacognitive efficiency from confidence ratings. Neuroscience of Consciousness, 2017(1), "
        "nix007.",
        "Cox & Reid, 1987": "Cox, D. R., & Reid, N. (1987). Parameter orthogonality and "
        "approximate conditional inference. Journal of the Royal Statistical Society, Series B, "
        "49(1), 1–39.",
    },
)


def _fit(
    trials: pd.DataFrame, model: Settings, orders: Mapping[str, list[str]], linear: bool = False
) -> "Group":
    from conflab.stats.group import m_ratio  # Planning needs none of its libraries.

    between, within = (
        {factor: ordered(trials[factor], orders.get(factor, [])) for factor in model[kind]}
        for kind in ("between", "within")
    )
    design = m_ratio.Design(between, within, list(model["covariates"].values()))
    group = m_ratio.group_m_ratio(trials, m_ratio.Method(**model["method"]), design, linear)
    headings = {column: heading for heading, column in model["covariates"].items()}
    return replace(group, terms=group.terms.replace({"term": headings}))


def _terms(group: "Group") -> pd.DataFrame:
    table = pd.concat([group.terms, group.levels.assign(kind="level")], ignore_index=True)
    vague = np.where(table["kind"] == "correlation", 0.9 / np.sqrt(3), MOSTLY_PRIOR)
    notes = {
        "Fewer than two participants' trials bear on the M-ratio": np.full(
            len(table), group.people.dropna(subset="estimate")["information"].gt(0).sum() < 2
        ),
        "The integration is rough; use fewer predictors": table["effective_points"]
        < FEWEST_EFFECTIVE,
        "The trials say little about this, and the prior much": table["sd"] > vague,
    }
    numbers = ["estimate", "sd", "ci_low", "ci_high"]
    table.loc[next(iter(notes.values())), numbers] = np.nan
    note = pd.Series(np.select(list(notes.values()), list(notes), ""))
    return table[["term", *numbers, "kind", "n"]].assign(note=note.mask(note == ""))


@ANALYSIS.table(
    "group_m_ratio",
    lambda lab: (
        "The hierarchical model's terms, for the log M-ratio. Groups count equally in the mean, "
        f"and the SD is what groups and covariates leave unexplained. {lab.strata}"
    ),
    title="The group's log M-ratio",
    columns=TERM_COLUMNS
    | {
        "ratio": "The exponential of the estimate. For a mean it is the median person's M-ratio, "
        "and for a difference or a slope the factor by which that changes"
    },
    show=True,
)
def log_terms(trials: pd.DataFrame, model: Settings, orders: dict[str, Any]) -> pd.DataFrame:
    table = _terms(_fit(trials, model, orders))
    ratio = np.exp(table["estimate"]).mask(table["kind"].isin(["sd", "correlation"]))
    table.insert(5, "ratio", ratio)
    return table


@ANALYSIS.table(
    "group_m_ratio_linear",
    "The same model for the M-ratio itself, which can then be zero or negative. It compares "
    "conditions only if confidence is too little related to accuracy for a logarithm.",
    title="The group's M-ratio on a linear scale",
    columns=TERM_COLUMNS,
)
def linear_terms(trials: pd.DataFrame, model: Settings, orders: dict[str, Any]) -> pd.DataFrame:
    table = _terms(_fit(trials, model | {"within": []}, orders, linear=True))
    if model["within"] and needs_linear_scale(table):
        return _terms(_fit(trials, model, orders, linear=True))
    return table


@ANALYSIS.table(
    "shrunken_m_ratios",
    "Each participant's M-ratio in the hierarchical model, which draws it towards what their group "
    "and covariates predict. Do not test or correlate these: name the predictor in the study file.",
    title="Each participant's shrunken M-ratio",
    columns={
        "errors": "The number of errors, which carry most of the information",
        "m_ratio": "The exponential of the posterior mean of the log M-ratio",
        "ci_low": TERM_COLUMNS["ci_low"],
        "ci_high": TERM_COLUMNS["ci_high"],
        "information": "The share of a standard normal prior's variance that the participant's "
        "own trials remove. At 0 the estimate is only the group's",
        "flag": "Why the participant's own trials say little, or strain the model",
    },
)
def people(trials: pd.DataFrame, model: Settings, orders: dict[str, Any]) -> pd.DataFrame:
    table = _fit(trials, model | {"within": []}, orders).people
    ratios = np.exp(table[["estimate", "ci_low", "ci_high"]]).rename(
        columns={"estimate": "m_ratio"}
    )
    if table["information"].gt(0).sum() < 2:
        ratios *= np.nan
    table = table[["participant", "trials", "errors"]].join(
        [ratios, table[["information", "flag"]]]
    )
    if between := model["between"]:
        table = table.join(trials.groupby("participant")[between].first(), on="participant")
    return leading(table, "participant", *between)


TABLES = {
    "log": "group_m_ratio",
    "linear": "group_m_ratio_linear",
    "people": "shrunken_m_ratios",
    "each": "metacognition",
}


@ANALYSIS.figure(
    "group_m_ratio",
    lambda lab: (
        "The hierarchical M-ratio. First, each participant's shrunken estimate in rising order "
        "(at most 100, evenly spaced), beside the fit to their trials alone; an arrowhead is a fit "
        "off the scale. Then the group's terms, at most 16 in a panel. "
        f"Bars and the band are 95% credible intervals. {lab.strata} {lab.key}"
    ),
    title="The group's M-ratio",
    reads=TABLES,
)
def figure(
    log: pd.DataFrame,
    linear: pd.DataFrame,
    people: pd.DataFrame,
    each: pd.DataFrame,
    stand_ins: Mapping[str, str],
) -> "Sheet":
    from conflab.lab.drawing.group_m_ratio import m_ratio_sheet

    alone = each[each["scope"] == "all"].set_index("participant")["m_ratio"].rename("alone")
    is_linear = needs_linear_scale(linear)
    terms = linear if is_linear else log
    return m_ratio_sheet(terms, is_linear, people.join(alone, on="participant"), stand_ins)


@ANALYSIS.finding(reads=TABLES)
def group_finding(log: pd.DataFrame, linear: pd.DataFrame, each: pd.DataFrame) -> Iterator[str]:
    yield headline(log, linear)
    if log["estimate"].notna().any():
        yield from effects(log, linear)
        yield from two_ways(each.loc[each["scope"] == "all", "m_ratio"].astype(float), linear)


@ANALYSIS.finding(reads=TABLES, rank=Rank.SECONDARY)
def people_finding(people: pd.DataFrame) -> Iterator[str]:
    yield from about_people(people)
