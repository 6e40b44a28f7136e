"""The package as users install it, outside the checkout. These tests need a package index."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from conflab.tables import read_table
from harness import MIRROR, NO_NETWORK, PROJECT

pytestmark = pytest.mark.wheel
UV = [sys.executable, "-m", "uv", "--quiet"]


def run(command, folder, environment=None):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    done = subprocess.run(command, cwd=folder, env=environment, **streams)
    assert done.returncode == 0, f"{command}\n{done.stdout[-5000:]}"
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A repository of the working tree as it is, which is deleted once it has been installed."""
    ignored = (PROJECT / ".gitignore").read_text().split()
    patterns = [line.strip("/*") for line in ignored if not line.startswith("!")]
    copy = shutil.copytree(
        PROJECT, tmp_path / "source", ignore=shutil.ignore_patterns(".git", "tests", *patterns)
    )
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Start"]):
        run(["git", *identity, *step], copy)
    return copy


def install(package, source):
    """A shell in a new folder, with the package in a new environment. Both paths have a space."""
    folder, environment = source.parent / "my study", source.parent / "my python"
    folder.mkdir()
    run([*UV, "venv", "--python", sys.executable, environment], folder)
    pinned = ["--constraint", PROJECT / "envs" / "requirements.lock", "--compile-bytecode"]
    run([*UV, "pip", "install", "--python", environment, *pinned, package], folder)
    shutil.rmtree(source)
    variables = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "VIRTUAL_ENV")}
    variables |= NO_NETWORK | {"PATH": f"{environment / 'bin'}{os.pathsep}{os.defpath}"}
    return folder, variables


def test_the_tutorial_and_the_python_page_run_from_a_wheel(source):
    run([*UV, "build", "--wheel", "--out-dir", source.parent / "dist"], source)
    folder, variables = install(next((source.parent / "dist").glob("*.whl")), source)
    for page in ("tutorial.md", "python.md"):
        text = (PROJECT / "docs" / page).read_text("utf-8")
        blocks = re.findall(r"^```(sh|python)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
        for kind, block in blocks:
            if "example hellmann2023" in block:  # Its data are public, and tests download nothing.
                mirrored = f"example hellmann2023 --mirror {shlex.quote(str(MIRROR))}"
                block = block.replace("example hellmann2023", mirrored) * MIRROR.is_dir()
            if kind == "sh" and "pip install" not in block:
                run(["sh", "-ec", block], folder, variables)
        if script := "".join(block for kind, block in blocks if kind == "python"):
            run(["python", "-W", "error::RuntimeWarning", "-c", script], folder, variables)
    results = folder / "results"
    patterns = read_table(results / "trials" / "patterns.csv").set_index("pattern")
    assert patterns.loc["1", "verdict"] == "holds"
    comparison = read_table(results / "lines" / "comparison.csv").query("criterion == 'aic'")
    assert comparison.set_index("model")["total"].idxmin() == "difference"
    assert (results / "archive.zip").is_file() and (folder / "means.pdf").is_file()


def test_the_built_in_studies_run_from_a_git_url(source):
    folder, variables = install(f"conflab @ git+{source.as_uri()}", source)
    for targets in ([], ["demo"]):
        assert "dry-run" in run(["conflab", "run", *targets, "-n"], folder, variables)
    figure, claims = "comay2023/figures/fig03.png", "dual_decision/claims.csv"
    run(["conflab", "run", f"results/demo/{figure}", f"results/demo/{claims}"], folder, variables)
    assert len(read_table(folder / "results" / "demo" / claims))
    assert "OK" in run(["conflab", "verify"], folder, variables)
