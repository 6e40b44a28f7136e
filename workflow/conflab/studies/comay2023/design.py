"""The two tasks: which shape is largest, and to which cloud of dots a target belongs.

Each trial has a correct option, a close rival, and none to three duds that are plainly wrong.
An experiment's levels are under `design` in its settings. Positions are in pixels from the centre
of the screen, before each trial's rotation.
"""

from itertools import product
from typing import Any

import numpy as np

# In the trial table, `choice` is one of these.
CORRECT, RIVAL, DUD = 1, 2, 3
# The paper's "highest levels of difficulty": area ratios 0.9, 0.93 and 0.95.
HARD_FROM = 0.9

RADIUS = 110.0
CLOUD_SD = 60.0
DOTS_PER_CLOUD = 375
MEAN_LARGEST_AREA = 7500.0


def ring(count: int) -> np.ndarray:
    """`count` equally spaced points on the unit circle: (count, 2)."""
    angles = -2 * np.pi * np.arange(count) / count
    return np.column_stack([np.cos(angles), np.sin(angles)])


# The correct cloud, its rival and the dud. The dud is as far from either, so by symmetry it does
# not matter which of the two was the correct one on screen.
CLOUD_CENTRES = RADIUS * ring(3) * [[1], [1], [2.5]]


def target_position(distance_ratio: np.ndarray) -> np.ndarray:
    """The target lies 1 / `distance_ratio` of the way from the correct centre to the rival's."""
    correct, rival = CLOUD_CENTRES[:2]
    return correct + (rival - correct) / np.asarray(distance_ratio)[..., None]


def cloud_stimuli(
    distance_ratio: np.ndarray, alternatives: np.ndarray, sd: np.ndarray
) -> dict[str, np.ndarray]:
    """The trial table's columns for the cloud task. An absent cloud has no centre."""
    columns = dict(zip(("target_x", "target_y"), target_position(distance_ratio).T, strict=True))
    for number, centre in enumerate(CLOUD_CENTRES, 1):
        for axis, value in zip("xy", centre, strict=True):
            columns[f"centre{number}_{axis}"] = np.where(number <= alternatives, value, np.nan)
    return columns | {"cloud_sd": sd}


def size_stimuli(difficulty: np.ndarray, dud_size: np.ndarray) -> dict[str, np.ndarray]:
    """The trial table's columns for the size task: areas, with the largest as 1."""
    return {"rival_area": difficulty, "dud_area": (difficulty * dud_size).round(12)}


def session(design: dict[str, Any]) -> dict[str, np.ndarray]:
    """One participant's displays, before they are shuffled."""
    size_task = design["task"] == "size"
    levels = design["difficulties" if size_task else "distance_ratios"]
    cells = product(design["alternatives"], levels, range(design["trials_per_cell"]))
    alternatives, level, repeat = map(np.array, zip(*cells, strict=True))
    shown = {"alternatives": alternatives, "level": level}
    if not size_task:
        return shown | cloud_stimuli(level, alternatives, np.full(len(level), CLOUD_SD))
    dud_size = np.take(design["dud_sizes"], repeat, mode="wrap") * (alternatives > 2)
    return shown | {"dud_size": dud_size} | size_stimuli(level, dud_size)


# The fit and the rule from which the group's weight on the duds is reported.
WEIGHTED = {"variant": "trial_level", "model": "weighted_residual"}
STIMULI = {"size": "shapes", "clouds": "clouds"}
