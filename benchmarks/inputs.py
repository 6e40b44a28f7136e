"""Generated trials: a lab's files with their study files, and the built-in studies' designs."""

import importlib
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from conflab.engine.settings import load_settings, merge
from conflab.fitting.participants import by_participant
from conflab.models.base import Trials

STUDIES = load_settings()["studies"]
# The rules of Comay et al. The targets for fits were set for these.
FOUR_RULES = ["max", "difference", "average_residual", "contrast"]
# A lab's trials, and the keys of the study file that describes them.
Lab = tuple[pd.DataFrame, dict[str, Any]]


def two_choices(people: int, trials: int, rng: Generator) -> Lab:
    """Left or right with a rating and both times: 3 contrasts × 2 instructions, in 2 groups."""
    person, cell = np.divmod(np.arange(people * trials), trials)
    contrast, speed, right = cell % 3, cell // 3 % 2, cell // 6 % 2
    ability, bias, caution = rng.normal(0, 0.15, (3, people))[:, person]
    d_prime = (0.7 + 0.65 * contrast) * (1 - 0.2 * speed) * np.exp(ability)
    evidence = rng.normal((right - 0.5) * d_prime + bias)
    rated = np.abs(evidence) + rng.normal(caution, 0.9 - 0.45 * (person % 2))
    times = 200 + rng.lognormal(6.2 - 0.35 * speed - 0.15 * np.abs(evidence) + caution, 0.35)
    columns = {
        "subject": person + 1,
        "group": np.where(person % 2, "trained", "control"),
        "contrast": 4 * 2**contrast,
        "instruction": np.where(speed, "speed", "accuracy"),
        "stimulus": np.where(right, "R", "L"),
        "response": np.where(evidence > 0, "R", "L"),
        "confidence": 1 + np.digitize(rated, [0.3, 0.9, 1.6]),
        "rt": np.where(rng.random(len(cell)) < 0.005, 90, times).astype(int),
        "rt_conf": (150 + rng.lognormal(6 - 0.1 * rated, 0.4)).astype(int),
    }
    same = {name: name for name in ("confidence", "stimulus", "response")}
    return pd.DataFrame(columns), {
        "columns": {"participant": "subject", "decision_rt": "rt", "confidence_rt": "rt_conf"}
        | same,
        "rt_unit": "ms",
        "confidence_scale": [1, 4],
        "within": ["contrast", "instruction"],
        "between": ["group"],
        "exclude": {"min_rt": 0.2, "min_accuracy": 0.55},
        "difficulty": {"column": "contrast", "harder": "lower"},
        "time_pressure": {"column": "instruction", "pressed": ["speed"]},
    }


def options(people: int, trials: int, rng: Generator, *, top: int) -> Lab:
    """The longest of two or three lines, in nine displays, rated from 1 to `top`."""
    count = people * trials
    gaps = np.zeros(count), rng.choice([2, 5, 10], count), rng.choice([15, 40, np.nan], count)
    lengths = 100 - np.column_stack(gaps)
    seen = np.nan_to_num(rng.normal(lengths, 5))
    lead = np.diff(np.sort(seen))[:, -1]
    sureness = np.clip(rng.normal(0.25 + 0.65 * np.tanh(lead / 10), 0.12), 0, 1)
    names = ["length1", "length2", "length3"]
    table = pd.DataFrame(lengths, columns=names).assign(
        subject=1 + np.arange(count) // trials,
        chosen=1 + seen.argmax(axis=1),
        confidence=1 + np.round((top - 1) * sureness).astype(int),
    )
    return table, {
        "columns": {"participant": "subject", "confidence": "confidence"},
        "confidence_scale": [1, top],
        "options": {"values": names, "choice": "chosen"},
        "models": {"names": ["max", "difference", "entropy"]},
    }


def dual_decisions(people: int, trials: int, rng: Generator) -> Lab:
    """The second stimulus is on the right if the first decision was correct."""
    count = people * trials
    first, second = rng.choice([0.2, 0.6, 1, 1.4, 1.8], (2, count))
    first *= rng.choice([-1, 1], count)
    evidence = rng.normal(first)
    second *= np.sign(evidence * first)
    shift = np.abs(evidence) / rng.lognormal(0.5, 0.4, count)
    columns = {
        "stimulus_1": first,
        "response_1": (evidence > 0).astype(int),
        "stimulus_2": second,
        "response_2": (rng.normal(second) > -shift).astype(int),
    }
    return pd.DataFrame({"subject": 1 + np.arange(count) // trials} | columns), {
        "columns": {"participant": "subject"},
        "dual_decision": {
            "columns": {name: name for name in columns},
            "responses": {"left": 0, "right": 1},
        },
    }


def demo_trials(
    study: str, experiment: str, rng: Generator, changes: Mapping[str, Any]
) -> pd.DataFrame:
    """One of the demo's raw files, with changed settings, as the study's reader reads it."""
    settings = merge(STUDIES[study]["experiments"][experiment], changes)
    simulate, reader = (
        importlib.import_module(f"conflab.studies.{study}.{module}")
        for module in ("simulate", "reader")
    )
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, Path(settings["source"]).name.replace("*", "S1_log.mat"))
        simulate.write_raw_file(file, settings, rng)
        return reader.read_trials([file], settings)


def first_person(trials: pd.DataFrame) -> Trials:
    return next(iter(by_participant(trials).values()))
