"""The papers' Monte Carlo likelihoods in vectorised NumPy, as baselines.

They share nothing with conflab's engine but the task's posterior.
"""

import time
from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from scipy.special import ndtr

from conflab.models.alternatives.task import Task
from conflab.models.base import Model, Trials
from timing import seconds_per_call

SAMPLES = 10_000


def _readout(posteriors: np.ndarray, alpha: float, rng: Generator) -> np.ndarray:
    gammas = rng.standard_gamma(alpha * posteriors) + 1e-300
    return gammas / gammas.sum(axis=-1, keepdims=True)


def _choice_and_difference(q: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    ranked = np.sort(q, axis=-1)
    return q.argmax(axis=-1), ranked[..., -1] - ranked[..., -2]


def _size_trials(
    task: Task, stimulus: np.ndarray, sigma: float, alpha: float, rng: Generator
) -> tuple[np.ndarray, np.ndarray]:
    noise = rng.standard_normal((SAMPLES, int(stimulus[0])))
    return _choice_and_difference(
        _readout(task.posteriors(stimulus[None], sigma, noise), alpha, rng)
    )


def two_stage_choices(task: Task, trials: Trials, values: np.ndarray, rng: Generator) -> float:
    """Stage 1 of Comay et al.: 10,000 trials in each condition."""
    stimuli, condition_of = np.unique(task.stimuli(trials), axis=0, return_inverse=True)
    accuracy = [np.mean(_size_trials(task, s, *values[:2], rng)[0] == 0) for s in stimuli]
    p = np.take(accuracy, condition_of)
    return np.log(np.maximum(np.where(trials["choice"] == 1, p, 1 - p), 1e-4)).sum()


def continuous(task: Task, trials: Trials, values: np.ndarray, rng: Generator) -> float:
    """The trial-level likelihood of the Difference rule, from 10,000 trials in each condition."""
    sigma, alpha, intercept, slope, noise, lapse = values
    stimuli, condition_of = np.unique(task.stimuli(trials), axis=0, return_inverse=True)
    total = 0.0
    for index, stimulus in enumerate(stimuli):
        choices, raw = _size_trials(task, stimulus, sigma, alpha, rng)
        choice, report = (
            trials[name][condition_of == index, None] for name in ("choice", "confidence")
        )
        z = (report - intercept - slope * raw) / noise
        density, at_end = (
            np.exp(-(z**2) / 2) / (noise * np.sqrt(2 * np.pi)),
            (report % 1 == 0)[:, 0],
        )
        density[at_end] = ndtr(z[at_end] * (1 - 2 * report[at_end]))
        p = np.mean(density * (np.minimum(choices + 1, 3) == choice), axis=1)
        total += np.log((1 - lapse) * p + lapse * np.where(at_end, 0.05, 0.9) / stimulus[0]).sum()
    return total


def ordinal(task: Task, trials: Trials, values: np.ndarray, rng: Generator) -> float:
    """Li & Ma's likelihood of the Difference rule, from 10,000 samples of each trial."""
    *criteria, sigma, alpha, lapse = values
    total = 0.0
    for stimulus, choice, rating in zip(
        task.stimuli(trials), trials["choice"], trials["confidence"], strict=True
    ):
        centres, measured = (
            stimulus[4:].reshape(3, 2),
            rng.normal(stimulus[2:4], sigma, (SAMPLES, 2)),
        )
        odds = np.exp(
            (measured @ centres.T - np.sum(centres**2, axis=1) / 2) / (stimulus[1] ** 2 + sigma**2)
        )
        choices, raw = _choice_and_difference(
            _readout(odds / odds.sum(axis=1, keepdims=True), alpha, rng)
        )
        share = np.mean((choices + 1 == choice) & (np.searchsorted(criteria, raw) + 1 == rating))
        total += np.log((1 - lapse) * share + lapse / 12)
    return total


def against(
    baseline: Callable[..., float], model: Model, trials: Trials, values: np.ndarray
) -> str:
    """One likelihood's time beside the simulation's, and how much the simulation scatters."""
    likelihood, rng, started = (
        model.log_likelihood(trials),
        np.random.default_rng(),
        time.process_time(),
    )
    simulated = [baseline(model.task, trials, values, rng) for _ in range(5)]
    theirs = (time.process_time() - started) / len(simulated)
    ours = seconds_per_call(lambda: likelihood(values))
    return (
        f"{1e6 * ours:.0f} µs against {1e3 * theirs:.0f} ms: {theirs / ours:,.0f} times as fast. "
        f"Ours {likelihood(values):.2f}; simulated {np.mean(simulated):.2f}, "
        f"SD {np.std(simulated, ddof=1):.2f}"
    )
