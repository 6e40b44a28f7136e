"""Mean confidence and choices by target position, in the data and under each fitted model."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from conflab.fitting.predictions import fitted_people
from conflab.stats.cells import mean_and_sem
from conflab.studies.lima2020.design import DISC_RADIUS
from conflab.tables import stack

MEASURES = ["confidence", "choice1", "choice2", "choice3"]
# In pixels. Along a line trials are binned; in the plane they are weighted by a Gaussian kernel.
BIN_WIDTH, MAP_STEP, MAP_KERNEL = 20, 10, 12
# A bin is shown if at least this share of the participants have trials in it.
COVERAGE = 0.75


def predictions(
    trials: pd.DataFrame, fits: pd.DataFrame, models: Mapping[str, Any]
) -> pd.DataFrame:
    """Means and standard errors across participants. Models are summarised on the same trials."""
    own_trials = {}
    responses: dict[str, dict[str, np.ndarray]] = {"data": {}}
    for model, people in fitted_people(trials, fits, models).items():
        for name, own, estimates in people:
            joint = models[model].probabilities(estimates, own)
            rating = joint.sum(axis=1) @ np.arange(1, joint.shape[2] + 1)
            responses.setdefault(model, {})[name] = np.column_stack([rating, joint.sum(axis=2)])
            chosen = np.eye(3)[own["choice"] - 1]
            own_trials[name] = own
            responses["data"][name] = np.column_stack([own["confidence"], chosen])
    parts = []
    for configuration, rows in trials.groupby("configuration"):
        places = _places(rows)
        weights = {name: _weights(places, own, configuration) for name, own in own_trials.items()}
        covered = np.mean([np.isfinite(w[:, 0]) for w in weights.values()], axis=0) >= COVERAGE
        for source, values in responses.items():
            each = pd.DataFrame(
                [(weights[name] @ values[name])[covered].ravel() for name in values]
            )
            x, y = np.repeat(places[covered], len(MEASURES), axis=0).T
            labels = {"model": source, "configuration": configuration, "x": x, "y": y}
            labels["measure"] = np.resize(MEASURES, len(x))
            parts.append(pd.DataFrame(labels).join(mean_and_sem(each)))
    return stack(parts)


def _places(trials: pd.DataFrame) -> np.ndarray:
    """The (x, y) at which means are taken. With the centres on a line, y is NaN: any will do."""
    if (trials[["centre1_y", "centre2_y", "centre3_y"]] == 0).all(axis=None):
        x = BIN_WIDTH * np.unique(np.round(trials["target_x"] / BIN_WIDTH))
        return np.column_stack([x, np.full(len(x), np.nan)])
    half = DISC_RADIUS // MAP_STEP
    grid = MAP_STEP * (np.indices((int(2 * half + 1),) * 2).reshape(2, -1).T - half)
    return grid[np.hypot(*grid.T) <= DISC_RADIUS]


def _weights(
    places: np.ndarray, trials: Mapping[str, np.ndarray], configuration: int
) -> np.ndarray:
    """(places, trials), summing to one in each row, or NaN where a place has no trial."""
    x, y = places[:, :1], places[:, 1:]
    if np.isnan(y).all():
        near = x == BIN_WIDTH * np.round(trials["target_x"] / BIN_WIDTH)
    else:
        squared = (x - trials["target_x"]) ** 2 + (y - trials["target_y"]) ** 2
        near = np.exp(-squared / (2 * MAP_KERNEL**2))
    weights = near * (trials["configuration"] == configuration)
    total = weights.sum(axis=1, keepdims=True)
    return weights / np.where(total > 0, total, np.nan)
