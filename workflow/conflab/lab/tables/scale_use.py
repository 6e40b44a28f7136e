"""How often each level of confidence was given, and how often it was right."""

import numpy as np
import pandas as pd

from conflab.stats.cells import mean_and_sem
from conflab.stats.metacognition import CALIBRATION_BINS, MOST_RATINGS
from conflab.tables import labelled, leading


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
