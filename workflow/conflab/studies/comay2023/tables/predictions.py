"""What the fitted models predict, beside the same summaries of the data."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from conflab.fitting.participants import by_participant
from conflab.models.alternatives.continuous import BIN_EDGES
from conflab.tables import stack

DATA = "data"
KEYS = ["model", "measure", "alternatives", "x"]
# Bins of confidence are named by their centres, and the two ends of the scale by their values.
BIN_NAMES = np.r_[0, (BIN_EDGES[1:] + BIN_EDGES[:-1]) / 2, 1].round(2)


def predictions(
    trials: pd.DataFrame, fits: pd.DataFrame, models: Mapping[str, Any]
) -> pd.DataFrame:
    """Means and standard errors across participants, each predicted on their own trials.

    `x` is the difficulty, or for the measure `share` the bin of confidence. `alternatives` is a
    number, `duds` for all above two, or `all`. `gain` is confidence less that with two.
    """
    own_trials = by_participant(trials)
    fits = fits.dropna(subset="log_likelihood")
    trials = pd.DataFrame(trials[trials["participant"].isin(fits["participant"])])
    bins = np.searchsorted(BIN_EDGES, trials["confidence"]) + (trials["confidence"] >= 1)
    observed = trials[["participant", "alternatives", "difficulty", "confidence"]]
    shares = dict(zip(BIN_NAMES, np.eye(len(BIN_NAMES))[bins].T, strict=True))
    parts = [_summary(observed.assign(accuracy=trials["correct"]), shares).assign(model=DATA)]
    for name, own_fits in fits.groupby("model", sort=False):
        model, columns = models[name], []
        for fit in own_fits.to_dict("records"):
            own = own_trials[fit["participant"]]
            conditions = model.table.conditions(model.task.stimuli(own))
            expected = model.expected(model.values_from(fit))
            design = {key: own[key] for key in ("participant", "alternatives", "difficulty")}
            columns.append(design | {key: values[conditions] for key, values in expected.items()})
        joined = {key: np.concatenate([each[key] for each in columns]) for key in columns[0]}
        shares = dict(zip(BIN_NAMES, joined.pop("bins").T, strict=True)) if "bins" in joined else {}
        parts.append(_summary(pd.DataFrame(joined), shares).assign(model=name))
    return stack(parts)[[*KEYS, "mean", "sem", "n"]]


def _summary(trials: pd.DataFrame, shares: Mapping[float, np.ndarray]) -> pd.DataFrame:
    number = trials["alternatives"].astype(str)
    groupings = [number, number.where(number == "2", "duds"), pd.Series("all", number.index)]
    each = []
    for index, grouping in enumerate(groupings):
        keys = [trials["participant"], grouping.rename("alternatives")]
        means = trials.groupby([*keys, trials["difficulty"].rename("x")])[
            ["accuracy", "confidence"]
        ]
        parts = [means.mean().rename_axis(columns="measure").stack()]
        if shares:
            table = pd.DataFrame(shares, trials.index).rename_axis(columns="x")
            share = table.groupby(keys).mean().stack().to_frame("share")
            parts.append(share.rename_axis(columns="measure").stack())
        values = pd.concat(parts).rename("value").reset_index()
        each.append(values[values["alternatives"] != "2"] if index else values)
    table = pd.concat(each)
    confidence = table[table["measure"] == "confidence"]
    without = confidence.loc[confidence["alternatives"] == "2", ["participant", "x", "value"]]
    both = confidence[~confidence["alternatives"].isin(["2", "all"])]
    both = both.merge(without, on=["participant", "x"], suffixes=("", "_without"))
    gain = both.assign(measure="gain", value=both["value"] - both["value_without"])
    groups = pd.concat([table, gain]).groupby(KEYS[1:])["value"]
    return groups.agg(mean="mean", sem="sem", n="count").reset_index()
