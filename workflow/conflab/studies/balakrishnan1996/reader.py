"""The two public data sets as tables of bipolar ratings."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflab.stats.ratings import A, bipolar
from conflab.studies.balakrishnan1996.design import DIFFICULTIES, LEVELS, ORIENTATIONS
from conflab.tables import stack
from conflab.trials.delimited import read_delimited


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
    table = read_delimited(path, ["sub", "cond", "resp"])
    return pd.DataFrame(
        {
            "participant": table.labels("sub"),
            "task": "recognition",
            "stimulus": table.codes("cond", {0: A, 1: "B"}),
            "rating": table.codes("resp", range(2 * LEVELS["recognition"])) + 1,
        }
    )


def _categorization(path: Path) -> pd.DataFrame:
    """Adler and Ma (2018). A is their category 1, and B their category 2."""
    columns = ["Subj_idx", "Task", "Stimulus", "Response", "Confidence", "Difficulty"]
    table = read_delimited(path, [*columns, "Orientation"])
    task, levels = table.words("Task", ORIENTATIONS), LEVELS["categorization"]
    chose_b = table.codes("Response", {1: False, 2: True})
    confidence = table.codes("Confidence", range(1, levels + 1))
    return pd.DataFrame(
        {
            "participant": table.labels("Subj_idx"),
            "task": task,
            "stimulus": table.codes("Stimulus", {1: A, 2: "B"}),
            "rating": bipolar(chose_b, confidence, levels),
            "difficulty": table.codes("Difficulty", DIFFICULTIES),
            "stimulus_value": table.numbers("Orientation", -90, 90),
        }
    )
