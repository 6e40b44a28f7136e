"""What the fitted models predict, beside the same summaries of the data."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from conflab.fitting.predictions import Fitted, fitted_people, fitted_trials
from conflab.models.alternatives.continuous import BIN_EDGES
from conflab.stats.cells import mean_and_sem
from conflab.tables import labelled

DATA = "data"
CELL = ["participant", "alternatives", "difficulty"]
MEASURES = ["accuracy", "confidence"]
# Bins of confidence are named by their centres, and the two ends of the scale by their values.
BIN_NAMES = np.r_[0, (BIN_EDGES[1:] + BIN_EDGES[:-1]) / 2, 1].round(2)


def predictions(
    trials: pd.DataFrame, fits: pd.DataFrame, models: Mapping[str, Any]
) -> pd.DataFrame:
    """Means and standard errors across participants, each predicted on their own trials.

    `x` is the difficulty, or for the measure `share` the bin of confidence. `alternatives` is a
    number, `duds` for all above two, or `all`. `gain` is confidence less that with two.
    """
    sums = {DATA: _observed(fitted_trials(trials, fits))}
    for name, people in fitted_people(trials, fits, models).items():
        sums[name] = _expected(models[name], people)
    each = _each_participant(labelled(sums, "model"))
    table = mean_and_sem(each.groupby(["model", "measure", "alternatives", "x"])["value"])
    return table.loc[list(sums)].reset_index() if len(table) else table.reset_index()


def _observed(trials: pd.DataFrame) -> pd.DataFrame:
    bins = np.searchsorted(BIN_EDGES, trials["confidence"]) + (trials["confidence"] >= 1)
    columns = trials[[*CELL, "confidence"]].assign(accuracy=trials["correct"])
    return _cell_sums(dict(columns) | {"bins": np.eye(len(BIN_NAMES))[bins]})


def _expected(model: Any, people: list[Fitted]) -> pd.DataFrame:
    each = []
    for _, own, estimates in people:
        conditions = model.table.conditions(model.task.stimuli(own))
        expected = {key: values[conditions] for key, values in model.expected(estimates).items()}
        each.append({key: own[key] for key in CELL} | expected)
    return _cell_sums({key: np.concatenate([own[key] for own in each]) for key in each[0]})


def _cell_sums(trials: dict[str, Any]) -> pd.DataFrame:
    """The measures, the number of `trials` and, if there are `bins`, a column for each."""
    bins = dict(zip(BIN_NAMES, trials["bins"].T, strict=True)) if "bins" in trials else {}
    table = pd.DataFrame({key: trials[key] for key in (*CELL, *MEASURES)} | {"trials": 1} | bins)
    return table.groupby(CELL, as_index=False).sum()


def _each_participant(sums: pd.DataFrame) -> pd.DataFrame:
    """A `value` for each model, participant, `measure`, set of `alternatives` and `x`."""
    count, keys = sums["alternatives"], ["model", "participant", "alternatives"]
    sets = [(sums, count.astype(str)), (sums[count > 2], "duds"), (sums, "all")]
    sums = pd.concat(rows.assign(alternatives=name) for rows, name in sets)
    by_level = sums.rename(columns={"difficulty": "x"}).groupby([*keys, "x"]).sum()
    means = by_level[MEASURES].div(by_level["trials"], axis="index")
    by_set = means["confidence"].unstack("alternatives")
    gains = by_set.sub(by_set.get("2", np.nan), axis="index").drop(
        columns=["2", "all"], errors="ignore"
    )
    means["gain"] = gains.stack().swaplevel()
    pooled = sums.groupby(keys).sum(min_count=1)
    shares = pooled[BIN_NAMES].div(pooled["trials"], axis="index")
    parts = [
        means.melt(var_name="measure", ignore_index=False).reset_index(),
        shares.melt(var_name="x", ignore_index=False).reset_index().assign(measure="share"),
    ]
    return pd.concat(parts).dropna(subset="value").astype({"x": float})
