"""One name belongs to one study file, and a folder's own settings do not replace ours."""

import os
import shutil
from pathlib import Path

import pytest

from conflab.errors import InputError
from conflab.lab.owner import check_owner
from conflab.lab.study_file import load_study_file
from conflab.provenance.records import read_record, write_record
from harness import PROJECT


def check(study_file):
    study, files = load_study_file(Path(study_file))
    return check_owner(study["name"], Path(study_file), list(map(str, files)))


def change_every_file(folder):
    for file in Path(folder).glob("*.csv"):
        file.write_text(file.read_text() + "\n")


def test_the_second_study_of_one_name_is_refused(lab):
    shutil.copytree(PROJECT / "tests/cases/same_name", lab.path, dirs_exist_ok=True)
    table = Path("results/trials/experiments/1/all_trials.csv")
    assert lab.conflab("run", "exp1/study.yaml", table).returncode == 0
    first = table.read_bytes()
    run = lab.conflab("run", "exp2/study.yaml")
    assert run.returncode == 2 and "holds the results of exp1/study.yaml" in run.stdout
    assert table.read_bytes() == first
    shutil.rmtree("exp1")
    with pytest.raises(InputError, match="a study with other data"):
        check("exp2/study.yaml")
    shutil.rmtree("results/trials")
    assert not check("exp2/study.yaml")


@pytest.mark.parametrize("name", ["mine", "MINE"])
def test_a_copy_of_the_study_file_needs_a_name_of_its_own(lab, name):
    lab.set("copy.yaml", name=name)
    with pytest.raises(InputError, match=r"results of study\.yaml"):
        check("copy.yaml")


def test_a_study_keeps_its_name_when_all_its_data_change_and_only_the_results_are_kept(lab):
    change_every_file("Ward9")
    shutil.rmtree("cache")
    assert check("study.yaml")


def test_a_study_file_may_be_renamed_while_its_data_change(lab):
    Path("study.yaml").rename("final.yaml")
    change_every_file("Ward9")
    assert check("final.yaml")


def test_a_study_may_be_moved_with_its_data_and_gain_more(lab):
    Path("exp").mkdir()
    for name in ("study.yaml", "Ward9"):
        shutil.move(name, "exp")
    for number in range(20):
        lab.write(f"exp/Ward9/{number}.csv", str(number))
    assert check("exp/study.yaml")


def test_results_without_an_owner_are_judged_by_their_records(lab):
    shutil.rmtree("cache")
    Path("results/provenance/mine/.owner").unlink()
    path = Path("results/provenance/mine/experiments/1/all_trials.csv.json")
    record = read_record(path)
    for entry, file in zip(record["inputs"], load_study_file(Path("study.yaml"))[1], strict=False):
        entry["path"] = str(file)  # As 0.2.0 wrote it.
    write_record(record, path)
    change_every_file("Ward9")
    assert check("study.yaml")
    shutil.copytree("Ward9", "other/Ward9")
    lab.set("other/study.yaml")
    with pytest.raises(InputError, match="a study with other data"):
        check("other/study.yaml")


@pytest.mark.parametrize(
    ("named", "variable", "forced"),
    [
        ([], "", False),
        (["--profile", "forced"], "", True),
        (["--workflow-profile", "forced"], "", True),
        ([], "forced", True),
        (["--profile", "none"], "forced", False),
    ],
)
def test_a_profile_counts_only_if_it_is_named(lab, named, variable, forced):
    """The folder also has its own profiles/default, default/, config/ and Snakefile."""
    lab.write("forced/config.yaml", "forceall: true")
    environment = {"SNAKEMAKE_PROFILE": variable} if variable else {}
    run = lab.conflab("run", *named, "study.yaml", "-n", env=os.environ | environment)
    assert run.returncode == 0, run.stdout
    assert ("Nothing to be done" in run.stdout) != forced
