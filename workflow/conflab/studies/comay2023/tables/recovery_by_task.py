"""How often each rule is recovered with shapes and with clouds, over all experiments."""

from typing import Any

import pandas as pd

from conflab.fitting.recovery import model_recovery
from conflab.studies.comay2023.design import STIMULI
from conflab.tables import stack

SHARES = ["generating_model", "model", "n", "share", "ci_low", "ci_high", "mean_aic_difference"]


def recovery_by_task(
    experiments: dict[str, Any], refits: pd.DataFrame | None = None
) -> pd.DataFrame:
    """A confusion matrix for each kind of stimulus, from the trial-level fits."""
    parts = []
    if refits is not None:
        refits = refits[refits["variant"] == "trial_level"]
        tasks = {name: STIMULI[own["design"]["task"]] for name, own in experiments.items()}
        for task, own in refits.groupby(refits["experiment"].map(tasks), sort=False):
            people = own["experiment"] + "/" + own["participant"]
            shares = model_recovery(own.assign(participant=people))
            parts.append(shares.assign(task=task, pooled=", ".join(own["experiment"].unique())))
    return (stack(parts) if parts else pd.DataFrame()).reindex(columns=["task", "pooled", *SHARES])
