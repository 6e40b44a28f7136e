"""Where the stimuli were, in pixels from the centre of the screen, before each trial's rotation."""

import numpy as np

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
