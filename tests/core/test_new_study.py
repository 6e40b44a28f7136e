"""The studies have one shape, and the how-to for adding another works as it is written."""

import hashlib
import re
import shutil

import pandas as pd
import pingouin
import pytest

from conflab.engine.locations import STUDIES
from conflab.engine.settings import load_settings
from harness import PROJECT, Workdir

FOLDER = "workflow/conflab/studies/sixth"
SHAPE = (
    *("design.py", "reader.py", "simulate.py", "tables/claims.py", "figures/__init__.py"),
    *("outputs.yaml", "schema.yaml"),
)


@pytest.mark.parametrize("study", load_settings()["studies"])
def test_every_study_has_the_documented_shape(study):
    assert [name for name in SHAPE if not (STUDIES / study / name).is_file()] == []
    assert {file.name for file in (STUDIES / study).glob("*.py")} <= {"__init__.py", *SHAPE}


def test_the_example_in_the_docs_adds_a_study(tmp_path):
    project = Workdir.with_own_code(tmp_path, mirrors=[tmp_path / "mirror"])
    page = (PROJECT / "docs" / "extending.md").read_text()
    files = dict(re.findall(r"```\w+\n# (\S+)\n(.*?)```", page, re.S))
    files |= {f"STUDY/{package}__init__.py": "" for package in ("", "tables/", "figures/")}
    for name, text in files.items():
        path = tmp_path / name.replace("STUDY", FOLDER)
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)

    project.build("demo_sixth")
    assert project.table("demo/sixth/claims")["status"].tolist() == ["simulated"]
    assert project.table("demo/sixth/fits")["converged"].all()

    # The demo's file stands in for the public one, and pingouin for the paper's statistics.
    raw = shutil.copytree(tmp_path / "data/demo", tmp_path / "mirror") / "sixth/trials.csv"
    printed = pingouin.rm_anova(pd.read_csv(raw), "confidence", "contrast", "subject")["F"].item()
    checksum = hashlib.sha256(raw.read_bytes()).hexdigest()
    project.edit("resources/sources/sixth.tsv", "CHECKSUM", checksum)
    project.edit("resources/printed/sixth.tsv", "41.3", f"{printed:.2f}")
    assert project.table("sixth/claims")["status"].tolist() == ["matches"]
