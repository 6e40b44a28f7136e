"""The group's weight on the duds with shapes and with clouds, over all experiments."""

from typing import Any

import pandas as pd

from conflab.stats.group.parameters import group_parameters
from conflab.studies.comay2023.design import STIMULI, WEIGHTED
from conflab.tables import matching

COLUMNS = ["model", "parameter", "term", "estimate", "sd", "ci_low", "ci_high", "kind", "n"]


def weight_by_task(
    experiments: dict[str, Any],
    curves: pd.DataFrame | None = None,
    scales: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """Each task has its own mean and SD. Nobody is taken to be in two experiments."""
    if curves is None or scales is None:
        return pd.DataFrame(columns=COLUMNS)
    curves, scales = (matching(own, **WEIGHTED) for own in (curves, scales))
    tasks = {name: STIMULI[own["design"]["task"]] for name, own in experiments.items()}
    curves = curves.assign(
        participant=curves["experiment"] + "/" + curves["participant"],
        task=curves["experiment"].map(tasks),
    )
    people = curves.groupby("participant")[["task"]].first()
    scales = scales.drop_duplicates("parameter")
    table = group_parameters(curves, scales, people, {"task": sorted(STIMULI.values())})
    wanted = table["kind"].isin(["level", "difference"]) & (table["parameter"] == "dud_weight")
    return table.loc[wanted, COLUMNS]
