"""The ROC and zROC of ratings of two stimuli."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from conflab.lab.levels import ordered
from conflab.stats.metacognition import BINS, bipolar_counts, rating_counts, rating_levels
from conflab.tables import labelled


def roc(
    trials: pd.DataFrame,
    scale: list[float],
    settings: Mapping[str, Any],
    factor: str | None,
    orders: Mapping[str, list[str]],
) -> pd.DataFrame:
    """Curve 0 is over all trials, and the others are the levels of `factor`, in order."""
    ratings = rating_levels(trials, scale, settings.get("bins", BINS))
    curves: dict[tuple[int, Any], np.ndarray] = {(0, None): np.ones(len(trials), bool)}
    levels = ordered(trials[factor], orders.get(factor, [])) if factor else []
    curves |= {(n, v): (trials[factor] == v).to_numpy() for n, v in enumerate(levels, 1)}
    person, parts = pd.factorize(trials["participant"])[0], {}
    for (number, level), chosen in curves.items():
        curve = _curve(bipolar_counts(rating_counts(trials, ratings.where(chosen), person)))
        curve.insert(0, "level", pd.Series([level] * len(curve), dtype=object))
        parts[number] = curve
    return labelled(parts, "curve")


def _curve(counts: np.ndarray) -> pd.DataFrame:
    """Mean rates over the participants who saw both stimuli, from the strictest criterion on."""
    above = counts[counts.any(axis=-1).all(axis=-1), :, ::-1].cumsum(axis=-1)
    false_alarms, hits = (pd.DataFrame(own[:, :-1] / own[:, -1:]) for own in above.swapaxes(0, 1))
    points = np.arange(1, counts.shape[-1])
    table = pd.DataFrame(
        {"point": points, "choice": 2 * points == counts.shape[-1], "n": len(hits)}
    )
    for name, rates in (("false_alarm", false_alarms), ("hit", hits)):
        mean = rates.mean()
        table[f"{name}_rate"], table[f"{name}_sem"] = mean, rates.sem()
        table[f"z_{name}"] = ndtri(mean.where((mean > 0) & (mean < 1)))
    return table
