"""A lab's own Python file, with the code of docs/own-code.md."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import chdir

import numpy as np
import pandas as pd
import pytest
import yaml
from typer.testing import CliRunner

from conflab import api
from conflab.cli import app
from conflab.engine.plan import Plan
from conflab.lab import analyses
from conflab.lab.analyses import registry
from conflab.lab.examples import two_choices
from conflab.lab.own_code import run_code
from conflab.lab.prepare import prepare
from conflab.lab.study_file import load_study_file
from conflab.tables import read_table
from harness import PROJECT

PAGE = (PROJECT / "docs/own-code.md").read_text()
ANALYSIS, MODEL = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
MARK = "open('mark', 'w').close()  # <b>ran</b>\n"
TRIALS = two_choices(3, 120).query("confidence > 0")
TRIALS = TRIALS.assign(correct=1 * (TRIALS["stimulus"] == TRIALS["response"]))
STUDY = {
    "name": "mine",
    "data": "trials.csv",
    "columns": {"participant": "subject", "confidence": "confidence", "correct": "correct"},
    "confidence_scale": [1, 4],
}
OWN = yaml.safe_load(re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1])


def study_file(folder, source, **keys):
    (folder / "Ward9").mkdir(exist_ok=True)
    (folder / "Ward9/my_code.py").write_text(source)
    TRIALS.to_csv(folder / "trials.csv", index=False)
    (folder / "study.yaml").write_text(yaml.safe_dump(STUDY | keys | {"code": "Ward9/my_code.py"}))
    return folder / "study.yaml"


def conflab(folder, *arguments):
    with chdir(folder):
        try:
            done = CliRunner().invoke(app, arguments, catch_exceptions=False)
        except api.InputError as error:
            return 1, str(error)
    return done.exit_code, done.output


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    study_file(folder, MARK + ANALYSIS + MODEL, **OWN)
    command = [sys.executable, "-P", "-m", "conflab.cli", "run", "study.yaml", "archive", "-c2"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr[-3000:]
    (folder / "mark").unlink()
    return folder


@pytest.fixture
def copy(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "copy")


def test_the_workflow_and_the_api_give_the_independent_answers(copy):
    people = TRIALS.groupby("subject")
    right, count = people["correct"].sum(), people.size()
    even = right * np.log(right / count) + (count - right) * np.log(1 - right / count)
    with chdir(copy):
        study = api.Study.from_file("study.yaml")
    for table in (study.table, lambda name: read_table(copy / f"results/mine/{name}.csv")):
        assert table("confidence_sd")["sd"].tolist() == pytest.approx([*people["confidence"].std()])
        fits = table("fits").query("variant == 'odds' and model == 'even_odds'")
        assert fits["log_likelihood"].tolist() == pytest.approx(even.tolist(), abs=1e-4)
        assert table("findings")["finding"].str.startswith("The median SD of confidence").any()
        assert "SD of each participant's confidence" in " ".join(table("methods")["methods"])
    assert study.figure("confidence_sd").axes[0].get_ylabel() == "SD of confidence"


def test_results_show_the_files_digest_and_text_but_not_its_folder(finished):
    results, source = finished / "results", (finished / "Ward9/my_code.py").read_bytes()
    named = {"file": "my_code.py", "sha256": hashlib.sha256(source).hexdigest()}
    for made in ("confidence_sd.csv", "experiments/1/odds/fits.csv"):
        record = json.loads((results / f"provenance/mine/{made}.json").read_text())
        assert record["settings"]["code"] == named
    page = (results / "mine/report/code/my_code.py.html").read_text()
    assert "# &lt;b&gt;ran&lt;/b&gt;" in page
    assert "code/my_code.py.html#L" in (results / "mine/report.html").read_text()
    with zipfile.ZipFile(results / "archive.zip") as archive:
        contents = [archive.read(name) for name in archive.namelist()]
    contents += [file.read_bytes() for file in results.rglob("*") if file.is_file()]
    assert not any(b"Ward9" in own or bytes(finished) in own for own in contents)


def test_init_and_verify_never_run_the_file(finished, copy):
    with zipfile.ZipFile(copy / "results/archive.zip") as archive:
        archive.extractall(copy / "unpacked")
    (as_run,) = (copy / "unpacked").rglob("as_run.yaml")
    forms = [[], ["--study", "study.yaml"], ["--files-only", "--study", "study.yaml"]]
    forms += [["--against", str(finished / "results")], ["--configfile", str(as_run)]]
    for form in forms:
        status, text = conflab(copy, "verify", *form)
        assert status == 0, text
    assert conflab(copy, "init", "trials.csv")[0] != 0  # It will not replace study.yaml.
    assert conflab(copy, "init", "trials.csv", "-o", "other.yaml")[0] == 0
    assert not (copy / "mark").exists()


def test_an_edit_fails_verify_without_being_run(copy):
    study_file(copy, MARK + ANALYSIS.replace('"std"', '"var"') + MODEL, **OWN)
    status, text = conflab(copy, "verify", "--study", "study.yaml")
    assert status == 1
    assert "mine/confidence_sd.csv (code.sha256 has changed)" in text
    assert "descriptives" not in text
    assert not (copy / "mark").exists()


def test_other_models_in_the_study_file_fail_verify(copy):
    study_file(copy, MARK + ANALYSIS + MODEL, models={"names": ["even_odds"]})
    status, text = conflab(copy, "verify", "--study", "study.yaml")
    assert status == 1
    assert "asked.models.names" in text


def test_an_edit_changes_the_recipes_of_the_files_own_jobs_only(tmp_path):
    def recipes(source):
        study, files = load_study_file(study_file(tmp_path, source, **OWN))
        plan = Plan({"lab": prepare(study, files, code=run_code(study)).settings})
        return {(job.step, job.wildcards.get(job.step)): job.recipe for job in plan.every_job()}

    before, after = recipes(ANALYSIS + MODEL), recipes(ANALYSIS + MODEL + "# An edit.\n")
    changed = {name or step for step, name in before if before[step, name] != after[step, name]}
    assert changed == {
        *(
            "confidence_sd",
            "fit",
            "recover",
            "findings",
            "own_code",
            "study_page",
            "pack",
        ),
        *("experiments/1/odds/models", "experiments/1/odds/fit_summaries"),
    }


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def each_sd(trials):", "def each_sd(trials)", "line 11: SyntaxError"),
        ("spread = Analysis(", "spread = Analyses(", "line 3: NameError"),
        ("in lab.trials}", "in lab.trails}", "line 5: AttributeError"),
        ('lambda lab: {"the', 'lambda lab: 1 or {"the', "line 3: AttributeError"),
        ('table("confidence_sd"', 'table("anova"', "line 10: the name 'anova' is taken"),
        ('table("confidence_sd"', 'table("../sd"', "line 10: '../sd' cannot be a name"),
        ("def each_sd(trials)", "def each_sd(trails)", "line 10: .* Did you mean 'trials'"),
        ("def typical(", "def ranked(", "line 15: jobs cannot find"),
        ("    methods=", "    settings=lambda lab: {'trials': {1}}, methods=", "line 3: TypeError"),
        ("odds = Family", "stopping = Family", "line 46: the name 'stopping' is taken"),
        ("Odds(TERMS[name])", "TERMS[name]", "line 46: TypeError: 'build' must give a Model"),
        ("def simulate(", "def simulated(", "line 49: TypeError: .*abstract"),
        (".sum()", "", "line 46: TypeError: the log-likelihood of 'even_odds' must be one sum"),
        ('return {"correct"', '{"correct"', "line 46: TypeError: 'simulate' of 'even_odds' must"),
        ('["rating"])).sum', '["ratng"])).sum', "line 40: KeyError: 'ratng'"),
        ("    offer=", "    # offer=", "line 46: odds needs 'models' and an 'offer'"),
    ],
)
def test_a_mistake_is_named_with_its_line_before_any_job(tmp_path, old, new, message):
    file = study_file(tmp_path, (ANALYSIS + MODEL).replace(old, new), **OWN)
    with pytest.raises(api.InputError, match=f"^my_code.py, {message}"):
        api.Study.from_file(file)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('("confidence", "std")', '("confidense", "std")', "line 12: KeyError"),
        ("return trials.", "trials.", "line 10: each_sd returned NoneType. Return a DataFrame"),
    ],
)
def test_a_mistake_in_a_job_is_named_with_its_line(tmp_path, old, new, message):
    study = api.Study.from_file(study_file(tmp_path, ANALYSIS.replace(old, new)))
    with pytest.raises(api.InputError, match=f"^my_code.py, {message}"):
        study.table("confidence_sd")


def test_a_table_keeps_the_keys_of_a_groupby(tmp_path):
    file = study_file(tmp_path, ANALYSIS.replace(", as_index=False", ""))
    assert "participant" in api.Study.from_file(file).table("confidence_sd")


def test_a_table_that_may_hold_trials_stays_out_of_the_archive(tmp_path):
    for source, withheld in ((ANALYSIS, False), (ANALYSIS.replace(", show=True", ""), True)):
        study, files = load_study_file(study_file(tmp_path, source))
        tables = prepare(study, files, code=run_code(study)).settings["outputs"]["tables"]
        assert tables["confidence_sd"]["trial_level"] == withheld


def test_a_new_analysis_is_one_module_and_one_line(tmp_path, monkeypatch):
    source = ANALYSIS.replace("spread =", "ANALYSIS =").replace("@spread", "@ANALYSIS")
    (tmp_path / "spread.py").write_text(source)
    (line,) = re.findall(r'```text\n +"(\w+)",\n```', (PROJECT / "docs/extending.md").read_text())
    monkeypatch.setattr(analyses, "__path__", [*analyses.__path__, str(tmp_path)])
    monkeypatch.setattr(registry, "ANALYSES", (*registry.ANALYSES, line))
    study = api.Study.from_frame(TRIALS, columns=STUDY["columns"], confidence_scale=[1, 4])
    expected = TRIALS.groupby("subject")["confidence"].std()
    pd.testing.assert_series_equal(
        study.table("confidence_sd")["sd"], expected, check_index=False, check_names=False
    )
    assert "confidence_sd" in study.figures
    assert "the spread of confidence" in study.table("analyses")["analysis"].tolist()
