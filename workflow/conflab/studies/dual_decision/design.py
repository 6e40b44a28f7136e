"""Eight data sets of one task, in which a correct first decision puts the next answer on the right.

The study contrasts their domains. Each data set's domain, size and cohort are in its settings.
Within a cohort, one identifier is one person.
"""

from typing import Any

import pandas as pd

CONTRASTED = ["perception", "knowledge"]
# The fit behind the study's tables, and the poster's observers, which it must include.
VARIANT = "joint"
OBSERVERS = ("ideal", "bias", "noise", "bias_noise")


def by_person(participants: pd.DataFrame, columns: str | list[str], combine: str = "mean") -> Any:
    """Each person once in each domain, however many of its data sets they are in."""
    groups = participants.groupby(["domain", "cohort", "participant"], sort=False)
    return groups[columns].agg(combine)


def split_by_design(people: pd.Series) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A column for each domain: of those measured in only one, and of those measured in both."""
    wide = people.unstack("domain").reindex(columns=CONTRASTED)
    measured = wide.notna().sum(axis="columns")
    return wide[measured == 1], wide[measured == 2]
