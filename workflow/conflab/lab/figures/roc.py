"""The ROC and the zROC."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from conflab.lab.figures.labels import Names, legend_shape
from conflab.lab.levels import level_texts
from conflab.lab.tables.confidence_findings import mean_zroc_slope
from conflab.plots import style
from conflab.plots.lettering import wrapped
from conflab.plots.sheet import Sheet

WIDTH = 5.8
AXES = {"a": ("false_alarm_rate", "hit_rate"), "b": ("z_false_alarm", "z_hit")}


def roc(
    table: pd.DataFrame, each: pd.DataFrame, factor: str | None, stand_ins: Mapping[str, str]
) -> Sheet:
    names, curves = Names(stand_ins), [rows for _, rows in table.groupby("curve")]
    texts = level_texts([rows["level"].iloc[0] for rows in curves[1:]])
    labels = ["All trials", *(wrapped(names(text), 70) for text in texts)]
    columns, legend_height = legend_shape(labels, WIDTH) if factor else (1, 0)
    sheet = Sheet("ab", 2.95 + legend_height, WIDTH)
    for index, (label, rows) in enumerate(zip(labels, curves, strict=True)):
        look: dict[str, Any] = {"color": style.BLACK, "marker": "o", "ls": "--" if factor else "-"}
        look = style.series_look(index - 1, label) if index else look | {"label": label}
        for name, (x, y) in AXES.items():
            sheet[name].line(label, rows[x], rows[y], markersize=2.5, linewidth=0.9, **look)
            sheet[name].records[-1]["n"] = rows["n"].to_numpy()
            choice = rows[rows["choice"]]
            ring: dict[str, Any] = look | {"label": None, "mfc": "white", "ms": 5}
            sheet[name].axes.plot(choice[x], choice[y], zorder=3, **ring)
    sizes = sorted(set(table["n"]))
    n = f"n = {sizes[0]}" + f" to {sizes[-1]}" * (len(sizes) > 1)
    sheet["a"].describe("False-alarm rate", "Hit rate", n)
    sheet["a"].axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    slope = mean_zroc_slope(each)
    title = "Slope {:.2f}, 95% CI [{:.2f}, {:.2f}]" if np.isfinite(slope[1]) else "Slope {:.2f}"
    title = title.format(*slope) if np.isfinite(slope[0]) else "Too few points for a slope"
    sheet["b"].describe("z(false-alarm rate)", "z(hit rate)", title)
    sheet["b"].record("slope", y=slope[0], low=slope[1], high=slope[2])
    for panel in sheet.panels:
        panel.identity_line()
        panel.axes.locator_params(nbins=6)
    if factor:
        sheet.legend(sheet["a"], title=wrapped(names(factor), 70), columns=columns)
    names.record(sheet)
    return sheet
