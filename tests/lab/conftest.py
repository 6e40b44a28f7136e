import shutil
from pathlib import Path

import pytest
import yaml

from conflab import api
from conflab.lab.examples import two_choices
from conflab.lab.prepare import prepare
from conflab.lab.study_file import load_study_file
from harness import PROJECT

STUDY = {
    "name": "mine",
    "data": "trials.csv",
    "columns": {
        "participant": "subject",
        "confidence": "confidence",
        "correct": "correct",
        "decision_rt": "rt",
    },
    "rt_unit": "ms",
    "confidence_scale": [1, 4],
    "within": ["contrast", "instruction"],
    "between": ["group"],
    "missing": [-99],
}


@pytest.fixture
def trials():
    table = two_choices(4, 48).drop(columns="simulated")
    return table.assign(correct=1 * (table["stimulus"] == table["response"]))


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def study(here):
    """Write a study file, and `table` as its data, and check them as a run does."""

    def checked(table=None, **changes):
        if table is not None:
            table.to_csv("trials.csv", index=False)
        settings = {key: value for key, value in (STUDY | changes).items() if value is not None}
        Path("study.yaml").write_text(yaml.safe_dump(settings))
        return prepare(*load_study_file(Path("study.yaml")))

    return checked


@pytest.fixture
def case(here):
    """The study of a folder in tests/cases, with these keys of its study file changed."""

    def opened(name, /, **changes):
        shutil.copytree(PROJECT / "tests" / "cases" / name, here, dirs_exist_ok=True)
        path = Path("study.yaml")
        settings = yaml.safe_load(path.read_text()) if path.exists() else {}
        settings = {key: value for key, value in (settings | changes).items() if value is not None}
        Path("changed.yaml").write_text(yaml.safe_dump(settings))
        return api.Study.from_file("changed.yaml")

    return opened
