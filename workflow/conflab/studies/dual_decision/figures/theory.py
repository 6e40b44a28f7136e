"""The task, the shift of the criterion, and accuracy over bias and noise. No data enter."""

import numpy as np
import pandas as pd
from scipy.special import ndtr

from conflab.plots import style
from conflab.plots.sheet import Sheet
from conflab.studies.dual_decision.figures.parts import BIAS_LABEL, NOISE_LABEL, ratio_axis

# The first evidence in the sketch, in sensory SDs, and the observers who see it.
EVIDENCE = 1.0
OBSERVERS = {
    0.5: ("Overconfident, m = 0.5", "bias", "--"),
    1.0: ("Ideal, m = 1", "ideal", "-"),
    2.0: ("Underconfident, m = 2", "bias", ":"),
}


def task() -> Sheet:
    sheet = Sheet("a", 2.0)
    panel = sheet["a"]
    boxes = [
        (0.09, 0.5, "Stimulus 1\nleft or right,\nequally often"),
        (0.29, 0.5, "Decision 1\n“left” or “right”"),
        (0.6, 0.82, "Stimulus 2\non the right"),
        (0.6, 0.18, "Stimulus 2\non the left"),
        (0.89, 0.5, "Decision 2\n“left” or “right”"),
    ]
    drawn = []
    for x, y, text in boxes:
        panel.record(text.replace("\n", " "), x=x, y=y)
        frame = {"boxstyle": "round,pad=0.6", "facecolor": "white", "edgecolor": style.DARK_GREY}
        drawn.append(panel.axes.text(x, y, text, bbox=frame, **style.CENTRED))
    for start, end in ((0, 1), (1, 2), (1, 3), (2, 4), (3, 4), (1, 4)):
        side = {"xycoords": drawn[end], "textcoords": drawn[start]}
        dashes = ":" if (start, end) == (1, 4) else "-"
        arrow = {"arrowstyle": "->", "linestyle": dashes, "shrinkA": 8, "shrinkB": 8}
        panel.axes.annotate("", (0, 0.5), (1, 0.5), arrowprops=arrow, **side)  # type: ignore[arg-type]
    for x, y, text in ((0.43, 0.75, "if correct"), (0.43, 0.25, "if wrong")):
        panel.axes.text(x, y, text, **style.CENTRED)
    panel.axes.text(0.6, 0.56, "confidence is the prior for “right”", **style.CENTRED)
    panel.axes.set_axis_off()
    return sheet


def criterion_shift() -> Sheet:
    sheet = Sheet("abc", 2.6)
    x = np.linspace(-5, 5, 201)
    for bias, (label, model, dashes) in OBSERVERS.items():
        colour = style.model_colour(model)
        look = {"color": colour, "linestyle": dashes, "label": label}
        belief = np.exp(-0.5 * ((x - EVIDENCE) / bias) ** 2) / (bias * np.sqrt(2 * np.pi))
        sheet["a"].line(label, x, belief, **look)
        sheet["a"].axes.fill_between(x[x >= 0], belief[x >= 0], color=colour, alpha=0.12, lw=0)
        sheet["b"].line(label, x[x >= 0] / 2, -x[x >= 0] / 2 / bias, **look)
        sheet["c"].line(label, x, ndtr(x + EVIDENCE / bias), **look)
    sheet["c"].line("no shift", x, ndtr(x), color=style.model_colour("no_shift"), label="No shift")
    sheet["a"].describe(
        "Stimulus 1 (sensory SDs)", "Posterior density", "Confidence is the shaded area"
    )
    sheet["b"].describe(
        "Size of evidence 1 (sensory SDs)", "Criterion 2 (sensory SDs)", "It moves the criterion"
    )
    sheet["c"].describe(
        "Stimulus 2 (sensory SDs)", "Probability of “right”", "“Right” becomes more likely"
    )
    for panel, position in zip(sheet.panels, (0, EVIDENCE, 0), strict=True):
        panel.guide(x=position)
    sheet.legend(sheet["c"])
    return sheet


def accuracy_surface(surface: pd.DataFrame) -> Sheet:
    sheet = Sheet("ab", 3.2, width_ratios=[1.2, 1])
    grid = surface.pivot(index="noise", columns="bias", values="accuracy_2")
    colours = sheet["a"].surface("accuracy", grid.columns, grid.index, grid.to_numpy())
    sheet["a"].colour_bar(colours, "Decision 2 (proportion correct)")
    best = surface.drop_duplicates("noise")
    limits = sheet["a"].axes.get_xlim()
    sheet["a"].line(
        "best bias", best["best_bias"], best["noise"], color=style.BLACK, label="Best bias"
    )
    sheet["a"].axes.set_xlim(limits)
    sheet["a"].describe(BIAS_LABEL, NOISE_LABEL)
    for noise, colour in zip((0, 0.5, 1, 2), style.ramp(4), strict=True):
        label = f"CV = {noise}"
        sheet["b"].line(label, grid.columns, grid.loc[noise], color=colour, label=label)
        top = best[best["noise"] == noise]
        sheet["b"].points(
            f"best at {label}", top["best_bias"], top["best_accuracy_2"], color=style.BLACK
        )
    sheet["b"].describe(BIAS_LABEL, "Decision 2 (proportion correct)")
    for panel in sheet.panels:
        ratio_axis(panel, "x")
        panel.guide(x=1)
    sheet.legend()
    return sheet
