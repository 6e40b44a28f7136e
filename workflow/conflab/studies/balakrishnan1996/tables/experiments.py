"""The paper's three experiments, simulated under each observer."""

from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from conflab.seeds import stable_rng
from conflab.studies.balakrishnan1996.design import RULES
from conflab.studies.balakrishnan1996.tables.observers import designs
from conflab.tables import groups


def simulated_trials(rates: pd.DataFrame, simulation: dict[str, Any], seed: int) -> pd.DataFrame:
    """In categorization the strength is the stimulus's own value, in SDs above A's mean."""
    parts = []
    for design, rule in product(designs(rates, simulation), RULES):
        for block, observer in design.observers(rule, simulation).items():
            rng = stable_rng(seed, *design.labels.values(), design.participants[0], rule, block)
            each = np.repeat(np.arange(len(design.stimuli)), design.trial_counts(block))
            stimulus = np.tile(each, len(design.participants))
            strength = design.strengths.sample(stimulus, rng)
            columns = {
                "observer": rule,
                "participant": np.repeat(design.participants, len(each)),
                "block": block,
                "stimulus": np.array(design.stimuli)[stimulus],
                "rating": observer.rate(strength, rng),
                "stimulus_value": strength if design.labels["experiment"] == "3" else np.nan,
            }
            parts.append(pd.DataFrame(design.labels | columns))
    return pd.concat(parts, ignore_index=True)


def rate_table(
    rates: pd.DataFrame, trials: pd.DataFrame, simulation: dict[str, Any], table: str
) -> pd.DataFrame:
    """A printed table of hits and false alarms, what it implies, and each observer's own rates."""
    rates = rates[rates["table"] == table].drop(columns="table")
    cell = ["experiment", "task", "participant", "block", "stimulus"]
    if (rates["participant"] == "all").all():
        trials = trials.assign(participant="all")
    said_b = trials.assign(rate=trials["rating"] > simulation["ratings"] / 2)
    simulated = said_b.pivot_table("rate", cell, "observer")[list(RULES)]
    derived = [
        rows.assign(
            sensitivity=[design.strengths.means[design.stimuli.index(s)] for s in rows["stimulus"]],
            cutoff=rows["block"].map(design.cutoffs),
        )
        for (_, rows), design in zip(
            groups(rates, cell[:3]), designs(rates, simulation), strict=True
        )
    ]
    return pd.concat(derived).join(simulated.add_prefix("simulated_"), on=cell)
