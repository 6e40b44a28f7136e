"""The group's values of the model parameters that the study file names under `models.group`."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from conflab.lab.analysis import Analysis, Lab
from conflab.lab.levels import ordered
from conflab.review.sentences import counted, credible
from conflab.review.subjects import words
from conflab.tables import groups, matching, stack

if TYPE_CHECKING:
    from conflab.plots.sheet import Sheet

SCALES = {"log": "the logarithm of ", "root": "the square root of ", "linear": ""}
# With fewer effective points, the ends of an interval are uncertain by over a tenth of an SD.
FEW_POINTS = 200


def _needs(lab: Lab) -> dict[str, bool]:
    asked = any(fit.get("group") for fit in lab.fits.values())
    return {"a fitted model's parameter under 'models.group'": asked}


ANALYSIS = Analysis(
    "the group's model parameters",
    needs=_needs,
    methods=(
        "To estimate the group's model parameters, we computed each participant's likelihood over "
        "them, maximised over the model's other parameters. Participants' values were modelled as "
        "normal, within the parameter's bounds, around a mean that depended on any groups and "
        "covariates. We report posterior means and 95% credible intervals under weak priors."
    ),
    listed=False,
)


@ANALYSIS.table(
    "group_parameters",
    "The group's mean and SD of each named parameter, with differences between groups and slopes "
    "per SD of each covariate. A parameter means little if its model fits poorly.",
    reads={"curves": "likelihood_curves", "scales": "curve_scales"},
    show=True,
)
def table(
    curves: pd.DataFrame,
    scales: pd.DataFrame,
    trials: pd.DataFrame,
    between: list[str],
    covariates: Mapping[str, str],
    orders: Mapping[str, list[str]],
) -> pd.DataFrame:
    from conflab.stats.group.parameters import group_parameters

    columns = {column: heading for heading, column in covariates.items()}
    people = trials.groupby("participant")[[*between, *columns]].first().rename(columns=columns)
    levels = {factor: ordered(trials[factor], orders.get(factor, [])) for factor in between}
    parts = []
    for labels, own in groups(scales, ["variant"]):
        found = group_parameters(matching(curves, **labels), own, people, levels, list(covariates))
        parts.append(found.assign(**labels)[["variant", *found]])
    return stack(parts)


@ANALYSIS.figure(
    "group_parameters",
    lambda lab: (
        "Each grey line is one participant's log-likelihood, less its peak, at the best values of "
        "the model's other parameters. Above them is the group's median. Bars are 95% credible "
        f"intervals, and a covariate's slope is per SD of it. {lab.key}"
    ),
    title="The group's model parameters",
    reads={"curves": "likelihood_curves", "scales": "curve_scales", "group": "group_parameters"},
)
def figure(
    curves: pd.DataFrame, scales: pd.DataFrame, group: pd.DataFrame, stand_ins: Mapping[str, str]
) -> "Sheet":
    from conflab.lab.drawing.labels import Names
    from conflab.plots.group_parameters import group_sheet

    names = Names(stand_ins)

    def shown(term: str) -> str:
        for name in sorted(stand_ins, key=len, reverse=True):
            term = term.replace(name, names(name))
        return term

    return group_sheet(curves, scales, group, shown)


@ANALYSIS.finding(reads={"scales": "curve_scales", "group": "group_parameters"})
def estimates(scales: pd.DataFrame, group: pd.DataFrame) -> Iterator[str]:
    if group.empty:
        yield "Too few participants were fitted to estimate the group's parameters."
    for labels, rows in groups(group, ["variant", "model", "parameter"]):
        mean, name = matching(rows, kind="mean").iloc[0], words(labels["parameter"])
        label = matching(scales, **labels)["label"].iloc[0]
        value = credible(*mean[["in_units", "in_units_from", "in_units_to"]])
        sentences = [
            f"Under the model “{label}”, the group's median {name} was {value} "
            f"({counted(int(mean['n']), 'participant')})."
        ]
        effects = rows[rows["kind"].isin(["difference", "covariate"])]
        sentences += [_effect(row, SCALES[row.scale] + name) for row in effects.itertuples()]
        if mean["effective_points"] < FEW_POINTS:
            sentences.append("These intervals are rough: try fewer groups or covariates.")
        yield " ".join(sentences)
    if (group.groupby(["variant", "model"])["parameter"].nunique() > 1).any():
        yield (
            "Two parameters can trade off. Where one's interval reaches a bound, the other's also "
            "covers what it would be if everyone were at that bound."
        )


def _effect(row: Any, name: str) -> str:
    verdict = "excludes" if row.ci_low > 0 or row.ci_high < 0 else "includes"
    subject = (
        f"The slope of {name} per SD of {row.term}"
        if row.kind == "covariate"
        else f"The difference in {name} ({row.term})"
    )
    return f"{subject} was {credible(row.estimate, row.ci_low, row.ci_high)}, which {verdict} zero."
