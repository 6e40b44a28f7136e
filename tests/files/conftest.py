"""A lab whose files, folders and study file name people, run once with its archive."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from conflab.lab.examples import two_choices
from harness import PROJECT

PEOPLE = ("Abernathy", "Bujalski", "Castellanos", "Drummond", "Ekwueme")
STUDY = {
    "name": "mine",
    "data": "Ward9/*.csv",
    "skip_files": ["Ward9/Fairweather.csv"],
    "participants": {"file": "Ward9/Gatekeeper.csv", "column": "subject"},
    "columns": {"participant": "subject", "confidence": "confidence", "correct": "correct"},
    "confidence_scale": [1, 4],
    "between": ["site"],
    "levels": {"site": ["south", "north", "Hermitage"]},
    "recode": {"subject": {name: f"P{n}" for n, name in enumerate(PEOPLE[:4], 1)}},
    "drop": {"subject": ["Ekwueme"], "site": ["Hermitage"]},
    "missing": {"confidence": [-99, "Illegible"]},
    "same_id": {"P1": "one_person"},
    "exceptions": [{"files": ["Ward9/Bujalski.csv"], "confidence_direction": "higher"}],
    "exclude": {"min_accuracy": 0.25},
}


class Lab:
    private = (*PEOPLE, "Ward9", "Fairweather", "Gatekeeper", "Hermitage", "Illegible", "Jolyon")

    def __init__(self, path):
        self.path = path

    def conflab(self, *arguments, **options):
        command = [sys.executable, "-P", "-m", "conflab.cli", *map(str, arguments)]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.run(command, cwd=self.path, **streams, **options)

    def run(self, *arguments):
        return self.conflab("run", "study.yaml", *arguments)

    def write(self, file, text):
        (self.path / file).parent.mkdir(parents=True, exist_ok=True)
        (self.path / file).write_text(text)

    def set(self, file="study.yaml", **changes):
        self.write(file, yaml.safe_dump(STUDY | changes))


@pytest.fixture(scope="session")
def ward(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("lab") / "work")
    shutil.copytree(PROJECT / "tests/cases/own_profile/profiles", lab.path / "profiles")
    for file in ("Snakefile", "default/config.yaml", "config/config.yaml"):
        lab.write(file, "the lab's own: [")
    trials = two_choices(len(PEOPLE), 120)
    trials["correct"] = 1 * (trials["stimulus"] == trials["response"])
    for name, (_, own) in zip(PEOPLE, trials.groupby("subject"), strict=True):
        own = own.assign(subject=name)[["subject", "confidence", "correct"]]
        lab.write(f"Ward9/{name}.csv", own.to_csv(index=False))
    lab.write("Ward9/Fairweather.csv", "not trials\n")
    lab.write("Ward9/Jolyon.csv", "")  # An aborted run.
    sites = zip(PEOPLE, ["north", "north", "south", "south", "Hermitage"], strict=True)
    lab.write("Ward9/Gatekeeper.csv", "subject,site\n" + "".join(f"{n},{s}\n" for n, s in sites))
    lab.set()
    run = lab.run("archive")
    assert run.returncode == 0, run.stdout
    return lab


@pytest.fixture
def lab(ward, tmp_path, monkeypatch):
    """A copy of the whole folder, which is also the working folder."""
    copy = Lab(Path(shutil.copytree(ward.path, tmp_path / "moved")))
    monkeypatch.chdir(copy.path)
    return copy
