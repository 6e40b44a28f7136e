"""An edit reruns what depends on it, and nothing else."""

import os
import shutil

import pytest
import yaml

from harness import Workdir

STUDY = "results/demo/comay2023"
CODE = "workflow/conflab"
FIGURE, FITS = f"{STUDY}/figures/fig11.png", f"{STUDY}/experiments/5/trial_level/fits.csv"
ANOVA_3, ANOVA_5 = (f"{STUDY}/experiments/{number}/anova.csv" for number in (3, 5))
TARGETS = {FIGURE, FITS, ANOVA_3, ANOVA_5}
SMALL = {"studies": {"comay2023": {"fits": {"trial_level": {"models": ["max"]}}}}}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = Workdir.with_own_code(tmp_path_factory.mktemp("built"))
    folder.config |= SMALL
    return folder.build(*sorted(TARGETS))


@pytest.fixture
def copy(built, tmp_path):
    """The built project, moved to a folder with a space in its name."""
    path = shutil.copytree(built.path, tmp_path / "moved project")
    folder = Workdir(path, project=path)
    folder.config |= SMALL
    return folder


def test_moving_the_project_touching_its_code_or_changing_the_mirror_reruns_nothing(copy):
    for file in (copy.path / "workflow").rglob("*.py"):
        file.touch()
    copy.config["data_mirrors"] = ["elsewhere"]
    assert copy.pending(*TARGETS) == set()


@pytest.mark.parametrize(
    ("module", "rerun"),
    [
        ("plots/style.py", {FIGURE}),
        ("fitting/search.py", {FITS}),
        ("models/alternatives/readout.py", {FITS}),
        ("studies/comay2023/reader.py", TARGETS),
        ("models/alternatives/continuous_kernel.py", {FITS}),
        ("stats/anova.py", {ANOVA_3, ANOVA_5, FIGURE}),
        ("studies/lima2020/reader.py", set()),
    ],
)
def test_editing_a_module_reruns_its_users_even_with_an_old_date(copy, module, rerun):
    file = copy.path / CODE / module
    file.write_bytes(file.read_bytes() + b"\nEDITED = True\n")
    os.utime(file, (0, 0))
    assert copy.pending(*TARGETS) & TARGETS == rerun


def test_a_new_cutoff_reruns_that_experiment_from_its_cleaning_on(copy):
    file = copy.path / "config/studies/comay2023.yaml"
    settings = yaml.safe_load(file.read_text())
    settings["experiments"][3]["exclude"]["max_rt"] = 2
    file.write_text(yaml.safe_dump(settings, sort_keys=False))
    pending = copy.pending(*TARGETS)
    assert pending & TARGETS == {ANOVA_3, FIGURE}
    assert f"{STUDY}/experiments/3/all_trials.csv" not in pending


def test_a_changed_data_file_reruns_that_experiment(copy):
    file = copy.path / "data/demo/comay2023/data_experiment5.csv"
    file.write_text("".join(file.read_text().splitlines(keepends=True)[:-1]))
    assert copy.pending(*TARGETS) & TARGETS == {ANOVA_5, FITS}


def test_two_clean_runs_give_the_same_bytes(built, tmp_path):
    again = Workdir.with_own_code(tmp_path)
    again.config |= SMALL
    again.build(*sorted(TARGETS), "--cores", "1")
    assert {name.rpartition(".")[2] for name in built.contents()} >= {"csv", "pdf", "png"}
    assert built.contents() == again.contents()
