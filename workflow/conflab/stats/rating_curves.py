"""The curves behind the dominance and context tests, for each participant and on average."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from conflab.stats.ratings import ab_counts, scale_length
from conflab.tables import groups


def ab_curves(a: np.ndarray, b: np.ndarray) -> dict[str, np.ndarray]:
    """Curves over k = 0 to K from counts or probabilities of the K ratings; NaN where undefined.

    `certainty` is P(B | k), `hazard` is U(k) = (1 − H_B) / (1 − H_A), `convexity` is
    V(k) = H_B / H_A, and `cumulative_a` and `cumulative_b` are H_A and H_B.
    """
    both = np.insert(np.stack([a, b]), 0, 0, axis=-1)
    total = both.sum(axis=-1, keepdims=True)
    below = _ratio(both.cumsum(axis=-1), total)
    # Summed from the top, so that an empty tail is exactly 0.
    above = _ratio(np.roll(both, -1, axis=-1)[..., ::-1].cumsum(axis=-1)[..., ::-1], total)
    return {
        "certainty": _ratio(both[1], both[0] + both[1]),
        "hazard": _ratio(above[1], above[0]),
        "convexity": _ratio(below[1], below[0]),
        "cumulative_a": below[0],
        "cumulative_b": below[1],
    }


def participant_curves(trials: pd.DataFrame, by: Sequence[str] = ()) -> pd.DataFrame:
    """A row for each participant, `curve` and `rating`, within each group of `by`.

    All groups share one scale. `value` is empty where an unused rating leaves the curve undefined.
    """
    parts, length = [], scale_length(trials)
    for labels, group in groups(trials, by):
        participants, counts = ab_counts(group, length)
        curves = ab_curves(counts[:, 0], counts[:, 1])
        ratings = np.arange(length + 1)
        index = pd.MultiIndex.from_product(
            [curves, participants, ratings], names=["curve", "participant", "rating"]
        )
        part = pd.DataFrame(labels | {"value": np.ravel(list(curves.values()))}, index)
        part = part.reset_index()
        # U runs from 0 to K − 1, and the others from 1 to K.
        parts.append(part[part["rating"] != np.where(part["curve"] == "hazard", length, 0)])
    return pd.concat(parts, ignore_index=True)[[*by, "participant", "curve", "rating", "value"]]


def group_curves(curves: pd.DataFrame, by: Sequence[str] = ()) -> pd.DataFrame:
    """The `mean` and `sem` of participants' curves. `n` of them are defined at that rating.

    Counts are never pooled, since that can break an ordering which everybody obeys. So can
    leaving a participant out at some ratings: each keeps the nearest defined value instead.
    """
    each = [curves[column] for column in (*by, "participant", "curve")]
    filled = curves["value"].groupby(each, dropna=False).ffill().groupby(each, dropna=False).bfill()
    points = curves.assign(filled=filled).groupby(
        [*by, "curve", "rating"], sort=False, dropna=False
    )
    means = points.agg(mean=("filled", "mean"), sem=("filled", "sem"), n=("value", "count"))
    return means[means["n"] > 0].reset_index()


def _ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    return top / np.where(bottom > 0, bottom, np.nan)
