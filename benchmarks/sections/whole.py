"""Whole commands, as a user types them in a fresh copy of the project, with its own seed."""

import shutil
import sys
from collections.abc import Iterator

from numpy.random import Generator

from table import Row
from timing import COMMAND, PROJECT, WORKFLOW, WORKFLOW_JOBS, Folder, Run, have_public_data

PUBLIC = "public data"
SOURCES = ("comay2023", "lima2020", "herregods", "pratte2010", "adler2018")
MADE_BY_RUNS = {".venv", ".snakemake", "cache", "data", "logs", "results"}
ROBUSTNESS = ("specification_curve", "mixed_models", "robustness*", "gain_tests")
# Parts of `./run` that have a target in CPU seconds, and their jobs.
PARTS = {
    "Li & Ma: 35 people × 4 rules, with the readout's table": (
        15,
        ["tabulate/*ordinal", "lima2020/*/joint/fit"],
    ),
    "Rehák: 40 people × 2 models, from the raw file": (
        60,
        [f"rehak/herregods/{job}" for job in ("read", "clean", "main/tabulate", "main/fit")],
    ),
    "Robustness of the dud effect": (
        12,
        [*(f"comay2023/tables/{t}" for t in ROBUSTNESS), "comay2023/figures/specification_curve"],
    ),
    "All of `balakrishnan1996`": (45, ["balakrishnan1996/*"]),
    "All of `dual_decision`": (40, ["dual_decision/*"]),
    "All of `rehak`": (110, ["rehak/*"]),
}
DEMO_PARTS = {
    "The demo of `dual_decision`": (25, ["demo/dual_decision/*"]),
    "The demo of `rehak`": (35, ["demo/rehak/*", "simulate_file/herregods/*"]),
}


class Checkout(Folder):
    """A copy of the project, with its environment installed and nothing else made."""

    def __init__(self) -> None:
        super().__init__()
        shutil.copytree(PROJECT, self.path, symlinks=True, ignore=_made, dirs_exist_ok=True)
        self.command(sys.executable, "envs/install.py", "requirements")

    def build(self, *targets: str) -> Run:
        return self.command("./run", *targets, "--configfile", self.configfile)


def studies(_: Generator) -> Iterator[Row]:
    """./run on the public data, its largest job, and its parts that have targets."""
    if not have_public_data(*SOURCES):
        yield Row("`./run`", WORKFLOW, f"no {PUBLIC} here", [], seconds=[300])
        return
    checkout = Checkout()
    run = checkout.build()
    yield Row("`./run`", WORKFLOW, PUBLIC, [run.cost], seconds=[300])
    yield Row("`./run`, nothing to do", WORKFLOW, PUBLIC, [checkout.idle()], seconds=[3])
    name, largest = max(run.logged.items(), key=lambda job: job[1].megabytes)
    yield Row(f"Its largest job, `{name}`", WORKFLOW_JOBS, PUBLIC, [largest], megabytes=1000)
    yield from _parts(run, PUBLIC, PARTS)


def comay2023(_: Generator) -> Iterator[Row]:
    """./run comay2023 on the public data."""
    costs = [Checkout().build("comay2023").cost] if have_public_data("comay2023") else []
    data = PUBLIC if costs else f"no {PUBLIC} here"
    yield Row("`./run comay2023`", WORKFLOW, data, costs, seconds=[90])


def demo(_: Generator) -> Iterator[Row]:
    """./run demo, nothing to do, one figure after a style edit, and conflab --help."""
    checkout, data = Checkout(), "the demo"
    run = checkout.build("demo")
    yield Row("`./run demo`", WORKFLOW, data, [run.cost], seconds=[90], megabytes=1000)
    idle = checkout.idle("demo")
    yield Row("`./run demo`, nothing to do", WORKFLOW, data, [idle], seconds=[3])
    yield from _parts(run, data, DEMO_PARTS)
    yield Row("The report", WORKFLOW_JOBS, data, [run.jobs("*page")])
    packed = checkout.build("results/demo/archive.zip").jobs("*/pack")
    yield Row("The archive", WORKFLOW_JOBS, data, [packed])
    restyled = _restyled(checkout, "results/demo/comay2023/figures/fig03.pdf").cost
    yield Row("One figure after an edit of `style.py`", WORKFLOW, data, [restyled], seconds=[6])
    yield Row("`conflab --help`", COMMAND, "", [Folder().conflab("--help").cost], seconds=[0.3])


def tests(_: Generator) -> Iterator[Row]:
    """Plain tests/run, in this checkout."""
    cost = Folder().command(PROJECT / "tests" / "run").cost
    data = PUBLIC if have_public_data(*SOURCES) else f"no {PUBLIC} here"
    yield Row("`tests/run`", COMMAND, data, [cost], seconds=[300])


def _parts(run: Run, data: str, parts: dict[str, tuple[int, list[str]]]) -> Iterator[Row]:
    for feature, (seconds, jobs) in parts.items():
        yield Row(feature, WORKFLOW_JOBS, data, [run.jobs(*jobs)], seconds=[seconds])


def _restyled(checkout: Checkout, figure: str) -> Run:
    before = (checkout.path / figure).read_bytes()
    with (checkout.path / "workflow" / "conflab" / "plots" / "style.py").open("a") as style:
        style.write('RC["axes.linewidth"] *= 2\n')
    run = checkout.build(figure)
    if (checkout.path / figure).read_bytes() == before:
        raise RuntimeError(f"The edit of style.py did not change {figure}.")
    return run


def _made(folder: str, names: list[str]) -> set[str]:
    """What a fresh clone lacks."""
    caches = {name for name in names if name == "__pycache__" or name.endswith("_cache")}
    return caches | (MADE_BY_RUNS if folder == str(PROJECT) else set())
