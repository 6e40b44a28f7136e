"""conflab run, from a folder of a lab's own, and the same study through the Python API."""

import os
import subprocess
import sys

import pandas as pd
import pytest
import yaml

from conflab import api
from conflab.errors import InputError
from conflab.lab.examples import several_options, two_choices
from conflab.lab.leftovers import protect_other_files
from conflab.tables import read_table
from explained import unexplained_columns
from harness import PROJECT

FACTOR = "C(x): $y$ {0} <b>'; touch pwned"
DATA = "it's my data [1].csv"
SETTINGS = {
    "columns": {
        "participant": "subject",
        "confidence": "confidence",
        "stimulus": "stimulus",
        "response": "response",
    },
    "confidence_scale": [1, 4],
    "within": [FACTOR, "mean"],
    "between": ["group"],
    "missing": [-99],
    "simulated": True,
    "context": {"block": FACTOR},
    "subsets": {"easy": {FACTOR: [8, 16]}},
}
TRIALS = two_choices(6, 240).rename(columns={"contrast": FACTOR, "instruction": "mean"})


def conflab(folder, *arguments):
    command = [sys.executable, "-P", "-m", "conflab.cli", *arguments]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(command, cwd=folder, **streams)


def write_study(folder, **changes):
    settings = {"name": "mine", "data": DATA} | SETTINGS | changes
    (folder / "study.yaml").write_text(yaml.safe_dump({k: v for k, v in settings.items() if v}))


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my lab")
    (folder / "random.py").write_text("raise SystemExit('a script of the lab was imported')")
    TRIALS.to_csv(folder / DATA, index=False)
    write_study(folder)
    run = conflab(folder, "run", "study.yaml", "--config", "batch_size=50")
    assert run.returncode == 0, run.stdout
    assert "Skips the multi-alternative rules. Needs: the key 'options'" in run.stdout
    return folder


def test_the_report_shows_the_labs_names_as_text_and_leaves_its_file_alone(lab):
    page = (lab / "results" / "mine" / "report.html").read_text()
    assert "&lt;b&gt;" in page and "<b>'" not in page and not (lab / "pwned").exists()
    assert "mine/figures/means.png" in page and "comay2023" not in page
    assert (lab / DATA).read_text() == TRIALS.to_csv(index=False)


def test_every_column_on_the_page_is_explained(lab):
    assert unexplained_columns(lab / "results", "mine") == []


def test_the_api_gives_the_workflows_tables_and_figures(lab):
    study = api.Study.from_frame(TRIALS, name="mine", **SETTINGS)
    assert {"context", "dominance", "mixed_model", "simple_effects"} <= set(study.tables)
    for name in study.tables[2:]:
        saved, ours = read_table(lab / "results" / "mine" / f"{name}.csv"), study.table(name)
        numbers = ours.select_dtypes("number").astype(float).reset_index(drop=True)
        assert len(ours) == len(saved) and saved["simulated"].all()
        pd.testing.assert_frame_equal(numbers, saved[list(numbers)].astype(float), rtol=1e-7)
    assert study.figure("means").axes[0].get_ylabel() == "Confidence (1 to 4)"
    with pytest.raises(InputError, match="Did you mean 'anova'"):
        study.table("anvoa")


def test_a_missing_rating_is_counted_and_costs_accuracy_no_trial(lab):
    unrated = (TRIALS["confidence"] == -99).sum()
    missing = read_table(lab / "results/mine/missing.csv").set_index("column")["missing"]
    cells = read_table(lab / "results/mine/experiments/1/cell_means.csv")
    used = cells[cells["analysis"] == "all_trials"].groupby("measure")["trials"].sum()
    assert missing["confidence"] == unrated > 0
    assert used.to_dict() == {"accuracy": len(TRIALS), "confidence": len(TRIALS) - unrated}


def test_verify_passes_and_no_change_leaves_a_stale_result(lab):
    assert conflab(lab, "run", "results/demo/rehak/exclusions.csv").returncode == 0
    assert conflab(lab, "verify", "--study", "study.yaml").returncode == 0
    before = (lab / DATA).stat()
    (lab / DATA).write_text((lab / DATA).read_text().replace("\n001,", "\n009,"))
    os.utime(lab / DATA, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "other inputs: mine/anova.csv" in conflab(lab, "verify").stdout
    write_study(lab, context=None)
    run = conflab(lab, "run", "results/mine/experiments/1/trials.csv", "study.yaml")
    assert run.returncode == 0, run.stdout
    assert read_table(lab / "results/mine/experiments/1/trials.csv")["participant"][0] == "009"
    assert not (lab / "results/mine/context.csv").exists()


def test_bad_input_starts_no_job(tmp_path):
    TRIALS.replace({"confidence": {4: 5}}).to_csv(tmp_path / DATA, index=False)
    write_study(tmp_path)
    run = conflab(tmp_path, "run", "study.yaml")
    assert run.returncode == 2 and run.stdout.startswith("Error: ") and run.stdout.count("\n") == 1
    assert {path.name for path in tmp_path.iterdir()} == {DATA, "study.yaml"}


def test_data_among_the_results_are_refused(here):
    with pytest.raises(InputError, match="Move the data"):
        protect_other_files("mine", [here / "results" / "mine" / "trials.csv"])


def test_the_bundled_examples_are_the_simulators():
    for name, table in (("trials", two_choices()), ("lines", several_options())):
        saved = (PROJECT / "resources" / "examples" / f"{name}.csv").read_text()
        assert saved == table.to_csv(index=False)
