"""Draw one figure, and keep the numbers that it shows."""

from functools import partial
from pathlib import Path
from typing import Any

from conflab.engine.settings import Settings
from conflab.jobs.declared import call
from conflab.jobs.marks import kinds_of_data
from conflab.plots import style
from conflab.plots.sheet import Sheet


def run(settings: Settings, **inputs: Any) -> dict[str, Any]:
    """`pdf` and `png` write the figure to a path. `figure` is for callers in Python."""
    with style.in_force():
        sheet, simulated = call(settings, inputs, Sheet), kinds_of_data(settings, inputs)
        if True in simulated:
            sheet.banner(sheet.if_mixed if False in simulated else "Simulated data")
        sheet.save({})  # Lays it out while the style is in force.
    files = {kind: partial(_write, sheet, kind) for kind in ("pdf", "png")}
    return {**files, "numbers": sheet.numbers(), "figure": sheet.figure}


def _write(sheet: Sheet, kind: str, path: Path) -> None:
    with style.in_force():
        sheet.save({kind: path})
