"""What a call, a command or a job costs."""

import gc
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from math import nan
from pathlib import Path
from statistics import median
from typing import Any

from conflab.engine.settings import load_settings

PROJECT = Path(__file__).resolve().parent.parent
MIRRORS = [str(PROJECT / folder) for folder in [*load_settings()["data_mirrors"], "data"]]
# The interfaces, as the table names them. LIBRARY is what docs/study-folder.md offers to extenders.
WORKFLOW, COMMAND, API, LIBRARY = "workflow", "command", "Python API", "Python"
WORKFLOW_JOBS, COMMAND_JOBS = "workflow: jobs", "`conflab run`: jobs"
# A quick call is repeated for this many seconds.
REPEAT_FOR = 0.3
# Logs give hundredths of a second, so a job that shows 0.00 is taken to have cost this.
LEAST_LOGGED = 0.005
LOOP = """\
import time
started = time.process_time()
s = 0
for i in range(20_000_000):
    s += i
print(time.process_time() - started)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    elapsed: bool = False  # or else CPU time
    traced: bool = False  # what a call allocated, or else a process's resident memory


@cache
def loop() -> float:
    """The seconds that this machine takes for one loop, the unit of every target."""
    return median(float(subprocess.check_output([sys.executable, "-c", LOOP])) for _ in range(3))


def seconds_of(call: Callable[..., object], setup: Callable[[], tuple] = tuple) -> float:
    """CPU seconds for one call of a warm function. `setup` makes its arguments afresh, untimed."""
    gc.collect()
    gc.freeze()  # Or else one call may be charged for sweeping all that earlier sections left.
    calls, spent, deadline = 0, 0.0, time.process_time() + REPEAT_FOR
    while time.process_time() < deadline:
        arguments = [setup() for _ in range(max(calls, 1))]
        started = time.process_time()
        for these in arguments:
            call(*these)
        calls, spent = calls + len(arguments), spent + time.process_time() - started
    return spent / calls


def cost_of(
    call: Callable[..., object], setup: Callable[[], tuple] = tuple, *, warm: bool = False
) -> Cost:
    """Unless `warm`, a first call compiles and fills caches. Tracing is slow, so it has its own."""
    if not warm:
        call(*setup())
    seconds, arguments = seconds_of(call, setup), setup()
    tracemalloc.start()
    call(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Cost(seconds, peak / 2**20, traced=True)


def costs_of_steps(steps: Callable[[], Iterator[str]]) -> dict[str, Cost]:
    """For warm calls that build on each other. `steps` yields each one's name once it is done."""
    seconds, started = {}, time.process_time()
    for name in steps():
        seconds[name], started = time.process_time() - started, time.process_time()
    costs = {}
    tracemalloc.start()
    for name in steps():
        costs[name] = Cost(seconds[name], tracemalloc.get_traced_memory()[1] / 2**20, traced=True)
        tracemalloc.clear_traces()
    tracemalloc.stop()
    return costs


@dataclass(frozen=True)
class Run:
    """A finished command. `logged` has the jobs that it ran, named as their logs are."""

    cost: Cost
    cpu: Cost
    logged: dict[str, Cost]

    def jobs(self, *patterns: str) -> Cost:
        """The CPU time of the jobs that match, and the memory of the largest."""
        names: set[str] = set()
        for pattern in patterns:
            if not (found := {name for name in self.logged if fnmatchcase(name, pattern)}):
                print(f"No job's log matches logs/{pattern}.log", file=sys.stderr)
                return Cost(nan, nan)
            names |= found
        costs = [self.logged[name] for name in names]
        return Cost(sum(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


class Folder:
    """An empty working folder with an empty numba cache, so that its first run is cold."""

    def __init__(self, **config: Any) -> None:
        self._temporary = tempfile.TemporaryDirectory(prefix="conflab-benchmark-")
        self._own = Path(self._temporary.name)
        self.path = self._own / "work"
        self.path.mkdir()
        self.compiled = self._own / "numba"
        self.configfile = self._own / "settings.json"
        self.configfile.write_text(json.dumps({"data_mirrors": MIRRORS} | config))

    def build(self, *targets: str) -> Run:
        """Run the workflow of this checkout here."""
        options = "--snakefile", PROJECT / "Snakefile", "--configfile", self.configfile
        return self.command(sys.executable, "-m", "snakemake", *targets, *options)

    def idle(self, *targets: str) -> Cost:
        """What it costs to find that there is nothing to do."""
        run = self.build(*targets)
        if run.logged:
            raise RuntimeError(f"With nothing to do, these jobs ran again: {', '.join(run.logged)}")
        return run.cost

    def conflab(self, *arguments: str) -> Run:
        return self.command(Path(sys.executable).with_name("conflab"), *arguments)

    def command(self, *command: str | Path) -> Run:
        """Jobs need not be the command's children, so their memory is taken from their logs."""
        usage, output, earlier = self._own / "usage", self._own / "output", self._logs()
        before = os.times()
        with output.open("w") as stream:
            status = subprocess.call(
                [sys.executable, "-S", Path(__file__).with_name("launch.py"), usage, *command],
                cwd=self.path,
                env=os.environ | {"NUMBA_CACHE_DIR": str(self.compiled)},
                stdout=stream,
                stderr=stream,
            )
        after = os.times()
        if status:
            typed = " ".join(map(str, command))
            raise RuntimeError(f"This failed: {typed}\n{output.read_text()[-4000:]}")
        logged = {}
        for log, _ in self._logs() - earlier:
            if ends := re.findall(r"([\d.]+) CPU s, (\d+) MB", log.read_text()):
                name = log.relative_to(self.path / "logs").with_suffix("").as_posix()
                logged[name] = Cost(max(float(ends[-1][0]), LEAST_LOGGED), float(ends[-1][1]))
        seconds, megabytes = map(float, usage.read_text().split())
        peak = max([megabytes, *(job.megabytes for job in logged.values())])
        cpu = after.children_user - before.children_user
        cpu += after.children_system - before.children_system
        return Run(Cost(seconds, peak, elapsed=True), Cost(cpu, peak), logged)

    def _logs(self) -> set[tuple[Path, int]]:
        return {(log, log.stat().st_mtime_ns) for log in (self.path / "logs").rglob("*.log")}


def have_public_data(*sources: str) -> bool:
    return all(any((Path(mirror) / name).is_dir() for mirror in MIRRORS) for name in sources)
