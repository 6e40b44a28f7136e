"""Each analysis is one module: what a job of it depends on, and what it says of its methods."""

import json
import os
import re
import subprocess
import sys
import time

import pytest

from conflab import api
from conflab.engine.code import sources
from conflab.engine.plan import Plan
from conflab.lab.analyses.registry import ANALYSES, registered_analyses
from conflab.lab.examples import two_choices
from conflab.lab.prepare import prepare
from conflab.lab.study_file import checked
from harness import Workdir

ROLES = {"participant": "subject"} | {c: c for c in ("confidence", "stimulus", "response")}
KEYS = {"columns": ROLES, "confidence_scale": [1, 4], "missing": [-99]}
DESIGN = {"within": ["contrast", "instruction"], "between": ["group"]}
TRIALS = two_choices(8, 240)


@pytest.fixture(scope="module")
def reached(tmp_path_factory):
    """For each job, the modules whose text is in its recipe's digest, and its entry if any."""
    file = tmp_path_factory.mktemp("modules") / "trials.csv"
    TRIALS.to_csv(file, index=False)
    keys = KEYS | DESIGN | {"context": {"block": "contrast"}, "models": {"names": ["distance"]}}
    settings = prepare(checked(keys), [file]).settings
    return settings["outputs"]["tables"], {
        (job.step, job.wildcards.get(job.step)): set(sources(json.loads(job.recipe)["modules"]))
        for job in Plan({"lab": settings}).every_job()
    }


def test_no_job_of_reading_or_statistics_depends_on_a_model(reached):
    tables, jobs = reached
    statistics = [("read", None), ("clean", None), ("analyse", None)]
    on_models = {
        job[1] or job[0]
        for job in statistics + [("table", name) for name in tables]
        if any(module.startswith("conflab.models") for module in jobs[job])
    }
    # Two of the further measures are parameters of models, and the findings quote them.
    assert on_models == {"all_measures", "leading_measures", "reliability", "findings"}
    assert "conflab.models.rating.observers" in jobs["fit", None]


def test_which_jobs_an_edit_schedules(tmp_path):
    project = Workdir.with_own_code(tmp_path)
    TRIALS.query("subject < '003'").to_csv(tmp_path / "trials.csv", index=False)
    keys = {"context": {"block": "contrast"}, "models": {"names": ["distance"]}}
    study = {"name": "mine", "data": "trials.csv", "within": ["contrast"], **KEYS, **keys}
    (tmp_path / "study.yaml").write_text(json.dumps(study))
    names = ("anova", "context", "dominance", "patterns", "fits")

    def made_by_a_run():
        started = time.time()
        command = [sys.executable, "-P", "-m", "conflab.cli", "run", "study.yaml"]
        command += [*(f"results/mine/{name}.csv" for name in names), "--cores", "1"]
        environment = os.environ | {"PYTHONPATH": str(project.path / "workflow")}
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)
        tables = (tmp_path / "results/mine").rglob("*.csv")
        return {table.stem for table in tables if table.stat().st_mtime > started}

    def edit(pattern):
        for module in (tmp_path / "workflow/conflab").glob(pattern):
            module.write_text(module.read_text() + "# An edit.\n")

    assert made_by_a_run() >= {*names, "all_trials", "trials"}
    edit("models/**/*.py")
    assert made_by_a_run() == {"fits"}
    edit("lab/analyses/dominance.py")
    assert made_by_a_run() == {"dominance"}


def test_editing_an_analysis_changes_no_other_analysis_recipes(reached):
    tables, jobs = reached
    modules = {f"conflab.lab.analyses.{name}" for name in ANALYSES}
    assert len(tables) > 15
    for name, entry in tables.items():
        own = {f"conflab.lab.analyses.{entry['analysis']}"} if "analysis" in entry else set()
        assert name == "findings" or jobs["table", name] & modules == own
    for step in ("read", "clean", "analyse", "fit"):
        assert not jobs[step, None] & modules


def test_a_new_colour_redraws_figures_and_reruns_no_table(reached):
    tables, jobs = reached
    assert not any("conflab.plots.style" in jobs["table", name] for name in tables)
    assert "conflab.lab.drawing.cells" in jobs["figure", "means"] - jobs["table", "descriptives"]


def test_loading_the_analyses_loads_no_slow_library():
    script = (
        "import sys, conflab.lab.prepare as p; p.registered_analyses();"
        "slow = {'matplotlib', 'numba', 'pingouin', 'statsmodels', 'scipy.optimize'};"
        "print(slow & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def methods(**keys):
    table = api.Study.from_frame(TRIALS, **KEYS, **keys).table("methods")
    return " ".join(table["methods"]), " ".join(table["references"])


def test_methods_follow_the_settings():
    plain, cited = methods(within=["instruction"])
    text, references = methods(
        **DESIGN, metacognition={"padding": 0.25}, exclude={"min_accuracy": 0.55}
    )
    for phrase in ("Greenhouse & Geisser", "Welch, 1951", "after 0.25 was added", "below 0.55"):
        assert phrase in text
        assert phrase not in plain
    assert "Welch, B. L." in references
    assert "Welch, B. L." not in cited


def test_every_citation_has_its_reference():
    text, _ = methods(**DESIGN, context={"block": "contrast"}, models={"names": ["distance"]})
    known = {cited for own in registered_analyses().values() for cited in own.references}
    citations = set(re.findall(r"[A-Z]\w+(?: & \w+| et al\.)?, \d{4}", text))
    assert len(citations) > 10
    assert citations <= known


def test_a_finding_names_the_correction_of_its_p():
    findings = api.Study.from_frame(TRIALS, **KEYS, between=["group"]).table("findings")["finding"]
    assert findings.str.contains(r"levels of group \(p . \.\d+ with the Welch correction").any()
    findings = api.Study.from_frame(TRIALS, **KEYS, within=["instruction"]).table("findings")
    assert findings["finding"].str.contains(r"levels of instruction \(p . \.\d+, from").any()
