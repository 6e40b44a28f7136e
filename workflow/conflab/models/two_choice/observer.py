"""What happens on a trial under each formula, step by step. The likelihoods integrate this."""

import numpy as np
from scipy.special import log_ndtr, ndtri_exp

from conflab.models.two_choice import formulas as f


def perceive(
    formula: int, own: np.ndarray, stimulus: np.ndarray, strength: np.ndarray, noise: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each trial's response, and the support for it that is compared with the distances.

    `own` is (quantities, trials), and `noise` is (2, trials) of standard normal draws.
    """
    sensitivity = own[f.SENSITIVITY] * strength
    mean = (stimulus - 0.5) * sensitivity
    evidence = mean + noise[0] * np.where(stimulus, own[f.SPREAD], 1)
    response = evidence > own[f.CRITERION]
    side = np.where(response, 1.0, -1.0)
    mean, evidence, anchor = side * mean, side * evidence, side * own[f.ANCHOR] * own[f.CRITERION]
    if formula == f.DIRECT:
        support = evidence - anchor
    elif formula == f.LOG_ODDS:
        support = (evidence - anchor) * sensitivity
    elif formula == f.SECOND_SAMPLE:
        support = own[f.SAMPLE] * mean + noise[1] - anchor
    elif formula == f.TRUNCATED:
        centre = own[f.SAMPLE] * mean - anchor
        support = centre - ndtri_exp(log_ndtr(noise[1]) + log_ndtr(centre))
    elif formula == f.GAUSSIAN:
        added = own[f.SAMPLE] * mean + np.sqrt(own[f.NOISE] ** 2 + own[f.SAMPLE]) * noise[1]
        support = own[f.EVIDENCE] * evidence + own[f.VISIBILITY] * sensitivity + added - anchor
    else:
        support = (evidence - anchor) / np.exp(own[f.NOISE] * (noise[1] - own[f.NOISE] / 2))
    return response.astype(int), support


def respond(
    formula: int,
    own: np.ndarray,
    stimulus: np.ndarray,
    strength: np.ndarray,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """Each trial's response, and its rating from 1."""
    count = len(stimulus)
    response, support = perceive(formula, own, stimulus, strength, rng.normal(size=(2, count)))
    minus, plus = np.split(own[f.DISTANCE :], 2)
    rating = 1 + (support > np.where(response, plus, minus)).sum(axis=0)
    lapsed = rng.random(count) < own[f.LAPSE]
    response[lapsed] = rng.integers(2, size=lapsed.sum())
    rating[lapsed] = 1 + rng.integers(len(plus) + 1, size=lapsed.sum())
    return response, rating
