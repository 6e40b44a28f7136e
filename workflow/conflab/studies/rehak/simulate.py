"""The demo's raw file: optimal observers in the layout of Herregods et al."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from conflab.models.stopping.second_stages import Optimal
from conflab.studies.rehak.design import COHERENCES, MANIPULATIONS
from conflab.trials.stand_ins import write_people

# Each simulated person has these values, times a random factor near 1.
TYPICAL = {
    "sensitivity": 4.5,
    "prior_scale": 1.0,
    "decision_cost_accurate": 0.09,
    "decision_cost_fast": 0.15,
    "confidence_cost_accurate": 0.04,
    "confidence_cost_fast": 0.06,
    "decision_delay": 0.35,
    "rating_delay": 0.3,
    "rating_delay_spread": 0.35,
    "rating_noise": 0.25,
    "middle_criterion": 0.2,
}
RATING_RANGE = 2.0


def write_raw_file(path: Path, settings: dict[str, Any], rng: np.random.Generator) -> None:
    write_people(path, _people(settings, rng))


def _people(settings: dict[str, Any], rng: np.random.Generator) -> Iterator[dict[str, Any]]:
    ratings, size = settings["confidence_scale"][1], settings["simulate"]
    observer = Optimal(lookups={}, ratings=ratings, lapse_rate=0.02)
    typical = np.array([TYPICAL.get(name, RATING_RANGE / ratings) for name in observer.names])
    per_block = size["trials_per_cell"] * len(COHERENCES)
    block = np.arange(len(MANIPULATIONS)).repeat(per_block)
    for number in range(1, size["participants"] + 1):
        coherence = np.concatenate(
            [rng.permutation(np.resize(COHERENCES, per_block)) for _ in MANIPULATIONS]
        )
        design = {"time_pressure": block // 2, "confidence_pressure": block % 2}
        values = typical * rng.lognormal(0, 0.15, len(typical))
        responses = observer.simulate(values, design | {"coherence": coherence}, rng)
        yield {
            "withinblocktrial": np.arange(len(block)) % per_block,
            "block": block + 1,
            "rt": responses["decision_rt"].round(4),
            "cor": responses["correct"],
            "cj": responses["confidence"],
            "rtconf": responses["confidence_rt"].round(4),
            "coherence": coherence,
            "manipulation": np.array(MANIPULATIONS)[block],
            "sub": number,
        }
