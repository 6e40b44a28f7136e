import hashlib
import json
import os
import re
import shutil
import zipfile
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pytest

from conflab.provenance.records import locate, without_local_paths
from conflab.provenance.verify import verify
from harness import Workdir


def test_a_record_says_how_its_files_were_made(toy):
    results = toy.path / "results"
    record = json.loads((results / "provenance/toy/experiments/1/all_trials.csv.json").read_text())
    made = hashlib.sha256((results / "toy/experiments/1/all_trials.csv").read_bytes()).hexdigest()
    (raw,), (output, _) = record["inputs"], record["outputs"]
    assert (record["format"], record["rule"], output["sha256"]) == (1, "read", made)
    assert (raw["path"], raw["sha256"]) == ("data/toy/raw.csv", toy.sha256)
    assert raw["source"]["url"] == toy.url
    assert record["git"] == {"commit": toy.commit, "dirty": False}
    assert record["libraries"]["numpy"] == np.__version__
    demo = json.loads(
        (results / "demo/provenance/toy/experiments/1/all_trials.csv.json").read_text()
    )
    assert demo["inputs"][0]["record"]["seed"] == 1


def test_no_local_path_or_personal_column_reaches_the_results(toy):
    for path in (toy.path / "results").rglob("*"):
        if path.is_file() and "code" not in path.parts:
            assert bytes(toy.path.parent) not in path.read_bytes(), path
            assert b"someone@" not in path.read_bytes(), path
    assert locate(Path("/home/a person/trials.csv"))["path"] == "(elsewhere)/trials.csv"
    assert without_local_paths({"files": ["/home/a/*.csv"]}) == {"files": ["(elsewhere)/*.csv"]}


def test_a_label_is_never_run_as_a_command(toy):
    assert not list(toy.path.rglob("pwned*"))
    assert toy.table("toy/anova")["effect"].tolist() == [toy.experiment["factor"]]


def test_a_run_ends_with_the_summary_and_git_reruns_nothing(toy, edit):
    assert "toy (simulated): 3 claims: 3 on simulated data only" in toy.first_run.stdout
    toy.git("commit", "-qm", "Nothing", "--allow-empty")
    edit(".gitignore", "/dist/", "/elsewhere/")
    again = toy.snakemake().stdout
    assert "Nothing to be done" in again
    assert again.splitlines()[-2:] == [
        "toy: 3 claims: 1 matches, 1 differs, 1 cannot be checked",
        f"Report: {toy.path / 'results' / 'index.html'}",
    ]


def test_a_new_caption_remakes_only_the_report(toy, edit):
    edit("workflow/conflab/studies/toy/outputs.yaml", "Mean *", "Average *")
    own = {f"results/toy/{name}" for name in ("report.html", "report", "summary.json")}
    assert toy.pending() == {"results/index.html", "results/report", *own}


@pytest.fixture
def copied(toy, tmp_path):
    """The results without .snakemake/, and with dates that say nothing."""
    for folder in ("results", "data"):
        shutil.copytree(toy.path / folder, tmp_path / folder)
    for file in tmp_path.rglob("*"):
        os.utime(file, (0, 0))
    return Workdir(tmp_path, project=toy.path)


def test_copied_results_are_made_again_only_if_their_settings_changed(copied):
    assert copied.pending() == set()
    removed = copied.table("toy/exclusions")["trials_removed"].sum()
    copied.config["studies"] = {"toy": {"experiments": {"1": {"exclude": {"min_rt": 2}}}}}
    assert "(Rule: read)" not in copied.snakemake("results/toy/exclusions.csv").stdout
    assert copied.table("toy/exclusions")["trials_removed"].sum() > removed
    assert copied.pending("results/toy/exclusions.csv") == set()


def test_a_copied_result_is_made_again_if_its_input_changed_or_its_record_is_gone(copied):
    (copied.path / "results/provenance/toy/exclusions.csv.json").unlink()
    trials = copied.path / "results/toy/experiments/1/trials.csv"
    trials.write_text("".join(trials.read_text().splitlines(keepends=True)[:-1]))
    os.utime(trials, (0, 0))
    pending = copied.pending()
    assert {"results/toy/exclusions.csv", "results/toy/anova.csv"} <= pending
    assert "results/toy/exclusion_summary.csv" not in pending


def test_a_result_restored_without_its_record_is_made_again(copied):
    target, backup = "results/toy/exclusions.csv", copied.path / "backup"
    shutil.copytree(copied.path / "results/toy", backup)
    copied.config["studies"] = {"toy": {"experiments": {"1": {"exclude": {"min_rt": 2}}}}}
    stricter = (copied.build(target).path / target).read_text()
    shutil.copytree(backup, copied.path / "results/toy", dirs_exist_ok=True)
    assert (copied.path / target).read_text() != stricter
    assert (copied.build(target).path / target).read_text() == stricter


@pytest.mark.parametrize(
    ("module", "gone", "result"),
    [
        ("reader.py", "results/toy/experiments/1/all_trials.csv", "results/toy/anova.csv"),
        ("simulate.py", "data", "results/demo/toy/anova.csv"),
    ],
)
def test_a_missing_file_does_not_hide_a_change_to_its_code(copied, edit, module, gone, result):
    if (copied.path / gone).is_dir():
        shutil.rmtree(copied.path / gone)
    else:
        (copied.path / gone).unlink()
    assert "Nothing to be done" in copied.snakemake("-n", result).stdout
    edit(f"workflow/conflab/studies/toy/{module}", "def write_raw", "EDITED = 1\ndef write_raw")
    assert result in copied.pending(result)


def test_snakemakes_own_report_has_captions_and_categories(toy, tmp_path):
    toy.build("--report", str(tmp_path / "report.html"))
    page = (tmp_path / "report.html").read_text()
    assert "Mean *confidence* of each participant" in page
    assert '"Figures"' in page and '"Tables"' in page


def test_the_archive_is_a_crate_without_trials_that_still_verifies(toy, tmp_path):
    with zipfile.ZipFile(toy.path / "results" / "archive.zip") as archive:
        names = set(archive.namelist())
        archive.extractall(tmp_path)
    assert {"envs/requirements.lock", "config/as_run.yaml", "results/toy/claims.csv"} <= names
    assert not [name for name in names if name.endswith(("trials.csv", "ratings.csv", "raw.csv"))]
    graph = json.loads((tmp_path / "ro-crate-metadata.json").read_text())["@graph"]
    entities = {entity["@id"]: entity for entity in graph}
    root = entities[entities["ro-crate-metadata.json"]["about"]["@id"]]
    assert {"name", "description", "datePublished", "license"} <= set(root)
    assert {unquote(part["@id"]) for part in root["hasPart"]} == names - {"ro-crate-metadata.json"}
    assert entities[root["isBasedOn"][0]["@id"]]["sha256"] == toy.sha256
    verdict = verify(tmp_path / "results")
    assert verdict.problems == []
    assert "3 trial-level files" in verdict.notes[0]


def test_a_users_own_file_for_a_built_in_study_is_checked_but_not_named(toy, tmp_path):
    own = Workdir(tmp_path / "own", project=toy.path)
    raw = own.path / "Ward9" / "Abernathy.csv"
    raw.parent.mkdir()
    shutil.copy(toy.path / "data/toy/raw.csv", raw)
    own.config["studies"] = {"toy": {"experiments": {"1": {"files": "Ward9/Aber*.csv"}}}}
    shutil.unpack_archive(own.build("archive").path / "results/archive.zip", tmp_path / "sent")
    files = [file for file in (tmp_path / "sent").rglob("*") if file.is_file()]
    assert not [file for file in files if re.search(b"Ward9|Aber", file.read_bytes())]
    as_run = tmp_path / "sent/config/as_run.yaml"
    run = toy.conflab("verify", tmp_path / "sent/results", "--configfile", as_run)
    assert run.returncode == 0, run.stdout + run.stderr
    raw.write_text(raw.read_text() + "\n")
    assert {problem.kind for problem in verify(own.path / "results").problems} == {"other inputs"}
