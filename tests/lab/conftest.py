from pathlib import Path

import pytest
import yaml

from conflab.lab.examples import two_choices
from conflab.lab.planning import prepare
from conflab.lab.study_file import load_study_file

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
