"""Ways to time a call, a command or a run of the workflow."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conflab.planning.settings import load_settings, merge

PROJECT = Path(__file__).resolve().parent.parent
MIRRORS = [str(PROJECT / folder) for folder in [*load_settings()["data_mirrors"], "data"]]


@dataclass(frozen=True)
class Row:
    what: str
    result: str
    target: str = ""


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float  # of the largest process

    def __str__(self) -> str:
        times = f"{self.cpu_seconds:.1f} CPU s, {self.wall_seconds:.1f} s elapsed"
        return f"{times}, {self.peak_megabytes:.0f} MB"


def seconds_per_call(function: Callable[[], object], at_least: float = 0.5) -> float:
    """CPU seconds for one call, after a first call that may compile or fill caches."""
    function()
    calls, started = 0, time.process_time()
    while (spent := time.process_time() - started) < at_least:
        function()
        calls += 1
    return spent / calls


def have_public_data(study: str) -> bool:
    return any((Path(mirror) / study).is_dir() for mirror in MIRRORS)


class Workflow:
    """The workflow in an empty folder, with an empty numba cache, so that a first run is cold."""

    def __init__(self, config: dict[str, Any] | None = None) -> None:
        self._temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self._temporary.name)
        overrides = merge({"data_mirrors": MIRRORS}, config or {})
        (self.folder / "overrides.json").write_text(json.dumps(overrides))

    def run(self, *targets: str) -> Usage:
        """What building the targets costs, Snakemake's own start included."""
        command = [sys.executable, "-m", "snakemake", *targets, "-s", str(PROJECT / "Snakefile")]
        return self.measure([*command, "--configfile", "overrides.json"])

    def measure(self, command: list[str]) -> Usage:
        """What any command costs in this folder."""
        environment = os.environ | {"NUMBA_CACHE_DIR": str(self.folder / "numba")}
        log, started = self.folder / "run.log", time.perf_counter()
        with log.open("w") as output:
            process = subprocess.Popen(
                command,
                cwd=self.folder,
                env=environment,
                stdout=output,
                stderr=output,
            )
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(log.read_text())
        peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Usage(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, peak)
