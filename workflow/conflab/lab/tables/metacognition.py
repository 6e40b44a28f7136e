"""Metacognition for each participant, its means, and their tests."""

from typing import Any

import numpy as np
import pandas as pd

from conflab.stats.anova import repeated_measures_anova
from conflab.stats.cells import complete_grid, mean_and_sem
from conflab.stats.intervals import within_means
from conflab.stats.metacognition import CALIBRATION_BINS, MOST_RATINGS, metacognition
from conflab.tables import labelled, leading

MEASURES = ("d_prime", "criterion", "meta_d", "m_ratio", "auroc2", "overconfidence", "brier")


def by_participant(
    trials: pd.DataFrame,
    within: list[str],
    between: list[str],
    scale: list[float],
    settings: dict[str, Any],
) -> pd.DataFrame:
    """`scope` is `all` for a participant's trials pooled, and `cell` for one cell of `within`."""
    scopes = {"all": [], "cell": within} if within else {"all": []}
    parts = {scope: metacognition(trials, by, scale, **settings) for scope, by in scopes.items()}
    table = labelled(parts, "scope")
    groups = trials.groupby("participant")[between].first()
    table = table.join(groups, on="participant") if between else table
    return leading(table, "participant", *between, "scope", *within)


def summary(each: pd.DataFrame, within: list[str], between: list[str]) -> pd.DataFrame:
    parts = {
        (scope, measure): within_means(own, within if scope == "cell" else [], between, measure)
        for scope, own in each.groupby("scope")
        for measure in MEASURES
        if measure in each
    }
    table = labelled(parts, "scope", "measure")
    return leading(table, "scope", "measure", *between, *within)


def anova(each: pd.DataFrame, within: list[str], between: list[str]) -> pd.DataFrame:
    cells = each[each["scope"] == ("cell" if within else "all")].dropna(subset=between)
    parts = {
        measure: repeated_measures_anova(
            complete_grid(cells.assign(mean=cells[measure]), within, between=between)
        )
        for measure in MEASURES
        if measure in each
    }
    return labelled(parts, "measure").drop(
        columns=["mauchly_w", "p_mauchly", "ms_error", "dropped"]
    )


def calibration(trials: pd.DataFrame, scale: list[float]) -> pd.DataFrame:
    trials = trials.dropna(subset=["confidence", "correct"])
    level = _steps(trials["confidence"], scale)
    counts = trials.groupby([trials["participant"], level])["correct"].agg(["sum", "size"])
    right, every = (counts[column].unstack(fill_value=0) for column in counts)
    wrong = every - right
    curves = {
        "accuracy": right / every,
        "share_of_correct": right.div(right.sum(axis="columns"), axis="index"),
        "share_of_errors": wrong.div(wrong.sum(axis="columns"), axis="index"),
    }
    parts = {name: leading(mean_and_sem(c), "n").reset_index() for name, c in curves.items()}
    return labelled(parts, "curve")


def scale_use(trials: pd.DataFrame, scale: list[float]) -> pd.DataFrame:
    counts = trials.groupby(["participant", _steps(trials["confidence"], scale)]).size()
    shares = (counts / counts.groupby("participant").transform("sum")).unstack(fill_value=0)
    return leading(mean_and_sem(shares), "n").reset_index()


def _steps(confidence: pd.Series, scale: list[float]) -> pd.Series:
    """A fine scale is cut into tenths, and each rating becomes the middle of its tenth."""
    if confidence.nunique() <= MOST_RATINGS:
        return confidence
    width = (scale[1] - scale[0]) / CALIBRATION_BINS
    tenth = np.minimum((confidence - scale[0]) / width + 1e-9, CALIBRATION_BINS - 1) // 1
    return (scale[0] + (tenth + 0.5) * width).round(12)
