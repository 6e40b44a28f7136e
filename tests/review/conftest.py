"""A project that holds one toy study, built once from a pinned file with hostile labels."""

import hashlib
import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from harness import Workdir

TOY = Path(__file__).parent / "toy"
EXPERIMENT = {
    "source": "toy/raw.csv",
    "exclude": {"min_rt": 0.2},
    "factor": "$x_1$ <script>; touch pwned 'a' `touch pwned` $(touch pwned) | 50% #{0}",
    "levels": ["=1+1", "[a; b]", "\\input{x}"],
    "participants": ["<script>window.hacked = 1</script>", "=1+1", "$x_1$", "a; b", "007"],
}


class Toy(Workdir):
    url = "https://example.org/raw.csv"
    experiment = EXPERIMENT

    def conflab(self, *arguments):
        """The finished command, run on this project's code."""
        environment = os.environ | {"PYTHONPATH": str(self.path / "workflow")}
        command = [sys.executable, "-m", "conflab.cli", *map(str, arguments)]
        return subprocess.run(
            command, cwd=self.path, env=environment, text=True, capture_output=True
        )

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        command = ["git", *identity, "-c", "commit.gpgsign=false", *arguments]
        return subprocess.check_output(command, cwd=self.path, text=True).strip()


def toy_project(tmp_path_factory):
    mirror = tmp_path_factory.mktemp("mirror")
    raw = mirror / "toy" / "raw.csv"
    raw.parent.mkdir()
    runpy.run_path(TOY / "code.py")["write_raw_file"](raw, EXPERIMENT, np.random.default_rng(0))
    toy = Toy.with_own_code(tmp_path_factory.mktemp("a project"), [mirror])
    toy.sha256 = hashlib.sha256(raw.read_bytes()).hexdigest()
    for file in (toy.path / "config" / "studies").iterdir():
        file.unlink()
    analysis = {"measures": ["confidence"], "factors": [EXPERIMENT["factor"]]}
    analysis["tukey"] = analysis["factors"]
    settings = {"experiments": {"1": EXPERIMENT}, "analyses": {"main": analysis}}
    study, project = "workflow/conflab/studies/toy", TOY.parents[2]
    files = {
        "config/studies/toy.yaml": json.dumps(settings),
        "resources/sources/toy.tsv": "file\turl\tsha256\tlicence\tcredit\n"
        f"toy/raw.csv\t{toy.url}\t{toy.sha256}\tCC0\tSimulated for this test\n",
        "resources/printed/toy.tsv": (TOY / "printed.tsv").read_text(),
        f"{study}/__init__.py": "",
        **{f"{study}/{name}.py": (TOY / "code.py").read_text() for name in ("reader", "simulate")},
        **{f"{study}/{name}": (TOY / name).read_text() for name in ("outputs.yaml", "schema.yaml")},
        "envs/requirements.lock": (project / "envs" / "requirements.lock").read_text(),
        ".gitignore": (project / ".gitignore").read_text() + "overrides.json\n",
    }
    for name, text in files.items():
        (toy.path / name).parent.mkdir(exist_ok=True)
        (toy.path / name).write_text(text)
    toy.git("init", "-q")
    toy.git("add", ".")
    toy.git("commit", "-qm", "Start")
    toy.commit = toy.git("rev-parse", "HEAD")
    return toy


@pytest.fixture
def unbuilt_toy(tmp_path_factory):
    return toy_project(tmp_path_factory)


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    toy = toy_project(tmp_path_factory)
    toy.first_run = toy.snakemake("archive", "demo")
    assert toy.first_run.returncode == 0, toy.first_run.stdout
    return toy


@pytest.fixture
def copy(toy, tmp_path):
    """The results alone, moved elsewhere."""
    return shutil.copytree(toy.path / "results", tmp_path / "moved here")


@pytest.fixture
def edit(toy):
    """Edit one of the project's files until the test ends."""
    originals = {}

    def change(file, old, new):
        path = toy.path / file
        originals.setdefault(path, (path.read_bytes(), path.stat()))
        toy.edit(file, old, new)

    yield change
    for path, (content, stat) in originals.items():
        path.write_bytes(content)
        os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
