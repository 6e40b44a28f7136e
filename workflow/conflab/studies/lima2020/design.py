"""The task: assign a target to one of three clouds of dots, and rate confidence from 1 to 4.

The data files give only the number of a configuration of the clouds. Positions are in pixels.
"""

import numpy as np

CATEGORY_SD = 64.0
RATINGS = 4
DISC_RADIUS = 82.0  # of the targets in experiment 2
# From the authors' MATLAB source, in the order in which choices are numbered.
CENTRES = {
    1: ((-96, 0), (0, 0), (96, 0)),
    2: ((-128, 0), (0, 0), (128, 0)),
    3: ((-96, 0), (-59, 0), (96, 0)),
    4: ((-96, 0), (59, 0), (96, 0)),
    5: ((-64, 37), (0, -74), (64, 37)),
    6: ((-51, 30), (0, -59), (51, 30)),
    7: ((-64, 37), (-64, 0), (64, 37)),
    8: ((-64, 37), (64, 0), (64, 37)),
}


def stimulus_columns(configurations: np.ndarray, targets: np.ndarray) -> dict[str, np.ndarray]:
    """The trial table's columns for these configurations and targets (trials, 2)."""
    centres = _centres(configurations)
    columns = {
        "configuration": configurations,
        "target_x": targets[:, 0],
        "target_y": targets[:, 1],
    }
    for category, axis in np.ndindex(3, 2):
        columns[f"centre{category + 1}_{'xy'[axis]}"] = centres[:, category, axis]
    return columns | {"cloud_sd": np.full(len(targets), CATEGORY_SD)}


def draw_targets(spread: str, configurations: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Along the `line` of the centres, within a `disc`, or as the `categories` are: (trials, 2)."""
    count = len(configurations)
    centres = _centres(configurations)
    if spread == "categories":
        return rng.normal(centres[np.arange(count), rng.integers(3, size=count)], CATEGORY_SD)
    if spread == "line":
        x, y = rng.uniform(-1.06, 1.06, count) * centres[:, 2, 0], rng.normal(0, CATEGORY_SD, count)
    else:
        radius, angle = DISC_RADIUS * np.sqrt(rng.random(count)), rng.uniform(0, 2 * np.pi, count)
        x, y = radius * np.cos(angle), radius * np.sin(angle)
    return np.column_stack([x, y]).round().astype(np.int16)


def _centres(configurations: np.ndarray) -> np.ndarray:
    return np.array([CENTRES[number] for number in configurations], dtype=float)
