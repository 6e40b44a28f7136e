"""The package as users install it, outside the checkout. These tests need a package index."""

import re
import shlex
import shutil

import pytest

from conflab.tables import read_table
from harness import MIRROR, NO_NETWORK, PROJECT
from installing import LOCK, UV, WHEELS_ONLY, clone_into, environment_with, run, shell_with

pytestmark = pytest.mark.wheel
# Quick tests of what the tutorial and the demo do not use: other files' formats, and formulas.
OTHER_LIBRARIES = ["lab/test_input.py", "core/test_large_tables.py", "regression/test_formulas.py"]


@pytest.fixture(scope="module")
def lowest(tmp_path_factory):
    """A shell with conflab's wheel, and the lowest versions that pyproject.toml allows.

    They are resolved for an Intel Mac, since elsewhere the Slurm plugin holds NumPy and numba up.
    """
    folder = tmp_path_factory.mktemp("lowest")
    source, pins = clone_into(folder / "source"), folder / "pins.txt"
    run([*UV, "build", "--wheel", "--out-dir", folder], source)
    resolve = ["--resolution=lowest-direct", "--python-platform=x86_64-apple-darwin", *WHEELS_ONLY]
    # What conflab does not name itself stays as locked, so that no new release changes this test.
    named = re.findall(r'^    "([\w-]+).*[<>]', (source / "pyproject.toml").read_text(), re.M)
    locked = re.findall(r"^(([\w-]+)==.*) \\$", LOCK.read_text(), re.M)
    (folder / "others.txt").write_text("\n".join(pin for pin, name in locked if name not in named))
    resolve += ["--constraint", folder / "others.txt", "--python-version=3.11"]
    run([*UV, "pip", "compile", "pyproject.toml", *resolve, "--output-file", pins], source)
    shutil.rmtree(source)
    wheel = next(folder.glob("*.whl"))
    return shell_with(environment_with(folder / "my python", "--no-deps", "-r", pins, wheel))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my study").mkdir()
    return tmp_path / "my study"


@pytest.mark.parametrize("command", ["", "example", "init", "run", "verify"])
def test_each_command_has_its_help(lowest, folder, command):
    assert "Usage: conflab" in run(["conflab", *command.split(), "--help"], folder, lowest)


def test_the_tutorial_and_the_python_page_run_from_a_wheel(lowest, folder):
    variables = lowest | NO_NETWORK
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


def test_the_demo_runs_from_a_wheel(lowest, folder):
    run(["conflab", "run", "demo"], folder, lowest | NO_NETWORK)
    assert (folder / "results" / "demo" / "index.html").is_file()
    assert "OK" in run(["conflab", "verify"], folder, lowest)


def test_the_lowest_versions_read_files_and_formulas(lowest, tmp_path):
    tools = ["pytest", "pytest-xdist", "hypothesis", "openpyxl"]
    pinned = ["--constraint", PROJECT / "envs" / "development.lock"]
    python = shutil.which("python", path=lowest["PATH"])
    run([*UV, "pip", "install", "--python", python, *pinned, *tools])
    pytest_ = [python, "-m", "pytest", "-p", "no:cacheprovider", "--basetemp", tmp_path]
    run([*pytest_, *OTHER_LIBRARIES], PROJECT / "tests", lowest)


def test_the_built_in_studies_run_from_a_git_url(tmp_path, folder):
    source = clone_into(tmp_path / "source")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Start"]):
        run(["git", *identity, *step], source)
    package = f"conflab @ git+{source.as_uri()}"
    programs = environment_with(tmp_path / "my python", "--constraint", LOCK, package)
    shutil.rmtree(source)
    variables = shell_with(programs) | NO_NETWORK
    assert "dry-run" in run(["conflab", "run", "-n"], folder, variables)
    run(["conflab", "run", "results/demo/comay2023/figures/fig03.png"], folder, variables)
    assert "OK" in run(["conflab", "verify"], folder, variables)
