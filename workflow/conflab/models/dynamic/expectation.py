"""A fit's expected count of each choice, rating and range of times, beside the observed one."""

import numpy as np

from conflab.models.adequacy import Expected
from conflab.models.base import Trials
from conflab.models.dynamic.grid import FINENESS, knee_of
from conflab.models.dynamic.likelihood import Likelihood
from conflab.models.dynamic.model import DynamicModel
from conflab.models.dynamic.process import quadrature

# A participant's times are cut at these quantiles.
CUTS = (0.1, 0.3, 0.5, 0.7, 0.9)
# The density is integrated in pieces of so many nodes. Pieces also end where it turns sharply,
# which is at these times after either end of the delay, in knees of the grid.
NODES, AFTER_DELAY = 5, (0, 0.02, 0.15)
# Pieces double in length so many times after the last cut.
DOUBLINGS = 9
# Where trials have second stages of their own, so many quantiles of these stand for them all.
STAGES = 5


def expectation(model: DynamicModel, values: np.ndarray, trials: Trials) -> Expected:
    """Counts are shaped (stratum and stimulus, outcome, rating, range of times)."""
    design, layout, rt = model.design, model.layout, trials["decision_rt"]
    _, examples, row = np.unique(design.kind(trials, 0), return_index=True, return_inverse=True)
    cuts, knee = np.unique(np.quantile(rt, CUTS)), knee_of(rt)
    observed = np.zeros((len(examples), 2, design.ratings, len(cuts) + 1), int)
    answers = trials["correct"].astype(int), trials["confidence"].astype(int) - 1
    np.add.at(observed, (row, *answers, cuts.searchsorted(rt)), 1)

    expected, slopes = np.zeros(observed.shape), np.zeros((*observed.shape, len(values)))
    delays = layout.quantities(values)[design.kind(trials, 0)[examples]]
    for index, example in enumerate(examples):
        delay = delays[index, layout.delay] + np.array([0, delays[index, layout.width]])
        times, weights = _nodes(cuts, delay, knee)
        shape = STAGES if layout.timed else 1, 2, design.ratings, len(times)
        stage, correct, rating, node = np.indices(shape).reshape(4, -1)
        possible = {name: np.full(len(node), own[example]) for name, own in trials.items()}
        possible |= {"correct": correct, "confidence": rating + 1, "decision_rt": times[node]}
        if layout.timed:
            own = trials["confidence_rt"][row == index]
            possible["confidence_rt"] = np.quantile(own, (stage + 0.5) / STAGES)
        density, by_values = Likelihood(layout, possible, FINENESS[1], knee).densities(values)
        binning = (cuts.searchsorted(times) == np.arange(len(cuts) + 1)[:, None]) * weights
        chances = density.reshape(shape).sum(axis=0) @ binning.T
        scale = observed[index].sum() / chances.sum()
        expected[index] = scale * chances
        slopes[index] = scale * binning @ by_values.reshape(*shape, -1).sum(axis=0)
    return Expected(observed, expected, slopes)


def _nodes(cuts: np.ndarray, delay: np.ndarray, knee: float) -> tuple[np.ndarray, np.ndarray]:
    """Times and weights for integrating a density, with no piece that crosses a cut."""
    turns = np.add.outer(delay, knee * np.array(AFTER_DELAY)).ravel()
    tail = cuts[-1] + knee * 2.0 ** np.arange(DOUBLINGS)
    ends, (places, weights) = np.unique([0, *cuts, *turns, *tail]), quadrature(NODES)
    lengths = np.diff(ends)[:, None]
    return (ends[:-1, None] + lengths * places).ravel(), (lengths * weights).ravel()
