"""Monte Carlo likelihoods in vectorised NumPy, as the papers compute them: the baselines.

Each returns every trial's probability. They share nothing with conflab's engines but the size
task's posterior and the layout of a stimulus.
"""

import numpy as np
from numpy.random import Generator
from scipy.special import ndtr

from conflab.models.base import Model, Trials

# For each distinct stimulus, as in both papers' code.
SAMPLES = 10_000


def dud_choices(model: Model, trials: Trials, values: np.ndarray, rng: Generator) -> np.ndarray:
    """Stage 1 of Comay et al.: whether each choice was correct."""
    stimuli, condition = np.unique(model.task.stimuli(trials), axis=0, return_inverse=True)
    accuracy = [np.mean(_size_trials(model, s, *values[:2], rng)[0] == 1) for s in stimuli]
    p = np.take(accuracy, condition)
    return np.maximum(np.where(trials["choice"] == 1, p, 1 - p), 1 / SAMPLES)


def dud_reports(model: Model, trials: Trials, values: np.ndarray, rng: Generator) -> np.ndarray:
    """Choice and continuous confidence under the Difference rule."""
    sigma, alpha, intercept, slope, noise, lapse = values
    stimuli, condition = np.unique(model.task.stimuli(trials), axis=0, return_inverse=True)
    report, p = trials["confidence"], np.empty(len(condition))
    at_end = report % 1 == 0
    for index, stimulus in enumerate(stimuli):
        choices, raw = _size_trials(model, stimulus, sigma, alpha, rng)
        for choice in np.unique(trials["choice"][condition == index]):
            these = (condition == index) & (trials["choice"] == choice)
            ends = at_end[these]
            z = (report[these, None] - intercept - slope * raw[choices == choice]) / noise
            density = np.exp(-(z**2) / 2) / (noise * np.sqrt(2 * np.pi))
            density[ends] = ndtr(z[ends] * (1 - 2 * report[these & at_end, None]))
            p[these] = density.sum(axis=1) / SAMPLES
    return (1 - lapse) * p + lapse * np.where(at_end, 0.05, 0.9) / stimuli[condition, 0]


def dud_ratings(model: Model, trials: Trials, values: np.ndarray, rng: Generator) -> np.ndarray:
    """Choice and a rating from 1 to 4 under the Difference rule."""
    *criteria, sigma, alpha, lapse = values
    stimuli, condition = np.unique(model.task.stimuli(trials), axis=0, return_inverse=True)
    shares = np.array(
        [_shares(*_size_trials(model, s, sigma, alpha, rng), criteria) for s in stimuli]
    )
    p = shares[condition, trials["choice"] - 1, trials["confidence"] - 1]
    return (1 - lapse) * p + lapse / (4 * stimuli[condition, 0])


def cloud_ratings(model: Model, trials: Trials, values: np.ndarray, rng: Generator) -> np.ndarray:
    """Li & Ma's likelihood of the Difference rule. Every trial has its own target."""
    *criteria, sigma, alpha, lapse = values
    p = np.empty(len(trials["choice"]))
    for trial, stimulus in enumerate(model.task.stimuli(trials)):
        centres = stimulus[4:].reshape(3, 2)
        measured = rng.normal(stimulus[2:4], sigma, (SAMPLES, 2))
        closeness = centres @ measured.T - np.sum(centres**2, axis=1, keepdims=True) / 2
        odds = np.exp(closeness / (stimulus[1] ** 2 + sigma**2))
        shares = _shares(*_read_out(odds / odds.sum(axis=0), alpha, rng), criteria)
        p[trial] = shares[trials["choice"][trial] - 1, trials["confidence"][trial] - 1]
    return (1 - lapse) * p + lapse / 12


def dual_decisions(_: Model, trials: Trials, values: np.ndarray, rng: Generator) -> np.ndarray:
    """Both decisions of an observer whose confidence is biased and noisy."""
    noise, bias, variance = values
    strengths = np.column_stack([trials["strength_1"], trials["strength_2"]]) / noise
    pairs, pair = np.unique(strengths, axis=0, return_inverse=True)
    shares = np.empty((len(pairs), 4))
    for index, (first, second) in enumerate(pairs):
        evidence = rng.normal(first, 1, SAMPLES)
        doubt = bias * rng.lognormal(-variance / 2, np.sqrt(variance), SAMPLES)
        right = rng.normal(np.sign(evidence) * second) > -np.abs(evidence) / doubt
        shares[index] = np.bincount(2 * (evidence > 0) + (right == (evidence > 0)), minlength=4)
    return np.maximum(shares[pair, 2 * trials["correct_1"] + trials["correct_2"]], 0.5) / SAMPLES


def ratings(_: Model, trials: Trials, values: np.ndarray, rng: Generator) -> np.ndarray:
    """Six ratings of the log likelihood ratio of two normal distributions of unequal variance."""
    mean, sd, middle, *widths = values
    edges = np.cumsum([0, *widths])
    strength = rng.normal([[0], [mean]], [[1], [sd]], (2, SAMPLES))
    log_ratio = (strength**2 - ((strength - mean) / sd) ** 2) / 2 - np.log(sd)
    rated = np.searchsorted(middle + edges - edges[2], log_ratio)
    counts = np.array([np.bincount(row, minlength=6) for row in rated])
    return np.maximum(counts[1 * (trials["stimulus"] == "B"), trials["rating"] - 1], 0.5) / SAMPLES


def _size_trials(
    model: Model, stimulus: np.ndarray, sigma: float, alpha: float, rng: Generator
) -> tuple[np.ndarray, np.ndarray]:
    noise = rng.standard_normal((SAMPLES, int(stimulus[0])))
    return _read_out(model.task.posteriors(stimulus[None], sigma, noise).T.copy(), alpha, rng)


def _read_out(
    posteriors: np.ndarray, alpha: float, rng: Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The choice, from 1, and its lead in a Dirichlet draw. `posteriors` is (2 or 3, samples)."""
    q = rng.standard_gamma(alpha * posteriors) + 1e-300
    best, total = q.max(axis=0), q.sum(axis=0)
    second = q.min(axis=0) if len(q) == 2 else total - best - q.min(axis=0)
    return 1 + (q[0] < best) * (1 + (q[1] < best)), (best - second) / total


def _shares(choices: np.ndarray, raw: np.ndarray, criteria: list[float]) -> np.ndarray:
    cells = 4 * (choices - 1) + sum(raw > criterion for criterion in criteria)
    return np.bincount(cells, minlength=12).reshape(3, 4) / SAMPLES
