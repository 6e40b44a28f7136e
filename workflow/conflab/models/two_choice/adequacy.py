"""A fit's expected count of each response and rating, beside the observed one."""

from dataclasses import dataclass

import numpy as np

from conflab.models.adequacy import Expected
from conflab.models.base import Trials
from conflab.models.two_choice.model import TwoChoiceModel

STRENGTH_BINS = 4


@dataclass(frozen=True)
class Expectation(Expected):
    """A row for each stratum, bin of strength (from 0, weakest first) and stimulus."""

    stratum: np.ndarray
    strength_bin: np.ndarray
    stimulus: np.ndarray


def expectation(model: TwoChoiceModel, values: np.ndarray, trials: Trials) -> Expectation:
    counts = model.design.count(trials)
    chances, slopes = model.predict(values, counts)
    shown = counts.table.sum(axis=(1, 2), keepdims=True)
    cuts = np.quantile(model.design.strength(trials), np.arange(1, STRENGTH_BINS) / STRENGTH_BINS)
    keys = np.column_stack([counts.stratum, cuts.searchsorted(counts.strength), counts.stimulus])
    kinds, row = np.unique(keys, axis=0, return_inverse=True)
    order = row.argsort(kind="stable")
    firsts = row[order].searchsorted(np.arange(len(kinds)))
    parts = counts.table, shown * chances, shown[..., None] * slopes
    return Expectation(*(np.add.reduceat(part[order], firsts) for part in parts), *kinds.T)
