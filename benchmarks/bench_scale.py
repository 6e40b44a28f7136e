"""1,000 and 10,000 simulated participants: the cost of each rule and of planning."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from conflab.errors import DONE_PREFIX
from timing import Row, Workflow

SIZES = (1_000, 10_000)
TARGETS = [
    "results/demo/comay2023/experiments/1/anova.csv",
    "results/demo/dual_decision/comparison.csv",
    "results/demo/dual_decision/model_recovery.csv",
]


def settings(participants: int) -> dict[str, Any]:
    """One experiment for reading and ANOVA, and one, with two cheap models, for fitting."""
    size = {"simulate": {"participants": participants}}
    recovery = {"replicates": 1, "participants": participants // 10, "generating": ["ideal"]}
    fit = {"experiments": ["study1_gdp"], "models": ["ideal", "bias"], "profile": False}
    dual = {"experiments": {"study1_gdp": size}, "fits": {"joint": fit | {"recovery": recovery}}}
    comay = {"experiments": {"1": size}}
    return {"studies": {"comay2023": {"demo": comay}, "dual_decision": {"demo": dual}}}


def usage_by_rule(logs: Path) -> dict[str, list[tuple[float, float]]]:
    """The CPU seconds and megabytes with which each job's log ends."""
    usage = defaultdict(list)
    for log in sorted(logs.rglob("*.log")):
        if found := re.search(rf"{DONE_PREFIX}(\S+) CPU s, (\S+) MB", log.read_text()):
            rule = "simulate_file" if "simulate_file" in log.parts else log.stem
            usage["batch" if rule.isdigit() else rule].append((float(found[1]), float(found[2])))
    return usage


def measurements() -> Iterator[Row]:
    for size in SIZES:
        workflow, who = Workflow(settings(size)), f"{size:,} participants"
        yield Row(f"{who}, dry run", str(workflow.run("-n", *TARGETS)))
        yield Row(f"{who}, whole run", str(workflow.run(*TARGETS)), "linear")
        yield Row(f"{who}, nothing to do", str(workflow.run(*TARGETS)), "3 s")
        for rule, jobs in usage_by_rule(workflow.folder / "logs").items():
            seconds, megabytes = zip(*jobs, strict=True)
            result = f"{sum(seconds):.1f} CPU s in {len(jobs)} jobs, {max(megabytes):.0f} MB"
            yield Row(f"{who}, {rule}", result)
