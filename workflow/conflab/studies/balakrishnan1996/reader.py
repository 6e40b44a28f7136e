"""The two public data sets as tables of bipolar ratings."""

import gzip
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.stats.ratings import A, bipolar
from conflab.tables import stack
from conflab.trials.delimited import read_delimited

# Levels of confidence on each side of the scale.
LEVELS = {"recognition": 3, "categorization": 4}


def read_trials(files: list[Path], settings: dict[str, Any]) -> pd.DataFrame:
    layout = settings["layout"]
    trials = stack(map(_recognition if layout == "recognition" else _categorization, files))
    rating, levels = trials["rating"], LEVELS[layout]
    return trials.assign(
        correct=((rating > levels) == (trials["stimulus"] != A)).astype(int),
        confidence=np.maximum(rating - levels, levels + 1 - rating),
    )


def _recognition(path: Path) -> pd.DataFrame:
    """Pratte, Rouder and Morey (2010). A is a new word, and B a studied one."""
    table = read_delimited(path, ["sub", "cond", "resp"], _unpacked(path))
    ratings: dict[float, int] = {code: code + 1 for code in range(2 * LEVELS["recognition"])}
    return pd.DataFrame(
        {
            "participant": table.labels("sub"),
            "task": "recognition",
            "stimulus": table.codes("cond", {0: A, 1: "B"}),
            "rating": table.codes("resp", ratings),
        }
    )


def _categorization(path: Path) -> pd.DataFrame:
    """Adler and Ma (2018). A is their category 1, and B their category 2."""
    columns = ["Subj_idx", "Task", "Stimulus", "Response", "Confidence", "Difficulty"]
    table = read_delimited(path, [*columns, "Orientation"])
    task, levels = table.labels("Task").str.upper(), LEVELS["categorization"]
    table.require(task.isin(["A", "B"]), "Task", "is no known task. Use A or B")
    chose_b = table.codes("Response", {1: False, 2: True})
    confidence = table.codes("Confidence", {level: level for level in range(1, levels + 1)})
    return pd.DataFrame(
        {
            "participant": table.labels("Subj_idx"),
            "task": task,
            "stimulus": table.codes("Stimulus", {1: A, 2: "B"}),
            "rating": bipolar(chose_b, confidence, levels),
            "difficulty": table.codes("Difficulty", {level: level for level in range(1, 7)}),
            "stimulus_value": table.numbers("Orientation", -90, 90),
        }
    )


def _unpacked(path: Path) -> str | None:
    if path.suffix != ".gz":
        return None
    try:
        return gzip.decompress(path.read_bytes()).decode("utf-8-sig", errors="replace")
    except (OSError, EOFError, zlib.error):
        raise InputError(
            f"{path} is not a whole gzip file. Copy it again or, if it is plain text, rename it."
        ) from None
