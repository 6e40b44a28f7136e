"""The tasks, drawn to scale: figures 1, 6 and 9, and table 1."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.patches import Circle, Rectangle

from conflab.plots import style
from conflab.plots.grids import text_grid
from conflab.plots.panel import Panel
from conflab.plots.sheet import Sheet
from conflab.plots.sketches import TARGET, cloud_outline, screen
from conflab.studies.comay2023.design import (
    CLOUD_CENTRES,
    CLOUD_SD,
    DOTS_PER_CLOUD,
    MEAN_LARGEST_AREA,
    RADIUS,
    ring,
    target_position,
)

SHAPE_NAMES = ("largest", "rival", "dud 1", "dud 2", "dud 3")
# On screen the clouds were red, green and blue. Here the dud's colour is that of its trials.
CLOUD_COLOURS = (style.DARK_GREY, style.GREY, style.VERMILION)
SCREEN = 185


def size_task(design: dict[str, Any]) -> Sheet:
    counts = design["alternatives"]
    sheet = Sheet((1, len(counts) + 2), height=7.2 / (len(counts) + 2) + 0.3)
    places = RADIUS * _turned(ring(max(counts)), 0.5)
    for panel, count in zip(sheet.panels, counts, strict=False):
        _screen(panel, f"{count} alternatives", "Shown for 1 s")
        _shapes(panel, example_areas(design, count), places)
    choice, rating = sheet.panels[-2:]
    _screen(choice, "Which was largest?", "Until the choice")
    choice.points("places", *places.T, color=style.DARK_GREY)
    _rating_screen(rating)
    return sheet


def cloud_task(design: dict[str, Any], seed: int) -> Sheet:
    sheet = Sheet("abc", height=2.6)
    ratios = np.array(design["distance_ratios"])
    targets, centres = target_position(ratios), CLOUD_CENTRES
    rng = np.random.default_rng(seed)
    display, layout = sheet["a"], sheet["b"]
    for name, centre, colour in zip(
        ("correct", "rival", "dud"), centres, CLOUD_COLOURS, strict=True
    ):
        dots = rng.normal(centre, CLOUD_SD, (DOTS_PER_CLOUD, 2))
        display.points(name, *dots.T, color=colour, markersize=1.3)
        cloud_outline(layout, name, centre, CLOUD_SD, colour)
        layout.axes.plot(*np.column_stack([[0, 0], centre]), color=style.GREY, lw=0.5, ls=":")
        side = 85 * np.sign(centre[1] + 1)
        layout.axes.annotate(
            name.capitalize(), centre + np.array([0, side]), ha="center", va="center"
        )
    display.points("target", *targets[:1].T, markersize=6, **TARGET)
    layout.axes.plot(*centres[:2].T, color=style.GREY, lw=0.6, zorder=0)
    layout.points("targets", *targets.T, markersize=3, **TARGET)
    positions = ", ".join(f"{1 / ratio:.2f}" for ratio in ratios)
    arrow = {"arrowstyle": "-", "linewidth": 0.5}
    layout.axes.annotate(f"Targets at d =\n{positions}", targets[1], (45, -215), arrowprops=arrow)
    _screen(display, "Which cloud has the target?", "One trial, with a dud")
    layout.describe("x (px)", "y (px)", "Centres ± 1 SD, and targets")
    for panel in (display, layout):
        panel.axes.set(xlim=(-360, 360), ylim=(420, -300), aspect="equal")
    _rating_screen(sheet["c"])
    return sheet


def design_table(counts: pd.DataFrame) -> Sheet:
    sheet = Sheet("a", height=2.4, width=4.2)
    (panel,) = sheet.panels
    counts = counts.sort_values(["dud_size", "difficulty"])
    sizes, levels, trials = (counts[name] for name in ("dud_size", "difficulty", "designed"))
    panel.record("trials", x=levels, y=sizes, value=trials)
    rows = [f"{size:g}" if size else "No dud" for size in sizes]
    columns, texts = (column.map("{:g}".format) for column in (levels, trials))
    text_grid(panel, rows, columns, texts, style.LIGHT_GREY)
    panel.describe("Difficulty (area 2 / area 1)", "Dud size (dud's area / area 2)")
    panel.axes.set_title("Trials for each participant in experiment 1")
    return sheet


def example_areas(design: dict[str, Any], alternatives: int) -> np.ndarray:
    """A middling trial's areas, with the largest as 1."""
    rival, dud = (
        levels[(len(levels) - 1) // 2] for levels in (design["difficulties"], design["dud_sizes"])
    )
    return np.array([1, rival, *[rival * dud] * (alternatives - 2)])


def _shapes(panel: Panel, areas: np.ndarray, places: np.ndarray) -> None:
    """Circles and squares in turn, with their true areas."""
    for index, (area, (x, y)) in enumerate(zip(areas * MEAN_LARGEST_AREA, places, strict=False)):
        panel.record(SHAPE_NAMES[index], x=x, y=y, value=area)
        side = np.sqrt(area)
        square = Rectangle((x - side / 2, y - side / 2), side, side)
        shape = square if index % 2 else Circle((x, y), side / np.sqrt(np.pi))
        shape.set(color=style.DARK_GREY, linewidth=0)
        panel.axes.add_patch(shape)


def _turned(points: np.ndarray, angle: float) -> np.ndarray:
    return points @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _screen(panel: Panel, title: str, below: str) -> None:
    screen(panel, SCREEN, SCREEN, title, below)
    panel.axes.title.set_fontsize(7)


def _rating_screen(panel: Panel) -> None:
    _screen(panel, "How sure are you?", "Until the rating")
    panel.axes.plot([-130, 130], [0, 0], color=style.DARK_GREY, marker="|")
    panel.axes.plot(55, 0, "o", color=style.BLACK, markersize=6)
    for x, text in ((-130, "0%"), (115, "100%")):
        panel.axes.text(x, -30, text, ha="center", va="top", size=7)
