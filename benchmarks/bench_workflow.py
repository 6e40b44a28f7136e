"""Whole runs, from an empty folder and a cold numba cache."""

import sys
from collections.abc import Iterator
from pathlib import Path

from timing import Row, Workflow, have_public_data

FIGURE = "comay2023/figures/fig03.pdf"


def measurements() -> Iterator[Row]:
    workflow = Workflow()
    yield Row("`./run demo`", str(workflow.run("demo")), "90 s")
    yield Row("`./run demo` with nothing to do", str(workflow.run("demo")), "3 s")
    usage = workflow.run("--force", f"results/demo/{FIGURE}")
    yield Row("One figure again", str(usage), "6 s")
    usage = workflow.measure([str(Path(sys.executable).with_name("conflab")), "--help"])
    yield Row("`conflab --help`", f"{usage.wall_seconds:.2f} s", "0.3 s")
    if have_public_data("comay2023"):
        yield Row("`./run comay2023`", str(Workflow().run("comay2023")), "90 s")
        yield Row("`./run`", str(Workflow().run()), "300 s")
