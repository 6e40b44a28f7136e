"""Criteria for a rating, fitted as the middle one and the widths of the inner ratings.

They then stay in order, and a rating that nobody uses leaves the others alone.
"""

import numpy as np


def criteria_matrix(ratings: int) -> np.ndarray:
    """From the middle criterion and the widths to the criteria."""
    steps = np.tri(ratings - 1, ratings - 2, -1)
    return np.column_stack([np.ones(ratings - 1), steps - steps[(ratings - 1) // 2]])


def middle_and_widths(criteria: np.ndarray) -> np.ndarray:
    return np.append(criteria[len(criteria) // 2], np.diff(criteria))
