"""Degrees of freedom for comparing groups that differ in size and spread."""

import numpy as np


def welch_df(variances: np.ndarray, weights: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Of a weighted sum of groups' means: Welch and Satterthwaite's, but at most `cautious_df`.

    Groups are on the last axis. `variances` are among each group's participants.
    """
    squares = np.square(weights)
    return np.minimum(
        satterthwaite(squares * variances / sizes, sizes), cautious_df(squares, sizes)
    )


def cautious_df(squared_weights: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The df that Welch's test would have if each group's SD were inverse to its size.

    When a small group of skewed values happens to miss its long tail, its mean is off and its
    variance is low. Welch's df then rise towards the large group's, just when they should not.
    This limit depends on the design alone, and does not bind if the groups are equal in size.
    """
    return satterthwaite(squared_weights / np.asarray(sizes, float) ** 3, sizes)


def satterthwaite(errors: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The df of a sum of groups' squared standard errors."""
    return errors.sum(axis=-1) ** 2 / np.sum(errors**2 / (sizes - 1), axis=-1)
