"""The how-to for a family works as it is written, and so does a module of bare functions."""

import os
import re
import subprocess
import sys

import pandas as pd
import pytest

from conflab.lab.examples import two_choices
from harness import PROJECT, Workdir

STUDY, FAMILY = (PROJECT / "docs" / "extending.md").read_text().split("## Add a family of models")
MODULE, LINE, FIT = re.findall(r"```\w+\n(.*?)```", FAMILY, re.S)[:3]
BARE = """
from conflab.models.binomial import Binomial

def tabulate_shared():
    return {"lowest": 1}

def tabulate(trials, names, shared):
    return {"ratings": trials["confidence"].max() - shared["lowest"] + 1}

def build(names, tables):
    return {name: Binomial(["chance"], int(tables["ratings"])) for name in names}

def prepare(trials):
    return {name: column[:50] for name, column in trials.items()}
"""
LAB = """
import pandas as pd
from conflab import api

roles = {role: role for role in ("stimulus", "response", "confidence")} | {"participant": "subject"}
models = {"names": ["blind", "insight"], "recovery": {"participants": 2}}
trials = pd.read_csv("lab.csv")
study = api.Study.from_frame(trials, columns=roles, confidence_scale=[1, 4], models=models)
study.table("fits").to_csv("lab_fits.csv")
print(*(name for name in study.figures[-3:] if study.figure(name).axes))
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = Workdir.with_own_code(tmp_path_factory.mktemp("family"))
    files = dict(re.findall(r"```\w+\n# (\S+)\n(.*?)```", STUDY, re.S))
    files |= {f"STUDY/{package}__init__.py": "" for package in ("", "tables/", "figures/")}
    files["config/studies/sixth.yaml"] += FIT + "  bare: {family: models.bare, models: [only]}\n"
    files |= {
        "workflow/conflab/models/binomial.py": MODULE,
        "workflow/conflab/models/bare.py": BARE,
    }
    for name, text in files.items():
        path = folder.path / name.replace("STUDY", "workflow/conflab/studies/sixth")
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    folder.edit("workflow/conflab/models/registry.py", "FAMILIES = {\n", "FAMILIES = {\n" + LINE)
    return folder


def test_a_built_in_study_fits_both(project):
    figures = ("predictions_1_binomial", "recovery_1_binomial", "predictions_1_bare")
    project.build(*(f"results/demo/sixth/figures/{name}.png" for name in figures))
    trials = project.table("demo/sixth/experiments/1/trials")
    for variant, model, own in (
        ("binomial", "blind", trials),
        ("bare", "only", trials.groupby("participant").head(50)),
    ):
        fits = project.table(f"demo/sixth/experiments/1/{variant}/fits").query(
            f"model == '{model}'"
        )
        # A binomial chance's estimate is the mean share of steps.
        expected = (own.groupby("participant", sort=False)["confidence"].mean() - 1) / 2
        assert fits["chance"].tolist() == pytest.approx(expected.tolist(), abs=2e-3)


def test_a_lab_fits_it_by_name(project):
    trials = two_choices(3, 96)
    trials.to_csv(project.path / "lab.csv")
    environment = os.environ | {"PYTHONPATH": str(project.path / "workflow")}
    drawn = subprocess.check_output([sys.executable, "-c", LAB], cwd=project.path, env=environment)
    assert drawn.split() == [b"model_comparison", b"predictions", b"recovery"]
    fits = pd.read_csv(project.path / "lab_fits.csv").query("model == 'insight'")
    correct = trials[trials["stimulus"] == trials["response"]]
    expected = (correct.groupby("subject", sort=False)["confidence"].mean() - 1) / 3
    assert fits["correct_chance"].tolist() == pytest.approx(expected.tolist(), abs=2e-3)
