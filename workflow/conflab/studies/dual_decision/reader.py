"""A lab's own files as a trial table."""

from pathlib import Path
from typing import Any

import pandas as pd

from conflab.trials.dual_decisions import RESPONSES, read_dual_decisions


def read_trials(files: list[Path], settings: dict[str, Any]) -> pd.DataFrame:
    return read_dual_decisions(files, settings["columns"], settings.get("responses", RESPONSES))
