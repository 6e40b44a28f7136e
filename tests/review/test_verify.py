import re
import shutil
import subprocess
import sys

import pytest

from conflab.engine.sources import checksum
from conflab.errors import InputError
from conflab.provenance.chain import Chain
from conflab.provenance.compare import Tolerance, compare
from conflab.provenance.crate import About, write_crate
from conflab.provenance.records import read_record, write_record
from conflab.provenance.verify import verify
from conflab.tables import read_table, write_table


def faults(folder):
    return {(problem.kind, problem.file) for problem in verify(folder).problems}


def named(run, kind):
    assert run.returncode == 1, run.stdout + run.stderr
    return set(re.findall(rf"^{kind}: (?!demo/)(\S+)", run.stdout, re.MULTILINE))


def change_a_digit(path):
    digit = re.compile(r"(?<=\.\d{6})\d")
    path.write_text(digit.sub(lambda m: str((int(m[0]) + 1) % 10), path.read_text(), count=1))


def test_a_copy_passes_until_one_digit_changes(toy, copy):
    run = toy.conflab("verify", copy)
    assert (run.returncode, run.stdout.splitlines()[-1][:3]) == (0, "OK:"), run.stdout
    change_a_digit(copy / "toy/anova.csv")
    assert named(toy.conflab("verify", copy), r"[a-z ]+") == {"toy/anova.csv"}


def test_the_demo_verifies_by_itself(copy):
    assert faults(copy / "demo") == set()
    change_a_digit(copy / "demo/toy/anova.csv")
    assert faults(copy) == {("edited", "demo/toy/anova.csv")}


def test_missing_and_stray_files_are_named(copy):
    (copy / "toy/figures/fig01.pdf").unlink()
    (copy / "toy/findings.csv").unlink()
    (copy / "provenance/toy/findings.csv.json").unlink()
    (copy / "provenance/toy/tukey.csv.json").unlink()
    (copy / "toy/extra.csv").write_text("a\n1\n")
    (copy / "toy/.DS_Store").write_text("")
    assert faults(copy) == {
        ("missing", "toy/figures/fig01.pdf"),
        ("missing", "toy/findings.csv"),
        ("no record", "toy/tukey.csv"),
        ("no record", "toy/extra.csv"),
    }


@pytest.mark.parametrize(
    "old, new", [('"dirty": false', '"dirty": true'), ('"format": 1', '"format": 2'), ("{", "")]
)
def test_a_changed_record_is_named(copy, old, new):
    path = copy / "provenance/toy/anova.csv.json"
    path.write_text(path.read_text().replace(old, new))
    assert ("bad record", "provenance/toy/anova.csv.json") in faults(copy)


def test_results_of_another_run_are_told_apart(copy):
    table, path = (
        copy / "toy/experiments/1/anova.csv",
        "provenance/toy/experiments/1/cell_means.csv.json",
    )
    change_a_digit(table)
    record = read_record(copy / path)
    record["outputs"][1]["sha256"] = checksum(table)
    write_record(record, copy / path)
    behind = {"toy/anova.csv", "toy/apa.md", "toy/apa.tex", "index.html", "archive.zip"}
    behind.add("toy/report.html")
    assert faults(copy) == {("other inputs", file) for file in behind}


def test_a_changed_raw_file_is_noticed(toy, copy):
    shutil.copytree(toy.path / "data", copy.parent / "data")
    assert faults(copy) == set()
    change_a_digit(copy.parent / "data/toy/raw.csv")
    assert ("other inputs", "toy/figures/fig01.png") in faults(copy)


def test_other_settings_are_named_with_what_rests_on_them(toy, copy, tmp_path):
    settings = tmp_path / "settings.yaml"
    settings.write_text("studies: {toy: {experiments: {1: {exclude: {min_rt: 0.3}}}}}")
    run = toy.conflab("verify", copy, "--configfile", settings)
    files = named(run, "other settings")
    assert "trials.csv (exclude.min_rt was 0.2 and is now 0.3)" in run.stdout
    assert "toy/figures/fig01.png" in files and "toy/experiments/1/all_trials.csv" not in files


def test_other_code_is_named_only_where_it_is_used(toy, copy, edit):
    edit("workflow/conflab/stats/anova.py", "1e-12", "1e-11")
    files = named(toy.conflab("verify", copy), "other code")
    assert "toy/anova.csv" in files and "toy/exclusions.csv" not in files
    assert toy.conflab("verify", copy, "--files-only").returncode == 0


def test_other_printed_values_are_noticed(toy, copy, edit):
    edit("resources/printed/toy.tsv", "7", "8")
    assert "toy/claims.csv" in named(toy.conflab("verify", copy), "other inputs")


def test_a_folder_without_records_is_refused(toy, copy):
    run = toy.conflab("verify", copy / "toy")
    assert run.returncode == 2
    assert "holds no provenance records" in run.stderr and "Traceback" not in run.stderr


def test_edited_results_are_not_archived(copy, tmp_path):
    change_a_digit(copy / "toy/anova.csv")
    with pytest.raises(InputError, match=r"Edited: toy/anova\.csv"):
        write_crate(
            tmp_path / "crate.zip", Chain(copy), copy, {}, About("2020-01-01", "1", simulated=False)
        )


def test_two_folders_agree_within_the_tolerance(toy, copy):
    anova = read_table(copy / "toy/anova.csv")
    write_table(anova.assign(F=anova["F"] * (1 + 1e-6)), copy / "toy/anova.csv")
    run = toy.conflab("verify", "--against", copy)
    assert run.returncode == 0 and "relative 0.0001" in run.stdout
    (copy / "toy/tukey.csv").unlink()
    problems = compare(toy.path / "results", copy, Tolerance(1e-8, 0)).problems
    assert [(p.kind, p.file) for p in problems] == [
        ("differs", "toy/anova.csv"),
        ("missing", "toy/tukey.csv"),
    ]
    assert "row 2, column 'F'" in problems[0].detail


def test_additions_may_be_allowed_but_not_losses_or_changes(toy, copy):
    anova = read_table(copy / "toy/anova.csv")
    write_table(anova.drop(columns="p"), copy / "toy/anova.csv")
    (copy / "toy/tukey.csv").unlink()
    assert toy.conflab("verify", "--against", copy, "--allow-additions").returncode == 0
    ours, exact = toy.path / "results", Tolerance(1e-8, 0)
    assert len(compare(copy, ours, exact, additions=True).problems) == 2
    write_table(anova.drop(columns="p").assign(F=anova["F"] + 1), copy / "toy/anova.csv")
    assert "column 'F'" in compare(ours, copy, exact, additions=True).problems[0].detail


def test_labels_counts_and_gaps_get_no_tolerance():
    accepts = Tolerance(1e-4, 1e-8).accepts
    assert not accepts("participant", "7", "7.0")
    assert not accepts("trials", "100000", "100001")
    assert not accepts("p", "", "0.0")
    assert accepts("p", "1e-20", "3e-20")


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "conflab.cli", "--help"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert "verify" in run.stdout
    assert not re.findall(r"\| +(numpy|pandas|snakemake|rich|yaml)$", run.stderr, re.MULTILINE)
