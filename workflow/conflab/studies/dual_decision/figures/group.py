"""The group's bias and noise, and the sizes of group that tell them apart."""

import pandas as pd

from conflab.models.dual_decision.responses import cv_from_variance
from conflab.plots import style
from conflab.plots.group_parameters import TOO_FEW, intervals
from conflab.plots.panel import where
from conflab.plots.sheet import Sheet
from conflab.studies.dual_decision.figures.parts import (
    BIAS_LABEL,
    NOISE_LABEL,
    data_set_name,
    ratio_axis,
)
from conflab.studies.dual_decision.tables.group_findings import ENOUGH

IN_UNITS = {"in_units": "estimate", "in_units_from": "ci_low", "in_units_to": "ci_high"}


def group_parameters(group: pd.DataFrame | None = None) -> Sheet:
    sheet = Sheet("ab", 2.8)
    for panel, name, label, ideal in (
        (sheet["a"], "confidence_bias", BIAS_LABEL, 1),
        (sheet["b"], "confidence_variance", NOISE_LABEL, 0),
    ):
        rows = (
            group
            if group is None
            else where(group, model="bias_noise", parameter=name, kind="mean")
        )
        if rows is None or rows.empty:
            panel.note(TOO_FEW)
            continue
        values = rows[list(IN_UNITS)].rename(columns=IN_UNITS)
        names = [f"{data_set_name(row.experiment)} (n = {row.n})" for row in rows.itertuples()]
        intervals(panel, names, values if ideal else values.map(cv_from_variance))
        panel.guide(x=ideal)
        panel.describe(label)
        if ideal:
            ratio_axis(panel, "x")
    return sheet


def recovery_by_people(recovery: pd.DataFrame) -> Sheet:
    lengths = recovery.groupby("trials")
    sheet = Sheet((1, lengths.ngroups), 2.7, min(3.3 * lengths.ngroups + 0.5, style.PAGE_WIDTH))
    for panel, (trials, rows) in zip(sheet.panels, lengths, strict=True):
        for place, (model, own) in enumerate(rows.groupby("generating_model", sort=False)):
            share, low, high = (own[f"told_apart{end}"] for end in ("", "_low", "_high"))
            look = style.model_look(str(model))
            panel.means(str(model), own["people"], share, low, high, 2 * place - 2, **look)
        panel.guide(y=ENOUGH)
        panel.describe("People in the group", "Share described rightly", f"{trials} trials each")
        panel.log_scale("x")
        panel.axes.set_xticks(rows["people"].unique())
        panel.axes.set_ylim(-0.03, 1.03)
    sheet.legend(title=f"What the group has ({recovery['groups'].min()} groups a point)")
    return sheet
