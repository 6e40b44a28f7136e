"""The file of Herregods et al. as a trial table. Columns that describe a person are not read."""

from pathlib import Path
from typing import Any

import pandas as pd

from conflab.studies.rehak.design import MANIPULATIONS
from conflab.tables import stack
from conflab.trials.delimited import read_delimited

COLUMNS = (
    *("sub", "block", "withinblocktrial", "manipulation", "coherence"),
    *("cor", "cj", "rt", "rtconf"),
)
# A longer time was most likely saved in milliseconds.
LONGEST_SECONDS = 100


def read_trials(files: list[Path], settings: dict[str, Any]) -> pd.DataFrame:
    return stack(_read_file(file, *settings["confidence_scale"]) for file in files)


def _read_file(path: Path, lowest: int, highest: int) -> pd.DataFrame:
    table = read_delimited(path, COLUMNS)
    manipulation = table.words("manipulation", MANIPULATIONS)
    coherence = table.numbers("coherence", 0, 1)
    trials = pd.DataFrame(
        {
            "participant": table.labels("sub"),
            "block": table.whole_numbers("block"),
            "trial": table.whole_numbers("withinblocktrial"),
            "time_pressure": manipulation.str.startswith("Fast").astype(int),
            "confidence_pressure": manipulation.str.endswith("Fast").astype(int),
            "coherence": coherence,
            "difficulty": 1 - coherence,
            "correct": table.codes("cor", (0, 1)),
            "confidence": table.codes("cj", range(lowest, highest + 1)),
            "decision_rt": table.numbers("rt", 0, LONGEST_SECONDS),
            "confidence_rt": table.numbers("rtconf", 0, LONGEST_SECONDS),
        }
    )
    table.require_unique(trials[["participant", "block", "trial"]], "withinblocktrial")
    return trials
