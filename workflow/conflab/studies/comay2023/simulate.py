"""The demo's raw files: simulated participants in the authors' layouts, flaws included."""

import csv
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflab.models.alternatives.cloud_task import CloudTask
from conflab.models.alternatives.observer import observe
from conflab.models.alternatives.rules import RULES
from conflab.models.alternatives.size_task import SizeTask
from conflab.studies.comay2023.design import (
    CLOUD_SD,
    DOTS_PER_CLOUD,
    MEAN_LARGEST_AREA,
    cloud_stimuli,
)
from conflab.studies.comay2023.reader import CORRECT, DUD, RIVAL, dud_size_column

FAST_GUESS_SHARE = SLOW_TRIAL_SHARE = 0.012
# Ranges of the simulated people's sensory noise, and of their weight on the duds.
SENSORY_NOISE = {"size": (0.05, 0.09), "clouds": (8.0, 18.0)}
DUD_WEIGHT = {"size": (0.2, 0.8), "clouds": (0.0, 0.0)}


def write_raw_file(path: Path, settings: dict[str, Any], rng: np.random.Generator) -> None:
    """The last two participants are poor ones: one guesses, and one is always certain."""
    design, count = settings["design"], settings["simulate"]["participants"]
    manners = ["attentive"] * (count - 2) + ["guessing", "certain"]
    people = [
        _participant(design, manner, rng).assign(Nsujeto=number)
        for number, manner in enumerate(manners, 1)
    ]
    table = pd.concat(people, ignore_index=True)
    _save(table, path, dialect=settings["simulate"]["dialect"])


def _participant(design: dict[str, Any], manner: str, rng: np.random.Generator) -> pd.DataFrame:
    size_task = design["task"] == "size"
    trials = _size_trials(design) if size_task else _cloud_trials(design)
    trials = trials.sample(frac=1, random_state=rng, ignore_index=True)
    count, task = len(trials), SizeTask() if size_task else CloudTask()
    sigma, weight = (rng.uniform(*ranges[design["task"]]) for ranges in (SENSORY_NOISE, DUD_WEIGHT))
    stimuli = task.stimuli({name: column.to_numpy() for name, column in trials.items()})
    rule = RULES["weighted_residual"]
    choice, raw = observe(task, rule, stimuli, sigma, rng.uniform(15, 80), rng, weight)
    confidence = rng.uniform(0.2, 0.4) + rng.uniform(0.5, 0.7) * raw + rng.normal(0, 0.1, count)
    times = np.exp(rng.normal([0.8, 0.3], 0.25, (count, 2)) - np.outer(raw, [0.5, 0.15]))
    fast, slow = rng.random((2, count)) < [[FAST_GUESS_SHARE], [SLOW_TRIAL_SHARE]]
    times[slow, rng.integers(2, size=slow.sum())] = rng.uniform(21, 60, slow.sum())
    times[fast, 0] = rng.uniform(0.05, 0.19, fast.sum())
    guesses = rng.permutation(np.resize([CORRECT, RIVAL], count))
    choice = np.where(fast | (manner == "guessing"), guesses, np.minimum(choice, DUD))
    columns = {
        "Code": f"simulated{rng.bytes(8).hex()}",
        "Gender": rng.choice(["f", "m"]),
        "Age": rng.integers(18, 60),
        "Mobile": int(rng.random() < 0.2),
        "Trial_number": np.arange(1, count + 1),
        "Angle": _garbled(rng.uniform(0, 2 * np.pi, count)),
        **(_size_columns if size_task else _cloud_columns)(trials, choice, design, rng),
        "Nalternativas": trials["alternatives"],
        "RT_type1": np.round(1000 * times[:, 0]).astype(int),
        "Correct": np.where(choice == CORRECT, "TRUE", "FALSE"),
        "Confidence": 1.0 if manner == "certain" else np.clip(confidence, 0, 1),
        "RT_Confidence": np.round(1000 * times[:, 1]).astype(int),
        "binary_correct": (choice == CORRECT).astype(int),
    }
    return pd.DataFrame(columns)


def _cells(design: dict[str, Any], levels: str) -> pd.DataFrame:
    rows = product(design["alternatives"], design[levels], range(design["trials_per_cell"]))
    return pd.DataFrame(rows, columns=["alternatives", "level", "repeat"])


def _size_trials(design: dict[str, Any]) -> pd.DataFrame:
    trials = _cells(design, "difficulties")
    size = np.take(design["dud_sizes"], trials["repeat"], mode="wrap") * (
        trials["alternatives"] > 2
    )
    return trials.assign(dud_size=size, rival_area=trials["level"], dud_area=size * trials["level"])


def _cloud_trials(design: dict[str, Any]) -> pd.DataFrame:
    trials = _cells(design, "distance_ratios")
    ratio, alternatives = trials["level"].to_numpy(), trials["alternatives"].to_numpy()
    sd = np.full(len(trials), CLOUD_SD)
    return trials.assign(**cloud_stimuli(ratio, alternatives, sd))


def _size_columns(
    trials: pd.DataFrame, choice: np.ndarray, design: dict[str, Any], rng: np.random.Generator
) -> dict[str, Any]:
    largest_shape, dud_shape = rng.integers(1, 3, (2, len(trials)))
    area = MEAN_LARGEST_AREA * rng.normal(1, 0.25, len(trials)).clip(0.25)
    return {
        "Area1": _garbled(area),
        "Area2": _garbled(area * trials["rival_area"]),
        "Area3": _garbled(area * trials["dud_area"]),
        "n3SquareOrCircle": dud_shape * (trials["alternatives"] > 2),
        "BiggerCircleOrSquare": largest_shape,
        "StimVal": trials["level"],
        dud_size_column(design): trials["dud_size"],
        "Response": np.choose(choice - 1, [largest_shape, 3 - largest_shape, 3]),
    }


def _cloud_columns(
    trials: pd.DataFrame, choice: np.ndarray, design: dict[str, Any], rng: np.random.Generator
) -> dict[str, Any]:
    colours = rng.permuted(np.tile([0, 1, 2], (len(trials), 1)), axis=1)
    return {
        "distance_ratio": trials["level"],
        "sd": trials["cloud_sd"].astype(int),
        "nsamples": DOTS_PER_CLOUD,
        **{f"color_nube{cloud + 1}": colours[:, cloud] for cloud in range(3)},
        "correct_color": colours[:, 0],
        "correct_cloud": 1,
        "Response": colours[np.arange(len(trials)), choice - 1],
    }


def _garbled(values: np.ndarray) -> list[str]:
    """As the spreadsheet left them: the decimal mark lost, and thousands separators put in."""
    return [f"{int(f'{value:.11f}'.replace('.', '')):,}" for value in values]


def _save(table: pd.DataFrame, path: Path, dialect: str) -> None:
    if dialect == "semicolons":
        table.index += 1
        table.to_csv(path, sep=";", decimal=",", lineterminator="\r\n")
    else:
        quoted = table.astype({"Confidence": str}) if dialect == "quoted" else table
        quoted.to_csv(path, index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
