"""The names and colours that this study's figures share."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from conflab.plots import style
from conflab.plots.panel import Panel
from conflab.studies.balakrishnan1996.tables.names import SOURCES, TASKS

OBSERVERS = {"likelihood_ratio": "Optimal observer", "distance": "Distance observer"}
BLOCK_COLOURS = {
    "pure weak": style.BLUE,
    "mixed weak+moderate": style.LAVENDER,
    "pure moderate": style.SAND,
    "mixed weak+strong": style.TEAL,
    "pure strong": style.VERMILION,
}
BLOCK_MARKERS = dict(zip(BLOCK_COLOURS, style.MARKERS, strict=False))
STIMULUS_LINES = {"A": "-", "weak": "--", "moderate": "-.", "strong": ":"}
NO_TRIALS = "No trials"


def data_sets(real: list[dict[str, str]], simulated_tasks: list[str]) -> list[dict[str, str]]:
    """A selection for each panel: the public data, then each task under each observer."""
    return [*real, *({"task": t, "observer": o} for t in simulated_tasks for o in OBSERVERS)]


def origin(rows: pd.DataFrame) -> str:
    """A title that says whose data the rows are, or that they are simulated."""
    first = rows.iloc[0]
    task = TASKS[first["task"]]
    if first["experiment"] not in SOURCES:
        observer = OBSERVERS[first["observer"]].lower()
        return f"Simulation: {observer}\nExp. {first['experiment']}, {task}"
    kind = "Simulation, as" if first["simulated"] else "Real data:"
    return f"{kind} {SOURCES[first['experiment']]}\n{task[0].upper()}{task[1:]}"


def block_look(block: str) -> dict[str, Any]:
    return {"color": BLOCK_COLOURS[block], "label": block.capitalize()}


def stimulus_name(stimulus: str) -> str:
    return "Stimulus A" if stimulus == "A" else f"{stimulus.capitalize()} B"


def stimulus_key(panel: Panel, stimuli: Iterable[str] = ("A", "weak", "strong")) -> None:
    for stimulus in stimuli:
        panel.key(stimulus_name(stimulus), linestyle=STIMULUS_LINES[stimulus])
