"""`./run` repeats its last verdict only while nothing that bears on it has been touched."""

import os
import shutil
import subprocess
import sys

import pytest

from harness import Workdir

TRIALS = "results/demo/dual_decision/experiments/study1_gdp/trials.csv"


def python(folder, *arguments, **variables):
    environment = os.environ | {"PYTHONPATH": str(folder / "workflow"), **variables}
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def answers(folder, *arguments, **variables):
    run = python(folder, "conflab.engine.settled", *arguments, **variables)
    assert not run.stderr and ("up to date" in run.stdout) == (run.returncode == 0)
    return run.returncode == 0


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = Workdir.with_own_code(tmp_path_factory.mktemp("settled")).path
    assert not answers(folder, TRIALS)
    assert python(folder, "snakemake", TRIALS).returncode == 0
    return folder


def test_only_the_same_plain_command_is_answered(clone):
    assert answers(clone, TRIALS)
    assert not answers(clone) and not answers(clone, "demo") and not answers(clone, TRIALS, "-F")
    assert not answers(clone, TRIALS, SNAKEMAKE_PROFILE="other")


def test_a_new_file_in_any_watched_folder_goes_to_snakemake(clone):
    for folder in ("config/studies", "workflow/conflab/stats", "resources", "results"):
        (new := clone / folder / "new").touch()
        assert not answers(clone, TRIALS)
        new.unlink()
        assert answers(clone, TRIALS)


def test_an_edit_that_keeps_a_files_size_and_date_is_noticed(clone):
    file = clone / "config/config.yaml"
    before = shutil.copy2(file, clone / "before")
    file.write_text(file.read_text().replace("batch_size: 100", "batch_size: 101"))
    shutil.copystat(before, file)
    assert not answers(clone, TRIALS)


def test_a_run_with_a_users_own_command_is_not_remembered(clone):
    with (clone / "Snakefile").open("a") as file:
        file.write('\n\nrule own:\n    output: "results/own"\n    shell: "date > {output}"\n')
    assert python(clone, "snakemake", "own").returncode == 0
    assert not answers(clone, "own")
