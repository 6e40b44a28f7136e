"""The task and the models: figures 1 and 2."""

import numpy as np

from conflab.models.alternatives.cloud_task import CloudTask
from conflab.models.alternatives.observer import draw_readout
from conflab.models.alternatives.rules import rule_named
from conflab.plots import style
from conflab.plots.panel import Panel
from conflab.plots.sheet import Sheet
from conflab.plots.sketches import TARGET, cloud_outline, screen
from conflab.studies.lima2020.design import CATEGORY_SD, CENTRES, stimulus_columns
from conflab.studies.lima2020.figures.parts import CATEGORY_COLOURS

RATING_NAMES = ("Very\nlow", "Somewhat\nlow", "Somewhat\nhigh", "Very\nhigh")
DOTS = 375
# The example trial, and the noises that the sketches illustrate.
CONFIGURATION, EXAMPLE, SIGMA, ALPHAS = 5, np.array([-28.0, 12.0]), 15, (100, 8)
CORNERS = np.array([[0, 0], [0.5, np.sqrt(0.75)], [1, 0]])
SIMPLEX_STEPS = 30


def task_and_configurations(seed: int) -> Sheet:
    sheet = Sheet([(1, 2), (2, 4)], height=5.8, height_ratios=[1.2, 2])
    rng, display, rating = np.random.default_rng(seed), sheet["a"], sheet["b"]
    for number, (centre, colour) in enumerate(zip(CENTRES[2], CATEGORY_COLOURS, strict=True), 1):
        dots = rng.normal(centre, CATEGORY_SD, (DOTS, 2))
        display.points(f"category {number}", *dots.T, color=colour, markersize=1.5, alpha=0.7)
        display.key(f"Category {number}", color=colour, marker="o", linestyle="none")
    display.points("target", [50], [25], markersize=6, label="Target", **TARGET)
    for x, name in zip(np.linspace(-255, 255, 4), RATING_NAMES, strict=True):
        box = {"boxstyle": "round,pad=0.5", "facecolor": style.LIGHT_GREY, "linewidth": 0}
        rating.axes.text(x, 0, name, size=6.5, bbox=box, **style.CENTRED)
    screen(display, 350, 220, "Choose the target's category")
    screen(rating, 350, 220, "Rate your confidence")
    for panel, number in zip(sheet.panels[2:], CENTRES, strict=True):
        _configuration(panel, number)
        experiments = "experiments 1 and 3" if number <= 4 else "experiment 2"
        left = "y (px)" if number % 4 == 1 else ""
        panel.describe("x (px)", left, f"Configuration {number}\n{experiments}")
    sheet.legend()
    return sheet


def observer_and_rules(rules: list[str], seed: int) -> Sheet:
    sheet = Sheet([(1, 4), (1, len(rules))], height=4.5)
    top, bottom = sheet.panels[:4], sheet.panels[4:]
    rng, task = np.random.default_rng(seed), CloudTask()
    _configuration(top[0], CONFIGURATION)
    measurements = rng.normal(EXAMPLE, SIGMA, (40, 2))
    top[0].points("measurements", *measurements.T, color=style.BLACK, markersize=1.2)
    top[0].describe("x (px)", "y (px)", f"Measurements of a\ntarget, σ = {SIGMA} px")
    top[0].axes.set(xlim=(-140, 140), ylim=(-150, 130))
    stimulus = task.stimuli(stimulus_columns(np.array([CONFIGURATION]), EXAMPLE[None]))
    (posterior,) = task.posteriors(stimulus, SIGMA, np.zeros((1, 2)))
    top[1].bars("posterior", [1, 2, 3], posterior, color=CATEGORY_COLOURS)
    top[1].describe("Category", "Probability", "Posterior p after\none measurement")
    top[1].axes.set(xticks=[1, 2, 3], ylim=(0, 1), box_aspect=1)
    for panel, alpha in zip(top[2:], ALPHAS, strict=False):
        q = draw_readout(np.tile(posterior, (300, 1)), alpha, rng)
        for choice, colour in enumerate(CATEGORY_COLOURS):
            chosen = q[q.argmax(axis=1) == choice] @ CORNERS
            panel.points(f"choice {choice + 1}", *chosen.T, color=colour, markersize=1.5)
        _simplex(panel, f"Readout q and choice\nDirichlet(α p), α = {alpha}")
    counts = np.indices((SIMPLEX_STEPS + 1,) * 2).reshape(2, -1).T
    counts = counts[counts.sum(axis=1) <= SIMPLEX_STEPS]
    q = np.column_stack([counts, SIMPLEX_STEPS - counts.sum(axis=1)]) / SIMPLEX_STEPS
    for panel, name in zip(bottom, rules, strict=False):
        (x, y), confidence = (q @ CORNERS).T, rule_named(name).confidence(q).clip(0)
        panel.record(name, x=x, y=y, value=confidence)
        levels = np.linspace(0, max(1, confidence.max()), 11)
        colours = panel.axes.tricontourf(x, y, confidence, levels=levels)
        _simplex(panel, style.display_name(name))
        panel.colour_bar(
            colours, "Raw confidence", location="bottom", shrink=0.8, ticks=[0, 0.5, 1]
        )
    return sheet


def _configuration(panel: Panel, number: int) -> None:
    for category, (centre, colour) in enumerate(
        zip(CENTRES[number], CATEGORY_COLOURS, strict=True), 1
    ):
        cloud_outline(panel, f"centre {category}", centre, CATEGORY_SD, colour)
    panel.axes.set(xlim=(-200, 200), ylim=(-150, 150), xticks=[-100, 0, 100], aspect="equal")


def _simplex(panel: Panel, title: str) -> None:
    panel.axes.fill(*CORNERS.T, fill=False, edgecolor=style.DARK_GREY, linewidth=0.6)
    for (x, y), label, shift in zip(
        CORNERS, ("q₁ = 1", "q₂ = 1", "q₃ = 1"), (-1, 1, -1), strict=True
    ):
        panel.axes.text(x, y + 0.08 * shift, label, size=7, **style.CENTRED)
    panel.axes.set(xlim=(-0.18, 1.18), ylim=(-0.25, 1.11), aspect="equal", title=title)
    panel.axes.set_axis_off()
