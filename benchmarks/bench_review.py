"""The command line, the report, verify, and the robustness analysis."""

import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from timing import Row, Workflow, have_public_data

ROBUSTNESS = [
    f"results/comay2023/{name}.csv"
    for name in (
        *("specification_curve", "mixed_models", "robustness", "gain_tests"),
        *("robustness_findings", "figures/specification_curve"),
    )
]


def cpu_seconds(*command: str | Path) -> float:
    """The least of three runs."""

    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(3))


def measurements() -> Iterator[Row]:
    conflab = (sys.executable, "-m", "conflab.cli")
    yield Row("`conflab --help`", f"{cpu_seconds(*conflab, '--help'):.2f} CPU s", "0.3 s")

    workflow = Workflow()
    workflow.run("demo")
    results = workflow.folder / "results" / "demo"
    idle = workflow.run("demo")
    jobs = len(list((results / "provenance").rglob("*.json")))
    yield Row(f"Nothing to do, {jobs} jobs", str(idle), "3 s")
    for what, file in (("The demo's report", "index.html"), ("Its archive", "archive.zip")):
        cost = workflow.run(f"results/demo/{file}", "--force").cpu_seconds - idle.cpu_seconds
        yield Row(f"{what}, beyond planning", f"{cost:.1f} CPU s")
    files = [path for path in results.rglob("*") if path.is_file()]
    ours, baseline = (
        cpu_seconds(*conflab, "verify", results),
        cpu_seconds("shasum", "-a256", *files),
    )
    yield Row(f"`conflab verify`, {len(files)} files", f"{ours:.2f} CPU s (shasum: {baseline:.2f})")

    if have_public_data("comay2023"):
        workflow.run(*ROBUSTNESS)
        cost = (
            workflow.run(*ROBUSTNESS, "--force").cpu_seconds - workflow.run(*ROBUSTNESS).cpu_seconds
        )
        yield Row("Robustness of the dud effect, beyond planning", f"{cost:.1f} CPU s", "12 CPU s")
