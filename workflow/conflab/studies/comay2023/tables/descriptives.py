"""Descriptions of the samples and the design."""

from pathlib import Path
from typing import Any

import pandas as pd

from conflab.studies.comay2023.reader import DUD, participants
from conflab.tables import stack
from conflab.trials.delimited import read_delimited

# The paper's "highest levels of difficulty": area ratios 0.9, 0.93 and 0.95.
HARD_FROM = 0.9


def sample(files: list[Path], trials: pd.DataFrame) -> pd.DataFrame:
    """Group figures for those who were analysed. No one's age or gender leaves this function."""
    people = stack(map(_people, files)).drop_duplicates("participant")
    people = people[people["participant"].isin(trials["participant"])]
    by_person = trials.groupby("participant")["correct"]
    easiest = trials[trials["difficulty"] == trials["difficulty"].min()]
    most = easiest[easiest["alternatives"] == easiest["alternatives"].max()]
    values = {
        "analysed": len(people),
        "mobile": 100 * people["mobile"].mean(),
        "computer": 100 * (1 - people["mobile"].mean()),
        "trials": len(trials),
        "trials_per_participant": by_person.size().max(),
        "dud_chosen": (trials["choice"] == DUD).sum(),
        "median_accuracy": 100 * by_person.mean().median(),
        "easiest_accuracy_with_most_alternatives": 100 * most["correct"].mean(),
    }
    if len(people) > 2:  # With fewer, a mean and SD would give away individual ages.
        values |= {
            "female": 100 * people["female"].mean(),
            "age_mean": people["age"].mean(),
            "age_sd": people["age"].std(),
        }
    return pd.DataFrame({"quantity": list(values), "value": list(values.values())})


def dud_effect(trials: pd.DataFrame) -> pd.DataFrame:
    """Each participant's mean confidence with duds less that without, on all and on hard trials."""
    subsets = {"all": trials, "hard": trials[trials["difficulty"] >= HARD_FROM]}
    rows = []
    for name, subset in subsets.items():
        means = subset.groupby(["participant", "alternatives"])["confidence"].mean()
        for (participant, alternatives), mean in means.items():
            if alternatives > 2 and (participant, 2) in means:
                rows.append((participant, name, alternatives, mean - means[participant, 2]))
    return pd.DataFrame(rows, columns=["participant", "trials", "alternatives", "gain"])


def trial_counts(trials: pd.DataFrame, design: dict[str, Any]) -> pd.DataFrame:
    """Table 1: trials in each cell as designed, and the most that any participant has left."""
    counts = trials.groupby(["dud_size", "difficulty", "participant"]).size()
    table = counts.groupby(["dud_size", "difficulty"]).max().rename("most_in_data").reset_index()
    sizes_sharing_a_cell = table["dud_size"].map(
        lambda size: len(design["dud_sizes"]) if size else 1
    )
    return table.assign(designed=design["trials_per_cell"] / sizes_sharing_a_cell)


def _people(path: Path) -> pd.DataFrame:
    table = read_delimited(path, ["Nsujeto", "Gender", "Age", "Mobile"])
    columns = {
        "participant": participants(table),
        "female": table.cells["Gender"].str.lower() == "f",
        "age": table.numbers("Age", optional=True),
        "mobile": table.numbers("Mobile", 0, 1, optional=True),
    }
    return pd.DataFrame(columns)
