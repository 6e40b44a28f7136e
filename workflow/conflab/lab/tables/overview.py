"""What was run, and what was missing."""

import pandas as pd

from conflab.lab.needs import ANALYSES

# Which columns of the options are empty depends on how many were shown.
NOT_COUNTED = ("experiment", "participant", "simulated", "confidence:rating")
COUNTED_OPTIONS = ("options:alternatives", "options:choice")


def analyses(
    trials: pd.DataFrame, needs: dict[str, str], families: list[dict[str, str]]
) -> pd.DataFrame:
    """It takes `trials` so that it is marked as simulated if they are."""
    rows = [(ANALYSES[name], "not run" if need else "run", need) for name, need in needs.items()]
    rows += [(own["analysis"], own["status"], own["needs"]) for own in families]
    return pd.DataFrame(rows, columns=["analysis", "status", "needs"])


def missing(trials: pd.DataFrame) -> pd.DataFrame:
    rows = [
        (name, len(column), absent.sum(), trials.loc[absent, "participant"].nunique())
        for name, column in trials.items()
        if name not in NOT_COUNTED and (name in COUNTED_OPTIONS or not name.startswith("options:"))
        for absent in [column.isna()]
    ]
    return pd.DataFrame(rows, columns=["column", "trials", "missing", "participants_affected"])
