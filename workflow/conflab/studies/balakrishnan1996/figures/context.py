"""The same stimulus in different blocks: figures 8 and 12 to 14, and the chance of a crossover."""

import numpy as np
import pandas as pd
from matplotlib import colormaps

from conflab.plots import style
from conflab.plots.panel import Panel, where
from conflab.plots.ratings import describe_curve
from conflab.plots.sheet import Sheet
from conflab.studies.balakrishnan1996.figures.parts import (
    BLOCK_COLOURS,
    BLOCK_MARKERS,
    NO_TRIALS,
    OBSERVERS,
    STIMULUS_LINES,
    block_look,
    data_sets,
    origin,
    stimulus_key,
    stimulus_name,
)
from conflab.studies.balakrishnan1996.tables.names import TASKS

MAIN = {"stimulus": "A", "weaker": "pure weak", "stronger": "pure strong"}
CATEGORIZATION = [{"experiment": "adler2018", "task": task} for task in "AB"]


def recognition(curves: pd.DataFrame, context: pd.DataFrame) -> Sheet:
    sheet = Sheet((2, 3), 5, sharex=True, sharey=True)
    cases = [(o, s) for o in OBSERVERS for s in ("A", "weak", "strong")]
    for panel, (observer, stimulus) in zip(sheet.panels, cases, strict=True):
        rows = where(curves, task="recognition", observer=observer)
        tests = where(context, task="recognition", observer=observer, stimulus=stimulus)
        _distributions(panel, rows, stimulus, "-")
        title = f"Simulation: {OBSERVERS[observer].lower()}\n{stimulus_name(stimulus)}"
        _describe(panel, rows, title, tests)
    sheet.legend(sheet["a"])
    return sheet


def perception(curves: pd.DataFrame, context: pd.DataFrame, tasks: list[str]) -> Sheet:
    sheet = Sheet((2, len(tasks)), 5.2, sharex=True, sharey=True)
    cases = [(observer, task) for observer in OBSERVERS for task in tasks]
    for panel, (observer, task) in zip(sheet.panels, cases, strict=True):
        rows = where(curves, task=task, observer=observer)
        for stimulus in ("strong", "weak", "A"):
            _distributions(panel, rows, stimulus, STIMULUS_LINES[stimulus])
        _describe(panel, rows, origin(rows), where(context, task=task, observer=observer, **MAIN))
    stimulus_key(sheet["a"])
    sheet.legend(sheet["a"])
    return sheet


def mean_ratings(means: pd.DataFrame, curves: pd.DataFrame) -> Sheet:
    sheet = Sheet((3, 2), 7.2)
    _observed_means(sheet, means, degrees=(-90, 90), sds=(-9, 9))
    for panel, (observer, name) in zip(sheet.panels[4:], OBSERVERS.items(), strict=True):
        predicted = where(curves, quantity="mean_rating", observer=observer)
        for block, rows in predicted.groupby("block", sort=False):
            panel.line(block, rows["x"], rows["y"], **block_look(block))
        panel.describe("Line length (cm)", "Mean rating", f"Model prediction: {name.lower()}")
    sheet.legend(columns=3)
    return sheet


def central_mean_ratings(means: pd.DataFrame) -> Sheet:
    sheet = Sheet((2, 2), 5.2)
    _observed_means(sheet, means, degrees=(-7.5, 7.5), sds=(-0.7, 1.05))
    sheet.legend(columns=3)
    return sheet


def crossover_power(power: pd.DataFrame, sensitivities: str) -> Sheet:
    sheet = Sheet("abc", 2.8)
    measures = {
        "reversal": "True gap beyond the crossover",
        "significant": "P(significant crossover)",
        "visible": "P(visible crossover)",
    }
    main = where(power, sensitivities=sensitivities, **MAIN)
    for panel, (measure, label) in zip(sheet.panels, measures.items(), strict=True):
        for index, (task, rows) in enumerate(main.groupby("task", sort=False)):
            colour = (style.BLACK, style.GREY)[index % 2]  # Hues stand for blocks in this study.
            look = {"color": colour, "marker": style.MARKERS[index]}
            optimal, other = (where(rows, observer=observer) for observer in OBSERVERS)
            name = TASKS[task].capitalize()
            panel.line(
                f"{task}, optimal", optimal["criteria_span"], optimal[measure], label=name, **look
            )
            faint = {"linestyle": ":", "markerfacecolor": "white", "markersize": 2.5}
            panel.line(f"{task}, distance", other["criteria_span"], other[measure], **look, **faint)
        panel.describe("Outer criteria (± ln L)", label)
    for name in "bc":
        sheet[name].axes.set_ylim(-0.03, 1.03)
    for line, name in zip("-:", OBSERVERS.values(), strict=True):
        sheet["a"].key(name, linestyle=line)
    sheet.legend(columns=3)
    return sheet


def _distributions(panel: Panel, rows: pd.DataFrame, stimulus: str, line: str) -> None:
    if stimulus == "A":
        rows = where(rows, curve="cumulative_a").drop_duplicates(["block", "rating"])
    else:
        rows = where(rows, curve="cumulative_b", signal=stimulus)
    for block in (block for block in BLOCK_COLOURS if block in rows["block"].to_numpy()):
        own = where(rows, block=block)
        look = block_look(block) if stimulus == "A" else {"color": BLOCK_COLOURS[block]}
        look |= {"marker": BLOCK_MARKERS[block], "markersize": 2.5, "linewidth": 1}
        panel.line(f"{block}, {stimulus}", own["rating"], own["mean"], linestyle=line, **look)


def _describe(panel: Panel, rows: pd.DataFrame, title: str, tests: pd.DataFrame) -> None:
    """The title ends with the group's verdict on the two blocks that differ most."""
    tests = where(tests, level="group")
    tests = tests[tests["stronger"].str.endswith("strong")]
    test = tests.iloc[0]
    verdict = f"{test['verdict'].capitalize()} (power {test['power']:.0%})"
    describe_curve(panel, "cumulative_a", int(rows["rating"].max()), f"{title}\n{verdict}")
    panel.axes.label_outer()


def _observed_means(
    sheet: Sheet, means: pd.DataFrame, degrees: tuple[float, float], sds: tuple[float, float]
) -> None:
    for panel, selection in zip(sheet.panels, data_sets(CATEGORIZATION, ["lines"]), strict=False):
        blocked, rows = "observer" in selection, where(means, **selection)
        rows = rows[rows["stimulus_value"].between(*(sds if blocked else degrees))]
        if rows.empty:
            panel.note(NO_TRIALS)
            continue
        present = set(rows["condition"])
        conditions = [block for block in BLOCK_COLOURS if block in present] or sorted(present)
        shades = colormaps["Greys"](np.linspace(1, 0.35, len(conditions)))
        for shade, condition in zip(shades, conditions, strict=True):
            own = where(rows, condition=condition)
            look = block_look(condition) if blocked else {"color": shade}
            look |= {"label": condition.capitalize(), "marker": "."}
            panel.line(condition, own["stimulus_value"], own["mean"], **look)
        label = "Stimulus value (SDs above A's mean)" if blocked else "Orientation (degrees)"
        panel.describe(label, "Mean rating", origin(rows))
