"""The demo's raw files: simulated participants in the authors' layouts, flaws included."""

from pathlib import Path
from typing import Any

import numpy as np

from conflab.models.alternatives.cloud_task import CloudTask
from conflab.models.alternatives.observer import observe
from conflab.models.alternatives.rules import RULES
from conflab.models.alternatives.size_task import SizeTask
from conflab.models.base import Trials
from conflab.studies.comay2023.design import (
    CORRECT,
    DOTS_PER_CLOUD,
    DUD,
    MEAN_LARGEST_AREA,
    RIVAL,
    session,
)
from conflab.studies.comay2023.reader import dud_size_column
from conflab.trials.stand_ins import write_people

FAST_GUESS_SHARE = SLOW_TRIAL_SHARE = 0.012
# Ranges of the simulated people's sensory noise, and of their weight on the duds.
SENSORY_NOISE = {"size": (0.05, 0.09), "clouds": (8.0, 18.0)}
DUD_WEIGHT = {"size": (0.2, 0.8), "clouds": (0.0, 0.0)}


def write_raw_file(path: Path, settings: dict[str, Any], rng: np.random.Generator) -> None:
    """The last two participants are poor ones: one guesses, and one is always certain."""
    design, count = settings["design"], settings["simulate"]["participants"]
    manners = ["attentive"] * (count - 2) + ["guessing", "certain"]
    displays, dialect = session(design), settings["simulate"]["dialect"]
    people = (
        _participant(displays, design, manner, rng) | {"Nsujeto": number}
        for number, manner in enumerate(manners, 1)
    )
    if dialect == "quoted":
        people = (person | {"Confidence": np.array(person["Confidence"], str)} for person in people)
    write_people(path, people, "commas" if dialect == "quoted" else dialect)


def _participant(
    displays: Trials, design: dict[str, Any], manner: str, rng: np.random.Generator
) -> dict[str, Any]:
    size_task, count = design["task"] == "size", len(displays["level"])
    order = rng.choice(count, count, replace=False)
    trials = {name: column[order] for name, column in displays.items()}
    task = SizeTask() if size_task else CloudTask()
    sigma, weight = (rng.uniform(*ranges[design["task"]]) for ranges in (SENSORY_NOISE, DUD_WEIGHT))
    stimuli, rule = task.stimuli(trials), RULES["weighted_residual"]
    choice, raw = observe(task, rule, stimuli, sigma, rng.uniform(15, 80), rng, weight)
    confidence = rng.uniform(0.2, 0.4) + rng.uniform(0.5, 0.7) * raw + rng.normal(0, 0.1, count)
    times = np.exp(rng.normal([0.8, 0.3], 0.25, (count, 2)) - np.outer(raw, [0.5, 0.15]))
    fast, slow = rng.random((2, count)) < [[FAST_GUESS_SHARE], [SLOW_TRIAL_SHARE]]
    times[slow, rng.integers(2, size=slow.sum())] = rng.uniform(21, 60, slow.sum())
    times[fast, 0] = rng.uniform(0.05, 0.19, fast.sum())
    guesses = rng.permutation(np.resize([CORRECT, RIVAL], count))
    choice = np.where(fast | (manner == "guessing"), guesses, np.minimum(choice, DUD))
    return {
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
        "Confidence": np.ones(count) if manner == "certain" else np.clip(confidence, 0, 1),
        "RT_Confidence": np.round(1000 * times[:, 1]).astype(int),
        "binary_correct": (choice == CORRECT).astype(int),
    }


def _size_columns(
    trials: Trials, choice: np.ndarray, design: dict[str, Any], rng: np.random.Generator
) -> dict[str, Any]:
    largest_shape, dud_shape = rng.integers(1, 3, (2, len(choice)))
    area = MEAN_LARGEST_AREA * rng.normal(1, 0.25, len(choice)).clip(0.25)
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
    trials: Trials, choice: np.ndarray, design: dict[str, Any], rng: np.random.Generator
) -> dict[str, Any]:
    colours = rng.permuted(np.tile([0, 1, 2], (len(choice), 1)), axis=1)
    return {
        "distance_ratio": trials["level"],
        "sd": trials["cloud_sd"].astype(int),
        "nsamples": DOTS_PER_CLOUD,
        **{f"color_nube{cloud + 1}": colours[:, cloud] for cloud in range(3)},
        "correct_color": colours[:, 0],
        "correct_cloud": 1,
        "Response": colours[np.arange(len(choice)), choice - 1],
    }


def _garbled(values: np.ndarray) -> list[str]:
    """As the spreadsheet left them: the decimal mark lost, and thousands separators put in."""
    return [f"{int(f'{value:.11f}'.replace('.', '')):,}" for value in values.tolist()]
