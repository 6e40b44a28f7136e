"""When evidence without drift leaves two straight boundaries that close at the same rate.

Lengths are in units of the first half width, and times in units of its square. The half width is
then w = 1 − κt. On the clock c = t / w, the density of an exit from the position r is that between
flat boundaries at ±1, which is a sum of images, times √w exp(κ (w − r²) / 2).
"""

import numpy as np

# The clock's readings are even in its logarithm. The first is before the earliest exit from the
# nearest allowed boundary, and less than 1e-4 of the paths outlast the last.
FIRST_READING, LOG_STEP, READINGS = 1e-5, 0.06, 228
CLOCK = FIRST_READING * np.exp(LOG_STEP * (np.arange(READINGS - 1) + 0.5))
SIDES, IMAGES = np.array([1.0, -1.0]), 4.0 * np.arange(-3, 4)[:, None, None, None]


def exit_table(collapse: np.ndarray, position: np.ndarray) -> np.ndarray:
    """The chance to have left by each reading, for each of a few conditions' κ and r.

    It is laid out as densities.between_boundaries takes it: (2 × conditions, 2, readings, sides).
    Condition i is at row 2i and position 0. The next row and position are one unit of κ and of r
    further along the tangent, so that interpolating gives the exact slopes.
    """
    kappa, r = collapse[:, None, None], position[:, None, None]
    x = 1 - SIDES[:, None] * r + IMAGES
    # Subnormal numbers are slow, so the exponent stops short of them.
    images = np.exp(np.maximum(x * x * (-0.5 / CLOCK), -100))
    width = 1 / (1 + kappa * CLOCK)
    factor = np.sqrt(width / (2 * np.pi * CLOCK)) * np.exp(kappa * (width - r * r) / 2) * LOG_STEP
    weighted = x * images
    mass = weighted.sum(axis=0) * factor
    by_distance = (images.sum(axis=0) - (x * weighted).sum(axis=0) / CLOCK) * factor
    by_position = -SIDES[:, None] * by_distance - kappa * r * mass
    by_collapse = mass * (width * (width - CLOCK) - r * r) / 2
    table = np.zeros((len(collapse), 2, 2, READINGS, 2))
    corners = [[mass, mass + by_position], [mass + by_collapse, mass + by_collapse + by_position]]
    table[:, :, :, 1:] = np.cumsum(corners, axis=-1).transpose(2, 0, 1, 4, 3)
    return table.reshape(-1, 2, READINGS, 2)
