"""A lab's own trials: from a file to the report, reading, and meta-d′ beside metadpy."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from conflab import api
from conflab.lab.examples import two_choices
from conflab.lab.guess import guess_study
from conflab.lab.reader import read_trials
from conflab.lab.study_file import checked
from timing import Row, Usage, Workflow, seconds_per_call

CONFLAB = [sys.executable, "-m", "conflab.cli"]
METADPY = ["--with", "metadpy==0.1.2", "--with", "arviz<1"]


def measurements() -> Iterator[Row]:
    usual = _to_report(100)
    yield Row("100 participants × 500 trials, to the report", str(usual), "30 s elapsed")
    larger = _to_report(1000)
    growth = f"{larger} ({larger.cpu_seconds / usual.cpu_seconds:.1f} times the CPU time)"
    yield Row("1,000 participants", growth, "10 times as long, 2 GB")
    yield _reading()
    yield from _meta_d()


def _to_report(participants: int) -> Usage:
    workflow = Workflow()
    two_choices(participants, 500).to_csv(workflow.folder / "trials.csv", index=False)
    workflow.measure([*CONFLAB, "init", "trials.csv"])
    return workflow.measure([*CONFLAB, "run", "study.yaml", "--cores", "2"])


def _reading() -> Row:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder) / "trials.csv"]
        two_choices(4000, 500).to_csv(files[0], index=False)
        settings = checked(guess_study(files).settings)
        seconds = seconds_per_call(lambda: read_trials(files, settings))
    return Row("Read and check 2 million rows", f"{seconds:.1f} CPU s")


def _meta_d() -> Iterator[Row]:
    trials = two_choices(50, 500).query("confidence > 0")
    rating = np.where(trials["response"] == "R", 4 + trials["confidence"], 5 - trials["confidence"])
    counts = pd.crosstab([trials["subject"], trials["stimulus"]], rating).to_numpy()
    first, second = counts[::2], counts[1::2]
    together = seconds_per_call(lambda: api.meta_d(first, second)) / len(first)
    alone = seconds_per_call(lambda: api.meta_d(first[0], second[0]))
    # uv installs metadpy into a passing environment of its own.
    command = [sys.executable, "-m", "uv", "run", "--quiet", "--isolated", "--no-project", *METADPY]
    script = str(Path(__file__).with_name("metadpy_fits.py"))
    padded = json.dumps((np.stack([first, second], axis=1) + 1 / 8).tolist())
    done = subprocess.run([*command, script], input=padded, capture_output=True, text=True)
    if done.returncode:
        yield Row("Meta-d′, a fit", f"{together * 1e3:.2f} CPU ms; metadpy could not be installed")
        return
    theirs, seconds = np.array(json.loads(done.stdout), dtype=float).T
    for what, ours in (("of 50 together", together), ("alone", alone)):
        ratio = np.nanmean(seconds) / ours
        result = f"{ours * 1e3:.2f} CPU ms, {ratio:.0f} times as fast as metadpy 0.1.2"
        yield Row(f"Meta-d′, a fit {what}", result, "20 times")
    gap = np.abs(api.meta_d(first, second)["meta_d"] - theirs)
    yield Row(f"Meta-d′ less metadpy's, largest of {gap.count()}", f"{gap.max():.1g}", "0.01")
