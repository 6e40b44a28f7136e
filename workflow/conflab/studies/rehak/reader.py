"""The file of Herregods et al. as a trial table. Columns that describe a person are not read."""

from pathlib import Path
from typing import Any

import pandas as pd

from conflab.tables import stack
from conflab.trials.delimited import read_delimited

COLUMNS = (
    *("sub", "block", "withinblocktrial", "manipulation", "coherence"),
    *("cor", "cj", "rt", "rtconf"),
)
# The instruction for the decision, then the one for confidence.
MANIPULATIONS = ("AccAcc", "AccFast", "FastAcc", "FastFast")
# A longer time was most likely saved in milliseconds.
LONGEST_SECONDS = 100


def read_trials(files: list[Path], settings: dict[str, Any]) -> pd.DataFrame:
    return stack(_read_file(file, *settings["confidence_scale"]) for file in files)


def _read_file(path: Path, lowest: int, highest: int) -> pd.DataFrame:
    table = read_delimited(path, COLUMNS)
    manipulation = table.labels("manipulation").str.casefold()
    known = manipulation.isin([name.casefold() for name in MANIPULATIONS])
    table.require(known, "manipulation", f"is unknown. Use one of {', '.join(MANIPULATIONS)}")
    coherence = table.numbers("coherence", 0, 1)
    trials = pd.DataFrame(
        {
            "participant": table.labels("sub"),
            "block": table.numbers("block", low=0).astype(int),
            "trial": table.numbers("withinblocktrial", low=0).astype(int),
            "time_pressure": manipulation.str.startswith("fast").astype(int),
            "confidence_pressure": manipulation.str.endswith("fast").astype(int),
            "coherence": coherence,
            "difficulty": 1 - coherence,
            "correct": table.codes("cor", {0: 0, 1: 1}),
            "confidence": table.codes("cj", {k: k for k in range(lowest, highest + 1)}),
            "decision_rt": table.numbers("rt", 0, LONGEST_SECONDS),
            "confidence_rt": table.numbers("rtconf", 0, LONGEST_SECONDS),
        }
    )
    repeated = trials.duplicated(["participant", "block", "trial"])
    table.require(~repeated, "withinblocktrial", "occurs twice in this block. Delete one row")
    return trials
