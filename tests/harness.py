"""Run the workflow as a user does, in a folder of the test's own."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd

import forked
from conflab.tables import read_table

PROJECT = Path(__file__).resolve().parent.parent
MIRROR = Path(os.environ.get("CONFLAB_TEST_MIRROR", PROJECT.parent / "shared" / "data"))
# Anything that tries to leave this machine meets a closed port on it.
NO_NETWORK = {"http_proxy": "http://127.0.0.1:9", "https_proxy": "http://127.0.0.1:9"}


def reference(name):
    """A table of independent answers from tests/reference."""
    return pd.read_csv(PROJECT / "tests" / "reference" / name, sep="\t", comment="#")


def wait_until(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited in vain for {what}.")
        time.sleep(0.05)
    return found


class Workdir:
    prefix = ()  # A command that runs Snakemake, such as env or nsenter.

    def __init__(self, path, mirrors=(), project=PROJECT):
        self.path, self.project = Path(path), project
        self.path.mkdir(parents=True, exist_ok=True)
        self.config = {"data_mirrors": [str(mirror) for mirror in mirrors]}

    @classmethod
    def with_own_code(cls, path, mirrors=()):
        """A folder with a copy of the project, which the test may edit."""
        for folder in ("workflow", "config", "resources", "profiles", "envs"):
            shutil.copytree(PROJECT / folder, path / folder)
        shutil.copy(PROJECT / "Snakefile", path)
        return cls(path, mirrors, project=path)

    def snakemake(self, *arguments):
        """The finished process, with everything it printed in `stdout`."""
        if self.prefix or sys.platform != "linux":
            process = self.start(*arguments)
            output, status = process.communicate()[0], process.returncode
        else:
            status, output = forked.snakemake(
                self._options(arguments), self.path, self._variables()
            )
        return subprocess.CompletedProcess(arguments, status, output)

    def start(self, *arguments, **options):
        """The running process. Options go to Popen."""
        command = [*self.prefix, sys.executable, "-m", "snakemake", *self._options(arguments)]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, cwd=self.path, env=self._variables(), **streams | options)

    def _options(self, arguments):
        overrides, text = self.path / "overrides.json", json.dumps(self.config)
        if not overrides.exists() or overrides.read_text() != text:  # A run may be reading it.
            overrides.write_text(text)
        return [
            *arguments,
            "--snakefile",
            self.project / "Snakefile",
            "--configfile",
            overrides.name,
        ]

    def _variables(self):
        own = {"no_proxy": "127.0.0.1", "PYTHONPATH": str(self.project / "workflow")}
        return os.environ | NO_NETWORK | own

    def build(self, *targets):
        run = self.snakemake(*targets)
        if run.returncode:
            logs = re.findall(r"logs/\S+\.log", run.stdout)
            texts = [
                (self.path / log).read_text() for log in set(logs) if (self.path / log).exists()
            ]
            raise AssertionError("\n".join([run.stdout, *texts]))
        return self

    def table(self, name):
        """A table under results/, built first if it is not there."""
        path = Path("results") / f"{name}.csv"
        if not (self.path / path).exists():
            self.build(str(path))
        return read_table(self.path / path)

    def contents(self):
        """The bytes of every file under results/, hidden ones too, by its path there."""
        root = self.path / "results"
        files = (file for file in root.rglob("*") if file.is_file())
        return {str(file.relative_to(root)): file.read_bytes() for file in files}

    def pending(self, *targets):
        """The files that a run would make again."""
        run = self.snakemake(*targets, "--summary")
        assert run.returncode == 0, run.stdout
        rows = [line.split("\t") for line in run.stdout.splitlines()]
        return {row[0] for row in rows if row[-1] == "update pending"}

    def edit(self, file, old, new):
        text = (self.path / file).read_text()
        assert old in text
        (self.path / file).write_text(text.replace(old, new))
