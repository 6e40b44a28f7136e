"""A fresh clone, run by a Snakemake that has nothing else. These tests need a package index."""

import json
import shutil

import pytest

from installing import LOCK, clone_into, environment_with, run, shell_with

pytestmark = pytest.mark.wheel
FIGURE = "results/demo/dual_decision/figures/criterion_shift.pdf"
RECORD = "results/demo/provenance/dual_decision/figures/criterion_shift.pdf.json"


@pytest.fixture(scope="module")
def theirs(tmp_path_factory):
    """The folder of programs of an environment that has only Snakemake."""
    folder = tmp_path_factory.mktemp("snakemake")
    programs = environment_with(folder, "--constraint", LOCK, "snakemake")
    assert not list(folder.glob("lib/*/site-packages/pandas"))
    return programs


@pytest.fixture
def clone(tmp_path):
    return clone_into(tmp_path / "clone")


def check_libraries(clone):
    libraries = json.loads((clone / RECORD).read_text())["libraries"]
    for name in ("pandas", "matplotlib"):
        assert f"\n{name}=={libraries[name]} " in LOCK.read_text()


def test_jobs_run_in_the_locked_environment(theirs, clone):
    shell = shell_with(theirs)
    assert "dry-run" in run(["snakemake", "--cores", "all", "-n", FIGURE], clone, shell)
    assert not (clone / ".venv").exists()
    run(["snakemake", "--cores", "all", FIGURE], clone, shell)
    check_libraries(clone)
    assert "OK" in run([clone / ".venv" / "bin" / "conflab", "verify"], clone, shell_with())
    assert "Nothing to be done" in run(["./run", FIGURE], clone, shell)


def test_jobs_run_in_the_conda_environment(theirs, clone, tmp_path):
    micromamba = shutil.which("micromamba")
    if not micromamba:
        pytest.skip("needs micromamba, to install conda")
    channel = ["--override-channels", "--channel", "conda-forge"]
    create = [micromamba, "create", "--yes", "--no-pyc", "--prefix", tmp_path / "conda"]
    run([*create, *channel, "conda"])
    # Compiling every module beforehand would take longer than all the rest.
    shell = shell_with(theirs, tmp_path / "conda" / "bin") | {"PIP_COMPILE": "false"}
    command = ["snakemake", "--cores", "all", FIGURE, "--sdm", "conda"]
    run(command, clone, shell)
    check_libraries(clone)
    assert not (clone / ".venv").exists()
    assert "Nothing to be done" in run(command, clone, shell)
