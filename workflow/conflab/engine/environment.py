"""Which Python runs the jobs, and the versions of its libraries.

If Snakemake's own Python has this copy of conflab installed, it runs the jobs too. Otherwise they
run in the locked environment: conda's under `--sdm conda`, and else the one in .venv.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from conflab.engine.locations import CONDA, LOCK, PACKAGE, PROJECT

# What every job's command runs.
RUNNER = "conflab.jobs"
VENV_PYTHON = str(PROJECT / ".venv" / "bin" / "python")
# The libraries' versions by name, if the jobs do not run in this process's Python.
_locked: dict[str, str] = {}


@dataclass(frozen=True)
class Python:
    executable: str
    # Further environment variables for the jobs.
    variables: dict[str, str]

    def install(self) -> None:
        """Make .venv, or bring it up to date, if the jobs are to run in it."""
        command = [sys.executable, str(PROJECT / "envs" / "install.py"), "requirements"]
        if _locked and self.executable == VENV_PYTHON and subprocess.call(command):
            sys.exit(1)

    def launch(self, recipe: str, files: dict[str, Any], threads: int) -> str:
        """A shell command that lacks only the name of the step's module."""
        variables = self.variables | {"NUMBA_NUM_THREADS": str(threads)}
        prefix = " ".join(f"{name}={shlex.quote(value)}" for name, value in variables.items())
        # Through a pipe, since a list of many files is longer than one argument may be.
        request = shlex.quote(_request(recipe, files))
        return f"printf %s {request} | {prefix} {shlex.quote(self.executable)} -m {RUNNER}"

    def run(self, module: str, recipe: str, files: dict[str, Any], log: Path) -> bool:
        """Carry out a job as Snakemake would, and say whether it succeeded."""
        for path in map(Path, [log, *files["outputs"].values()]):
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.rmtree(path, ignore_errors=True)  # An output is a folder or a file.
            path.unlink(missing_ok=True)
        with log.open("w") as file:
            return not subprocess.run(
                [self.executable, "-m", RUNNER, module],
                input=_request(recipe, files).encode(),
                env=os.environ | self.variables,
                stdout=file,
                stderr=file,
            ).returncode


def choose(*, installed: bool, conda: bool) -> Python:
    """Call this before planning, since the libraries' versions are part of each job's recipe."""
    conda = conda and CONDA is not None
    if installed and not conda:
        return Python(sys.executable, {})
    from packaging.markers import Marker  # It comes with Snakemake, and no job needs it.

    pins = re.findall(r"^([\w.-]+)==(\S+)(?: ; (.*))? \\$", LOCK.read_text(), re.MULTILINE)
    _locked.update(
        {name: pin for name, pin, where in pins if not where or Marker(where).evaluate()}
    )
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    _locked["conflab"] = project["version"]
    # Snakemake activates a conda environment before the command, which puts its Python first.
    return Python("python" if conda else VENV_PYTHON, {"PYTHONPATH": str(PACKAGE.parent)})


def _request(recipe: str, files: dict[str, Any]) -> str:
    return f"[{recipe},{json.dumps(files)}]"


@cache
def library_version(name: str) -> str:
    return _locked.get(name) or version(name)
