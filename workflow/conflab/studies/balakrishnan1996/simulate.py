"""The demo's stand-ins for the two public files, in their layouts."""

import csv
import gzip
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflab.models.rating.observers import DistanceObserver, LikelihoodRatioObserver
from conflab.models.rating.strengths import Strengths

# Adler and Ma's two categories of orientation in each task, in degrees.
CATEGORIES = {
    "A": Strengths(np.array([-4.0, 4.0]), np.array([5.0, 5.0])),
    "B": Strengths(np.array([0.0, 0.0]), np.array([3.0, 12.0])),
}
# Sensory noise in degrees at each difficulty.
NOISE = np.geomspace(2, 14, 6)


def write_raw_file(path: Path, settings: dict[str, Any], rng: np.random.Generator) -> None:
    people, trials = settings["simulate"]["participants"], settings["simulate"]["trials"]
    if settings["layout"] == "recognition":
        table = pd.concat(_recognition(person, trials, rng) for person in range(people))
        text = table.to_csv(sep=" ", index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        path.write_bytes(gzip.compress(text.encode(), mtime=0))
    else:
        table = pd.concat(_categorization(person + 1, trials, rng) for person in range(people))
        table.to_csv(path, index=False, lineterminator="\n")


def _recognition(person: int, trials: int, rng: np.random.Generator) -> pd.DataFrame:
    sensitivity = rng.uniform(0.7, 1.8)
    observer = DistanceObserver(
        strengths=Strengths.standard(sensitivity, rng.uniform(1.1, 1.5)),
        cutoff=sensitivity / 2 + rng.normal(0, 0.2),
        criteria=np.linspace(-1, 1, 5) * rng.uniform(0.8, 1.3),
    )
    studied = rng.permutation(np.arange(trials) % 2)
    rating = observer.rate(observer.strengths.sample(studied, rng), rng)
    columns = {"cond": studied, "sub": person, "item": np.arange(trials), "lag": 0}
    return pd.DataFrame(columns | {"resp": rating - 1})


def _categorization(person: int, trials: int, rng: np.random.Generator) -> pd.DataFrame:
    criteria = np.array([-1.8, -1, -0.4, 0, 0.4, 1, 1.8]) * rng.uniform(0.7, 1.2)
    count, parts = trials // (len(CATEGORIES) * len(NOISE)), []
    for task, categories in CATEGORIES.items():
        for difficulty, noise in enumerate(NOISE, start=1):
            observer = LikelihoodRatioObserver(
                strengths=Strengths(categories.means, np.hypot(categories.sds, noise)),
                priors=np.array([0.5, 0.5]),
                criteria=criteria,
                criterion_noise=0.4,
            )
            category = np.arange(count) % 2
            orientation = categories.sample(category, rng)
            signed = observer.rate(rng.normal(orientation, noise), rng) - 4.5
            columns = {
                "Subj_idx": person,
                "Stimulus": category + 1,
                "Response": 1 + (signed > 0),
                "Confidence": np.ceil(np.abs(signed)).astype(int),
                "RT_decConf": rng.lognormal(-0.3, 0.4, count),
                "Difficulty": difficulty,
                "Orientation": orientation,
                "Task": task,
            }
            parts.append(pd.DataFrame(columns))
    return pd.concat(parts).sample(frac=1, random_state=rng)
