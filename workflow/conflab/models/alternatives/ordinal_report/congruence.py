"""Displays that are turned or mirrored copies of each other, which the observer treats alike."""

from itertools import permutations

import numpy as np

ORDERS = np.array(list(permutations(range(3))))
# Lengths that agree to so many decimals are equal.
DIGITS = 9


def congruent(
    stimuli: np.ndarray, choices: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct sets of clouds, the one that each response has, and its target among them.

    A set is the clouds' SD and each centre's x and y, with the chosen centre first. Where a set is
    its own mirror image, targets are moved to one side, so that they lie closer together.
    """
    first = np.full(len(stimuli), -1) if choices is None else choices
    displays, display_of = distinct_rows(np.column_stack([stimuli[:, 1], stimuli[:, 4:], first]))
    # The lengths of the triangle's sides, with its corners in each order: (display, order, side).
    corners = displays[:, 1:7].reshape(-1, 3, 2)[:, ORDERS]
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=2), axis=3).round(DIGITS)
    sides[(displays[:, 7:] >= 0) & (displays[:, 7:] != ORDERS[:, 0])] = np.inf
    numbers: dict[tuple, int] = {}
    sets: list[np.ndarray] = []
    set_of, targets = np.empty(len(displays), int), np.empty((len(stimuli), 2))
    for index, (display, own, lengths) in enumerate(zip(displays, corners, sides, strict=True)):
        shape, these = min(lengths.tolist()), display_of == index
        ways = own[(lengths == shape).all(axis=1)]
        set_of[index] = numbers.setdefault((display[0], *shape), len(sets))
        if set_of[index] == len(sets):
            sets.append(np.append(display[0], _placed(ways[0], ways[0])))
        images = np.array([_placed(way, stimuli[these, 2:4]) for way in ways])
        targets[these] = images[images.sum(axis=2).argmax(axis=0), np.arange(these.sum())]
    return np.array(sets), set_of[display_of], targets


def distinct_rows(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`np.unique` of rows with its inverse. Sorting them as bytes is many times quicker."""
    rows = np.ascontiguousarray(rows)
    as_bytes = rows.view(f"V{rows[0].nbytes}")[:, 0]
    _, firsts, inverse = np.unique(as_bytes, return_index=True, return_inverse=True)
    return rows[firsts], inverse


def _placed(corners: np.ndarray, points: np.ndarray) -> np.ndarray:
    """The points with the triangle's longest side along x, and its third corner above that side.

    The log-odds then change slowly along y, where the grid needs fewer nodes.
    """
    lengths = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1).round(DIGITS)
    end, third, start = np.roll(corners, -lengths.argmax(), axis=0)
    along = (end - start) / lengths.max()
    across = np.array([-along[1], along[0]])
    across *= np.sign(round(across @ (third - start), DIGITS))  # On a line, every y becomes 0.
    return (points - corners.mean(axis=0)) @ np.array([along, across]).T
