"""A fresh clone, run by a Snakemake that has nothing else. These tests need a package index."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from harness import PROJECT

pytestmark = pytest.mark.wheel
FIGURE = "results/demo/dual_decision/figures/criterion_shift.pdf"
RECORD = "results/demo/provenance/dual_decision/figures/criterion_shift.pdf.json"


def run(command, folder, *programs):
    """With only the system's programs and those in the folders named."""
    variables = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "VIRTUAL_ENV")}
    variables["PATH"] = os.pathsep.join([*map(str, programs), os.defpath])
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    done = subprocess.run(command, cwd=folder, env=variables, **streams)
    assert done.returncode == 0, f"{command}\n{done.stdout[-5000:]}"
    return done.stdout


@pytest.fixture(scope="module")
def theirs(tmp_path_factory):
    """The folder of programs of an environment that has only Snakemake."""
    folder, uv = tmp_path_factory.mktemp("snakemake"), [sys.executable, "-m", "uv", "--quiet"]
    run([*uv, "venv", "--python", sys.executable, folder], folder)
    pinned = ["--constraint", PROJECT / "envs" / "requirements.lock", "--compile-bytecode"]
    run([*uv, "pip", "install", "--python", folder, *pinned, "snakemake"], folder)
    assert not list(folder.glob("lib/*/site-packages/pandas"))
    return folder / "bin"


@pytest.fixture
def clone(tmp_path):
    ignored = (PROJECT / ".gitignore").read_text().split()
    patterns = [line.strip("/*") for line in ignored if not line.startswith("!")]
    ignore = shutil.ignore_patterns(".git", "tests", *patterns)
    return shutil.copytree(PROJECT, tmp_path / "clone", ignore=ignore)


def check_libraries(clone):
    libraries = json.loads((clone / RECORD).read_text())["libraries"]
    lock = (clone / "envs" / "requirements.lock").read_text()
    assert all(f"\n{name}=={libraries[name]} " in lock for name in ("pandas", "matplotlib"))


def test_jobs_run_in_the_locked_environment(theirs, clone):
    assert "dry-run" in run(["snakemake", "--cores", "all", "-n"], clone, theirs)
    assert not (clone / ".venv").exists()
    run(["snakemake", "--cores", "all", FIGURE], clone, theirs)
    check_libraries(clone)
    assert "OK" in run([clone / ".venv" / "bin" / "conflab", "verify"], clone)
    assert "Nothing to be done" in run(["./run", FIGURE], clone, theirs)


def test_jobs_run_in_the_conda_environment(theirs, clone, tmp_path):
    micromamba = shutil.which("micromamba")
    if not micromamba:
        pytest.skip("needs micromamba, to install conda")
    channel = ["--override-channels", "--channel", "conda-forge"]
    run([micromamba, "create", "--yes", "--prefix", tmp_path / "conda", *channel, "conda"], clone)
    command = ["snakemake", "--cores", "all", FIGURE, "--sdm", "conda"]
    run(command, clone, theirs, tmp_path / "conda" / "bin")
    check_libraries(clone)
    assert not (clone / ".venv").exists()
    assert "Nothing to be done" in run(command, clone, theirs, tmp_path / "conda" / "bin")
