"""Where the three categories were, in pixels. The data files give only a configuration's number."""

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
    centres = np.array([CENTRES[number] for number in configurations], dtype=float)
    columns = {
        "configuration": configurations,
        "target_x": targets[:, 0],
        "target_y": targets[:, 1],
    }
    for category, axis in np.ndindex(3, 2):
        columns[f"centre{category + 1}_{'xy'[axis]}"] = centres[:, category, axis]
    return columns | {"cloud_sd": np.full(len(targets), CATEGORY_SD)}
