"""Accuracy, "right" responses, efficiency and the sources of errors."""

import pandas as pd

from conflab.plots import style
from conflab.plots.panel import Panel
from conflab.plots.sheet import Sheet
from conflab.studies.dual_decision.figures.parts import group_mean, look_of, swarm
from conflab.studies.dual_decision.people import by_person


def accuracy(participants: pd.DataFrame, tests: pd.DataFrame) -> Sheet:
    sheet = Sheet("ab", 3.2, width_ratios=[1, 1.4])
    _against(sheet["a"], participants, "accuracy_1", "accuracy_2")
    sheet["a"].describe("Decision 1 (proportion correct)", "Decision 2 (proportion correct)")
    gain = participants["accuracy_2"] - participants["accuracy_1"]
    _by_experiment(sheet["b"], participants.assign(accuracy_gain=gain), tests, "accuracy_gain")
    sheet["b"].describe(y="Accuracy, decision 2 − decision 1")
    sheet["b"].zero_line()
    sheet.legend(sheet["b"])
    return sheet


def right_responses(participants: pd.DataFrame, tests: pd.DataFrame) -> Sheet:
    sheet = Sheet("ab", 3.2, width_ratios=[1, 1.4])
    _against(sheet["a"], participants, "right_optimal", "right_observed")
    sheet["a"].describe("Optimal proportion of “right”", "Observed proportion of “right”")
    excess = participants["right_observed"] - participants["right_optimal"]
    _by_experiment(sheet["b"], participants.assign(right_excess=excess), tests, "right_excess")
    sheet["b"].describe(y="Proportion of “right”, observed − optimal")
    sheet["b"].zero_line()
    sheet.legend(sheet["b"])
    return sheet


def efficiency(participants: pd.DataFrame, tests: pd.DataFrame) -> Sheet:
    sheet = Sheet("ab", 3.2, width_ratios=[1, 2], sharey=True)
    _by_domain(sheet["a"], participants, tests, "efficiency")
    _by_experiment(sheet["b"], participants, tests, "efficiency")
    sheet["a"].describe(y="Efficiency in decision 2\n(observed / ideal accuracy)")
    for panel in sheet.panels:
        panel.axes.axhline(1, color=style.GREY, linewidth=0.6, zorder=0)
    sheet.legend()
    return sheet


def error_shares(participants: pd.DataFrame, tests: pd.DataFrame) -> Sheet:
    sheet = Sheet("ab", 2.8, width=5.6, sharey=True)
    for panel, source in zip(sheet.panels, ("bias", "noise"), strict=True):
        _by_domain(panel, participants, tests, f"error_share_{source}")
        panel.describe(title=f"Due to confidence {source}")
        panel.zero_line()
    sheet["a"].axes.set_ylabel("Share of errors in decision 2")
    sheet.legend()
    return sheet


def _against(panel: Panel, participants: pd.DataFrame, x: str, y: str) -> None:
    for domain, rows in participants.groupby("domain", sort=False):
        panel.points(domain, rows[x], rows[y], **look_of(domain), alpha=0.7)
    panel.identity_line()


def _by_experiment(
    panel: Panel, participants: pd.DataFrame, tests: pd.DataFrame, measure: str
) -> None:
    means = _means(tests, measure, "experiment")
    for position, (name, rows) in enumerate(participants.groupby("experiment", sort=False)):
        swarm(panel, position, rows[measure], rows["domain"].iloc[0], name)
        group_mean(panel, position + 0.36, means.loc[name])
    names = participants["experiment"].unique()
    panel.axes.set_xticks(range(len(names)), names, rotation=35, ha="right", rotation_mode="anchor")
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
    rows = tests[(tests["measure"] == measure) & (tests["contrast"] == contrast)]
    return rows.set_index("group", drop=False)
