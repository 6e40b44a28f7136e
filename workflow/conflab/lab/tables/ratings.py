"""The dominance tests and the context test."""

from typing import Any

import pandas as pd

from conflab.lab.names import EXPERIMENT
from conflab.stats.context import context_tests
from conflab.stats.dominance import dominance_tests
from conflab.stats.metacognition import CUT_RATING
from conflab.stats.rating_curves import participant_curves
from conflab.stats.ratings import from_choices
from conflab.tables import leading


def dominance(trials: pd.DataFrame, reference: Any, seed: int) -> pd.DataFrame:
    table = dominance_tests(_ratings(trials, reference), seed=seed)
    return leading(table.assign(experiment=EXPERIMENT), "experiment")


def curves(trials: pd.DataFrame, reference: Any) -> pd.DataFrame:
    return participant_curves(_ratings(trials, reference))


def context(trials: pd.DataFrame, reference: Any, seed: int) -> pd.DataFrame:
    """Without a column of strengths, each block is taken to have a B of its own."""
    strength = "context:strength" if "context:strength" in trials else "context:block"
    ratings = _ratings(trials.dropna(subset="context:block"), reference, strength)
    ratings = ratings.dropna(subset="stimulus").assign(block=ratings["context:block"])
    table = context_tests(ratings, seed=seed)
    return table.sort_values("level", kind="stable", ignore_index=True)


def _ratings(trials: pd.DataFrame, reference: Any, strength: str | None = None) -> pd.DataFrame:
    reference = min(trials["stimulus"].dropna()) if reference is None else reference
    trials = trials.assign(confidence=trials.get(CUT_RATING, trials["confidence"]))
    return from_choices(trials, reference, strength)
