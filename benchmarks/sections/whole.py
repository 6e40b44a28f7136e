"""Whole commands, as a user types them in a fresh copy of the project, beside version 0.2.0."""

import shutil
import sys
from collections.abc import Iterator

from numpy.random import Generator

from table import Baseline, Row
from timing import (
    COMMAND,
    MIRRORS,
    PROJECT,
    WORKFLOW,
    WORKFLOW_JOBS,
    Folder,
    Run,
    have_public_data,
)

PUBLIC = "public data"
SOURCES = ("comay2023", "lima2020", "herregods", "pratte2010", "adler2018")
STUDIES = ("comay2023", "lima2020", "dual_decision", "balakrishnan1996", "rehak")
MADE_BY_RUNS = {".venv", ".snakemake", "cache", "data", "logs", "results"}
EARLIER, EARLIER_COMMIT = "0.2.0", "eb8c904"


class Checkout(Folder):
    """A copy of the project, or of one commit, with its environment installed and nothing made."""

    def __init__(self, commit: str | None = None, lock: str = "requirements") -> None:
        super().__init__()
        if commit:
            self.command("git", "clone", "--quiet", PROJECT, ".")
            self.command("git", "checkout", "--quiet", commit)
        else:
            shutil.copytree(PROJECT, self.path, symlinks=True, ignore=_made, dirs_exist_ok=True)
        # The mirror is put where the default settings look, so that ./run needs no option.
        (self.path.parent / "shared").mkdir()
        (self.path.parent / "shared" / "data").symlink_to(MIRRORS[0])
        self.command(sys.executable, "envs/install.py", lock)

    def build(self, *targets: str) -> Run:
        return self.command("./run", *targets)


def studies(_: Generator) -> Iterator[Row]:
    """A cold ./run on the public data, with each study's share and the largest job."""
    if not have_public_data(*SOURCES):
        yield Row("`./run`", WORKFLOW, f"no {PUBLIC} here", [], share=0.6)
        return
    before, checkout = Checkout(EARLIER_COMMIT).build(), Checkout()
    run, baseline = checkout.build(), Baseline(EARLIER, [before.cost.seconds])
    yield Row("`./run`", WORKFLOW, PUBLIC, [run.cost], baseline=baseline, share=0.6)
    yield Row("`./run`, nothing to do", WORKFLOW, PUBLIC, [checkout.idle()], loops=[1])
    asked = checkout.idle("--quiet")
    yield Row("The same with an option, which Snakemake judges", WORKFLOW, PUBLIC, [asked])
    name, largest = max(run.logged.items(), key=lambda job: job[1].megabytes)
    yield Row(f"Its largest job, `{name}`", WORKFLOW_JOBS, PUBLIC, [largest], megabytes=1000)
    for study in STUDIES:
        cost, baseline = (
            run.jobs(f"{study}/*"),
            Baseline(EARLIER, [before.jobs(f"{study}/*").seconds]),
        )
        yield Row(f"All of `{study}`", WORKFLOW_JOBS, PUBLIC, [cost], baseline=baseline)


def demo(_: Generator) -> Iterator[Row]:
    """A cold ./run demo, nothing to do, one figure after a style edit, and conflab --help."""
    baseline = Baseline(EARLIER, [Checkout(EARLIER_COMMIT).build("demo").cost.seconds])
    checkout, data = Checkout(), "the demo"
    run = checkout.build("demo")
    yield Row("`./run demo`", WORKFLOW, data, [run.cost], baseline=baseline, share=0.8)
    yield Row("`./run demo`, nothing to do", WORKFLOW, data, [checkout.idle("demo")], loops=[1])
    yield Row("The report", WORKFLOW_JOBS, data, [run.jobs("*page")])
    packed = checkout.build("results/demo/archive.zip").jobs("*/pack")
    yield Row("The archive", WORKFLOW_JOBS, data, [packed])
    restyled = _restyled(checkout, "results/demo/comay2023/figures/fig03.pdf").cost
    yield Row("One figure after an edit of `style.py`", WORKFLOW, data, [restyled], loops=[6])
    yield Row("`conflab --help`", COMMAND, "", [Folder().conflab("--help").cost], loops=[0.3])


def tests(_: Generator) -> Iterator[Row]:
    """Plain tests/run."""
    before, now = (
        Checkout(commit, "development").command("tests/run").cost
        for commit in (EARLIER_COMMIT, None)
    )
    data = PUBLIC if have_public_data(*SOURCES) else f"no {PUBLIC} here"
    baseline = Baseline(EARLIER, [before.seconds])
    yield Row("`tests/run`", COMMAND, data, [now], baseline=baseline, share=1)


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
