"""What a user removed or pseudonymised is in nothing that is passed on, and all still verifies."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from conflab.engine.plan import Plan
from conflab.engine.privacy import published, without_files
from conflab.engine.settings import read_yaml
from conflab.errors import InputError
from conflab.lab.prepare import prepare
from conflab.lab.study_file import load_study_file
from conflab.provenance.records import read_record, write_record
from conflab.provenance.verify import verify, verify_with
from harness import PROJECT


def plan_of(study_file="study.yaml"):
    return Plan({"lab": prepare(*load_study_file(Path(study_file))).settings})


def public(plan):
    return published(plan.settings, plan.studies.values())


def unpacked(lab, folder):
    with zipfile.ZipFile(lab.path / "results/archive.zip") as archive:
        archive.extractall(folder)
    return folder


def leaks(folder, words):
    files = [file for file in folder.rglob("*") if file.is_file()]
    texts = {file: (bytes(file.relative_to(folder)) + file.read_bytes()).lower() for file in files}
    return {(w, file.name) for file in files for w in words if w.lower().encode() in texts[file]}


def test_no_name_is_in_the_results_or_the_archive(ward, tmp_path):
    assert leaks(ward.path / "results", ward.private) == set()
    assert leaks(unpacked(ward, tmp_path), ward.private) == set()
    assert len({word for word, _ in leaks(ward.path / "cache", ward.private)}) > 8


def test_no_name_is_in_snakemakes_own_report(ward, tmp_path):
    run = ward.run("--report", tmp_path / "report.html")
    assert run.returncode == 0, run.stdout
    assert leaks(tmp_path, ward.private) == set()


def test_reviewers_still_see_the_harmless_settings_and_the_count_of_files(ward, tmp_path):
    settings = read_yaml(unpacked(ward, tmp_path) / "config/as_run.yaml")
    experiment = settings["lab"]["experiments"]["1"]
    assert experiment["exclude"] == {"min_accuracy": 0.25}
    assert experiment["reading"]["columns"]["participant"] == "subject"
    assert experiment["reading"]["recode"]["subject"].startswith("(4 withheld")
    assert "(raw file 7)" in (tmp_path / "results/mine/report/provenance.html").read_text()


def test_the_archive_verifies_without_the_raw_files_and_with_them(ward, tmp_path, monkeypatch):
    monkeypatch.chdir(unpacked(ward, tmp_path))
    as_run = read_yaml(Path("config/as_run.yaml"))
    for plan in (None, Plan(), Plan(as_run), plan_of(ward.path / "study.yaml")):
        assert verify(Path("results"), plan).problems == []
    as_run["lab"]["experiments"]["1"]["exclude"] = {}
    assert {p.kind for p in verify(Path("results"), Plan(as_run)).problems} == {"other settings"}


def test_a_change_to_what_is_withheld_still_fails_the_check(lab):
    assert verify(Path("results"), plan_of()).problems == []
    lab.set(missing={"confidence": [-99]})
    details = {problem.detail for problem in verify(Path("results"), plan_of()).problems}
    assert any('reading.missing.confidence was "(2 withheld' in detail for detail in details)
    lab.set()
    Path("Ward9/Jolyon.csv").rename("Ward9/Kester.csv")
    assert verify(Path("results"), plan_of()).problems


def test_an_edited_raw_file_is_noticed_though_no_record_names_it(lab):
    with Path("Ward9/Drummond.csv").open("a") as file:
        file.write("Drummond,1,1\n")
    assert {problem.kind for problem in verify(Path("results")).problems} == {"other inputs"}


def test_a_digest_cannot_be_made_without_the_raw_files_and_a_new_key_is_private(lab):
    plan = plan_of()
    before = public(plan)["lab"]["experiments"]["1"]["reading"]["drop"]
    plan.settings["lab"]["experiments"]["1"]["reading"]["future"] = {"Kester": "Lysander"}
    plan.settings["lab"]["future"] = ["Kester"]
    assert "Kester" not in json.dumps(public(plan))
    Path("Ward9/Jolyon.csv").write_text("\n")
    assert public(plan)["lab"]["experiments"]["1"]["reading"]["drop"] != before


def test_someone_who_withdraws_later_is_gone_from_the_earlier_results_too(lab):
    lab.set(drop={"subject": ["Ekwueme", "Drummond"]}, between=[], levels={})
    assert leaks(lab.path / "results", [",P4,"])
    run = lab.run()
    assert run.returncode == 0, run.stdout
    assert not Path("results/archive.zip").exists()
    assert leaks(lab.path / "results", [",P4,", *lab.private]) == set()
    assert verify(Path("results"), plan_of()).problems == []


@pytest.mark.parametrize("demo", [False, True])
def test_a_built_in_study_does_not_name_a_users_own_files(tmp_path, monkeypatch, demo):
    monkeypatch.chdir(tmp_path)
    Path("Ward9").mkdir()
    shutil.copy(PROJECT / "resources/examples/lines.csv", "Ward9/Abernathy.csv")
    own = {"experiments": {"1": {"files": "Ward9/A*.csv"}}}
    overrides = {"studies": {"comay2023": {"demo": own} if demo else own}}
    plan = Plan(overrides)
    recipes = [json.loads(job.recipe) for jobs in plan.jobs.values() for job in jobs.values()]
    assert "Ward9" in json.dumps(recipes)
    assert "Ward9" not in json.dumps([r.get("published", r["settings"]) for r in recipes])
    assert "Ward9" not in json.dumps(without_files(overrides))


def test_an_archive_of_another_version_is_checked_though_its_modules_are_gone(
    ward, tmp_path, monkeypatch
):
    monkeypatch.chdir(unpacked(ward, tmp_path))
    as_run = read_yaml(Path("config/as_run.yaml"))
    as_run["lab"]["outputs"]["tables"]["findings"]["make"] = "tables.gone:findings"
    with pytest.raises(InputError, match="no module"):  # Today's code made it, so this is a typo.
        verify_with(Path("results"), as_run)
    path = Path("results/provenance/mine/findings.csv.json")
    old = {"code": {"sha256": "0" * 64, "modules": ["conflab.lab.tables.gone"]}}
    write_record(read_record(path) | old, path)
    verdict = verify_with(Path("results"), as_run)
    assert {problem.kind for problem in verdict.problems} == {"other code"}
    assert "--files-only" in verdict.notes[-1] and not verify(Path("results")).problems
