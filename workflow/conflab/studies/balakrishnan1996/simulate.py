"""The demo's stand-ins for the two public files, in their layouts."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflab.models.rating.observers import DistanceObserver, LikelihoodRatioObserver
from conflab.strengths import Strengths
from conflab.studies.balakrishnan1996.design import DIFFICULTIES, ORIENTATIONS
from conflab.trials.stand_ins import write_people

# Sensory noise in degrees at each difficulty.
NOISE = np.geomspace(2, 14, len(DIFFICULTIES))


def write_raw_file(path: Path, settings: dict[str, Any], rng: np.random.Generator) -> None:
    people, trials = settings["simulate"]["participants"], settings["simulate"]["trials"]
    if settings["layout"] == "recognition":
        write_people(path, (_recognition(n, trials, rng) for n in range(people)), "spaces")
    else:
        write_people(path, (_categorization(n + 1, trials, rng) for n in range(people)))


def _recognition(person: int, trials: int, rng: np.random.Generator) -> dict[str, Any]:
    sensitivity = rng.uniform(0.7, 1.8)
    observer = DistanceObserver(
        strengths=Strengths.standard(sensitivity, rng.uniform(1.1, 1.5)),
        cutoff=sensitivity / 2 + rng.normal(0, 0.2),
        criteria=np.linspace(-1, 1, 5) * rng.uniform(0.8, 1.3),
    )
    studied = rng.permutation(np.arange(trials) % 2)
    rating = observer.rate(observer.strengths.sample(studied, rng), rng)
    columns = {"cond": studied, "sub": person, "item": np.arange(trials), "lag": 0}
    return columns | {"resp": rating - 1}


def _categorization(person: int, trials: int, rng: np.random.Generator) -> dict[str, Any]:
    criteria = np.array([-1.8, -1, -0.4, 0, 0.4, 1, 1.8]) * rng.uniform(0.7, 1.2)
    count, parts = trials // (len(ORIENTATIONS) * len(NOISE)), []
    for task, (means, sds) in ORIENTATIONS.items():
        categories = Strengths(np.array(means), np.array(sds))
        for difficulty, noise in zip(DIFFICULTIES, NOISE, strict=True):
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
    return dict(pd.concat(parts).sample(frac=1, random_state=rng))
