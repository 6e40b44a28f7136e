"""Accuracy, "right" responses, efficiency and the sources of errors."""

import pandas as pd

from conflab.plots import style
from conflab.plots.panel import Panel, where
from conflab.plots.sheet import Sheet
from conflab.studies.dual_decision.design import by_person
from conflab.studies.dual_decision.figures.parts import data_set_name, group_mean, look_of, swarm


def accuracy(participants: pd.DataFrame, tests: pd.DataFrame) -> Sheet:
    axes = {f"accuracy_{order}": f"Decision {order} (proportion correct)" for order in (1, 2)}
    return _against(
        participants, tests, axes, "accuracy_gain", "Accuracy,\ndecision 2 − decision 1"
    )


def right_responses(participants: pd.DataFrame, tests: pd.DataFrame) -> Sheet:
    axes = {
        "right_optimal": "Optimal proportion of “right”",
        "right_observed": "Observed proportion of “right”",
    }
    label = "Proportion of “right”,\nobserved − optimal"
    return _against(participants, tests, axes, "right_excess", label)


def efficiency(participants: pd.DataFrame, tests: pd.DataFrame) -> Sheet:
    sheet = Sheet("ab", 3.2, width_ratios=[1, 2], sharey=True)
    _by_domain(sheet["a"], participants, tests, "efficiency")
    _by_experiment(sheet["b"], participants, tests, "efficiency")
    sheet["a"].describe(y="Efficiency in decision 2\n(observed / ideal accuracy)")
    for panel in sheet.panels:
        panel.guide(y=1)
    sheet.legend()
    return sheet


def error_shares(participants: pd.DataFrame, tests: pd.DataFrame) -> Sheet:
    sheet = Sheet("ab", 2.8, width=5.6, sharey=True)
    for panel, source in zip(sheet.panels, ("bias", "noise"), strict=True):
        _by_domain(panel, participants, tests, f"error_share_{source}")
        panel.describe(title=f"Due to confidence {source}")
        panel.guide(y=0)
    sheet["a"].axes.set_ylabel("Share of errors in decision 2")
    sheet.legend()
    return sheet


def _against(
    participants: pd.DataFrame, tests: pd.DataFrame, axes: dict[str, str], measure: str, label: str
) -> Sheet:
    """Two columns against each other, and their difference, `measure`, in each data set."""
    sheet, (x, y) = Sheet("ab", 3.2, width_ratios=[1, 1.4]), axes
    for domain, rows in participants.groupby("domain", sort=False):
        sheet["a"].points(domain, rows[x], rows[y], **look_of(domain), alpha=0.7)
    sheet["a"].identity_line()
    sheet["a"].describe(axes[x], axes[y])
    differences = participants.assign(**{measure: participants[y] - participants[x]})
    _by_experiment(sheet["b"], differences, tests, measure)
    sheet["b"].describe(y=label)
    sheet["b"].guide(y=0)
    sheet.legend(sheet["b"])
    return sheet


def _by_experiment(
    panel: Panel, participants: pd.DataFrame, tests: pd.DataFrame, measure: str
) -> None:
    means = _means(tests, measure, "experiment")
    for position, (name, rows) in enumerate(participants.groupby("experiment", sort=False)):
        swarm(panel, position, rows[measure], rows["domain"].iloc[0], name)
        group_mean(panel, position + 0.36, means.loc[name])
    names = list(map(data_set_name, participants["experiment"].unique()))
    panel.axes.set_xticks(range(len(names)), names, **style.TILTED)
    panel.axes.set_xlim(-0.6, len(names) - 0.3)


def _by_domain(panel: Panel, participants: pd.DataFrame, tests: pd.DataFrame, measure: str) -> None:
    means = _means(tests, measure, "domain")
    for position, (domain, values) in enumerate(
        by_person(participants, measure).groupby("domain", sort=False)
    ):
        swarm(panel, position, values, domain, domain)
        group_mean(panel, position + 0.36, means.loc[domain])
    panel.axes.set_xticks(range(len(means)), [name.capitalize() for name in means.index])
    panel.axes.set_xlim(-0.6, len(means) - 0.3)


def _means(tests: pd.DataFrame, measure: str, contrast: str) -> pd.DataFrame:
    return where(tests, measure=measure, contrast=contrast).set_index("group", drop=False)
