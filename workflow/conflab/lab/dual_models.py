"""The dual-decision observers, on the trials that have both decisions."""

import numpy as np

from conflab.models.base import Trials
from conflab.models.dual_decision.observers import COLUMNS, build

__all__ = ["build", "prepare"]


def prepare(trials: Trials) -> Trials:
    complete = np.isfinite([trials[column] for column in COLUMNS]).all(axis=0)
    return {
        column: trials[column][complete].astype(int if column.startswith("correct") else float)
        for column in COLUMNS
    }
