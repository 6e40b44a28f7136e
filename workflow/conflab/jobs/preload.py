"""Do once, in the server, what every job of a kind would do first."""

import importlib
import io
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from conflab.engine.environment import library_version
from conflab.jobs.recording import git_state

# The libraries that a lab's jobs need, in the order in which they will.
USUAL_RECIPES: list[dict[str, Any]] = [
    {"code": {"pandas": ""}},
    {"modules": ["scipy.optimize"]},
    {"code": {"numba": ""}},
    {"modules": ["scipy.stats"]},
    {"code": {"matplotlib": ""}},
    {"modules": ["pingouin"]},
    {"code": {"statsmodels": ""}},
    {"modules": ["docx", "jinja2"]},
]


def preload(recipe: dict[str, Any]) -> None:
    with suppress(Exception, SystemExit):  # The job meets the same error, and has a log for it.
        git_state()
        for module in recipe.get("modules", []):
            importlib.import_module(module)
        for library in recipe.get("code", {}).keys() - {"conflab"}:
            library_version(library)
            if library in FIRST_USES:
                FIRST_USES[library]()


@cache
def _draw() -> None:
    import matplotlib.style
    from matplotlib.figure import Figure

    figure = Figure(figsize=(1, 1))
    figure.text(0, 0, "a")
    with matplotlib.rc_context({"pdf.fonttype": 42}):  # As in plots/style.py; it loads fontTools.
        for kind in ("pdf", "png"):
            figure.savefig(io.BytesIO(), format=kind)


@cache
def _start_compiler() -> None:
    from numba.core.registry import cpu_target

    cpu_target.target_context.refresh()


@cache
def _write_table() -> None:
    from pandas import DataFrame

    DataFrame({"a": [0.5]}).melt().to_csv()


# These libraries load much of themselves only when they are first used.
FIRST_USES: dict[str, Callable[[], object]] = {
    "matplotlib": _draw,
    "numba": _start_compiler,
    "pandas": _write_table,
    "statsmodels": lambda: importlib.import_module("statsmodels.stats.multitest"),
}
