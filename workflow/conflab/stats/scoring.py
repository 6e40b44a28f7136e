"""Maximise many small likelihoods at once, by Fisher scoring with step halving.

All problems move together in a dozen array operations, where a general optimiser would take
milliseconds for each.
"""

from collections.abc import Callable

import numpy as np

ITERATIONS, HALVINGS = 200, 30
# Twice the gain in log-likelihood that another step promises.
TOLERANCE = 1e-10
BATCH = 2000  # tables of counts, which bounds the memory


def ascend(
    values: np.ndarray,
    data: tuple[np.ndarray, ...],
    log_likelihood: Callable[..., np.ndarray],
    scoring_step: Callable[..., tuple[np.ndarray, np.ndarray]],
    limit: float,
    tolerance: float = TOLERANCE,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The best `values` (problems, parameters), their log-likelihoods, and which converged.

    Both functions take some problems' values and their rows of `data`. `scoring_step` gives the
    step and its product with the gradient. A problem fails if its first parameter passes ±`limit`.
    """
    values = values.copy()
    height, converged = log_likelihood(values, *data), np.zeros(len(values), bool)
    active = np.arange(len(values))
    for _ in range(ITERATIONS):
        step, promise = scoring_step(values[active], *(part[active] for part in data))
        converged[active] = promise < tolerance
        going = (promise >= tolerance) & (np.abs(values[active, 0]) < limit)
        active, step = active[going], step[going]
        waiting = active
        for _ in range(HALVINGS):
            if not len(waiting):
                break
            tried = values[waiting] + step
            reached = log_likelihood(tried, *(part[waiting] for part in data))
            better = reached > height[waiting]
            values[waiting[better]], height[waiting[better]] = tried[better], reached[better]
            waiting, step = waiting[~better], step[~better] / 2
        # No step along an ascent direction helps only where rounding hides the last of the gain.
        converged[waiting] = promise[going][np.isin(active, waiting)] < 1e-5
        if not len(active := np.setdiff1d(active, waiting)):
            break
    return values, height, converged & (np.abs(values[:, 0]) < limit)


def multinomial_scores(
    counts: np.ndarray, shares: np.ndarray, slopes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The gradient and information of tables of multinomials, whose categories are the last axis.

    `slopes` are those of the `shares`, with one more axis for the parameters.
    """
    tables, parameters = len(counts), slopes.shape[-1]
    shares = np.maximum(shares, 1e-300)
    scores = (slopes / shares[..., None]).reshape(tables, -1, parameters)
    # Expected counts alone understate the curvature where a rating that was given is unlikely.
    weights = (counts + counts.sum(axis=-1, keepdims=True) * shares).reshape(tables, -1, 1) / 2
    gradient = np.sum(counts.reshape(tables, -1, 1) * scores, axis=1)
    return gradient, scores.mT @ (weights * scores) + 1e-9 * np.eye(parameters)


def bounded_step(gradient: np.ndarray, information: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Newton's step, shortened so that no parameter moves by more than 1, and its promised gain."""
    step = np.linalg.solve(information, gradient[..., None])[..., 0]
    longest = np.abs(step).max(axis=1, keepdims=True)
    return step / np.maximum(longest, 1), np.sum(step * gradient, axis=1)
