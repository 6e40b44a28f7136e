"""Choice and confidence as one rating, from surely A to surely B."""

from typing import Any

import pandas as pd

from conflab.engine.settings import Settings
from conflab.lab.analysis import Lab
from conflab.lab.levels import levels_named
from conflab.stats.metacognition import CUT_RATING
from conflab.stats.ratings import from_choices


def reference_of(lab: Lab) -> Settings:
    """The setting `reference`: the stimulus that the study file calls A, if it names one."""
    named = lab.study.get("context", {}).get("reference")
    return {"reference": named and levels_named(lab.trials["stimulus"], "stimulus", [named])[0]}


def bipolar_ratings(
    trials: pd.DataFrame, reference: Any, strength: str | None = None
) -> pd.DataFrame:
    reference = min(trials["stimulus"].dropna()) if reference is None else reference
    trials = trials.assign(confidence=trials.get(CUT_RATING, trials["confidence"]))
    return from_choices(trials, reference, strength)
