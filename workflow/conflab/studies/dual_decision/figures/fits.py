"""Estimates of bias and noise, their intervals, and the comparison of models."""

import numpy as np
import pandas as pd

from conflab.plots import style
from conflab.plots.fits import criterion_differences, model_bars
from conflab.plots.panel import Panel, where
from conflab.plots.sheet import Sheet
from conflab.studies.dual_decision.design import CONTRASTED, by_person, split_by_design
from conflab.studies.dual_decision.figures.parts import (
    NOISE_LABEL,
    data_set_name,
    look_of,
    ratio_axis,
    swarm,
)

ESTIMATES = {
    "bias": "Bias model",
    "noise": "Noise model",
    "joint_bias": "Bias and noise model",
    "joint_noise": "Bias and noise model",
}


def bias_and_noise(participants: pd.DataFrame, tests: pd.DataFrame) -> Sheet:
    sheet = Sheet("abcd;efgh", 4.8)
    logged = participants.assign(
        **{f"log_{name}": np.log(participants[name]) for name in ("bias", "joint_bias")}
    )
    for column, (name, title) in enumerate(ESTIMATES.items()):
        measure, restore = (f"log_{name}", np.exp) if "bias" in name else (name, np.positive)
        groups = split_by_design(by_person(logged, measure))
        panels = sheet.panels[column :: len(ESTIMATES)]
        for panel, design, people in zip(panels, ("between", "within"), groups, strict=True):
            if people.empty:
                panel.note(f"No data\n{design} participants")
                continue
            _two_domains(panel, restore(people), restore(people.mean()), paired=design == "within")
            p = where(tests, measure=measure, contrast=design)["p"].max()
            result = "" if np.isnan(p) else ", p < 0.001" if p < 0.001 else f", p = {p:.3f}"
            _scale(panel, name)
            panel.axes.set_title(f"{title}\n{design}{result}", size=7.5)
    sheet.legend()
    return sheet


def intervals(participants: pd.DataFrame) -> Sheet:
    sheet = Sheet("a;b", 4.6, sharex=True)
    sizes = participants.groupby("experiment", sort=False).size()
    gap = max(1, len(participants) // 40)
    starts = (sizes + gap).cumsum() - sizes
    for panel, name in zip(sheet.panels, ("bias", "joint_noise"), strict=True):
        for experiment, rows in participants.groupby("experiment", sort=False):
            rows = rows.sort_values(name, kind="stable")
            x, look = starts[experiment] + np.arange(len(rows)), look_of(rows["domain"].iloc[0])
            low, high, stuck = rows[f"{name}_low"], rows[f"{name}_high"], rows[f"{name}_at_bound"]
            panel.record(
                experiment,
                x=x,
                y=rows[name],
                at_bound=stuck,
                low=low,
                high=high,
                participant=rows["participant"],
            )
            panel.axes.vlines(x, low, high, color=look["color"], linewidth=0.6, alpha=0.5)
            panel.axes.plot(x[~stuck], rows[name][~stuck], **look, linestyle="none", ms=2)
            panel.axes.plot(x[stuck], rows[name][stuck], "kx", ms=2.5, mew=0.6)
        _scale(panel, name)
        panel.axes.set_title(ESTIMATES[name])
    trials = participants.groupby("experiment", sort=False)["trials"].median()
    labels = [
        f"{data_set_name(name)}: {count:.0f} trials".replace(": ", "\n")
        for name, count in trials.items()
    ]
    sheet["b"].axes.set_xticks(starts + (sizes - 1) / 2, labels, size=6.5)
    sheet["b"].axes.set_xlabel("Participants, in order of their estimates within each data set")
    sheet["b"].axes.set_xlim(0, starts.iloc[-1] + sizes.iloc[-1] + gap)
    sheet["b"].key("Estimate at a bound", linestyle="none", marker="x", ms=2.5, mew=0.6)
    sheet.legend()
    return sheet


def model_comparison(comparison: pd.DataFrame) -> Sheet:
    domains = comparison.groupby("domain", sort=False)
    width = min(style.PAGE_WIDTH, 1.2 + 2.2 * len(domains))
    sheet = Sheet((2, len(domains)), 4.2, width, sharey=True)
    for column, (domain, rows) in enumerate(domains):
        top, bottom = sheet.panels[column :: len(domains)]
        criterion_differences(top, rows)
        top.axes.set_title(f"{domain.capitalize()} (n = {rows['n'].iloc[0]})")
        model_bars(bottom, rows, "winners", "Participants best fitted, by AIC")
    return sheet


def _two_domains(panel: Panel, people: pd.DataFrame, means: pd.Series, paired: bool) -> None:
    if paired:
        panel.axes.plot([0, 1], people.to_numpy().T, color=style.LIGHT_GREY, linewidth=0.6)
    for position, domain in enumerate(CONTRASTED):
        values = people[domain].dropna()
        if paired:
            panel.points(
                domain, [position] * len(values), values, **look_of(domain), alpha=0.55, ms=3
            )
        else:
            swarm(panel, position, values, domain, domain)
    panel.points("mean", [0, 1], means, color=style.BLACK, marker="_", ms=16, mew=1.5, label="Mean")
    panel.axes.set_xticks([0, 1], [domain.capitalize() for domain in CONTRASTED], size=6.5)
    panel.axes.set_xlim(-0.45, 1.45)


def _scale(panel: Panel, name: str) -> None:
    if "bias" in name:
        ratio_axis(panel, "y")
        panel.guide(y=1)
    else:
        panel.axes.set_ylim(-0.2, 5.2)  # The range that is fitted.
    panel.axes.set_ylabel("Confidence bias m" if "bias" in name else NOISE_LABEL)
