"""Descriptions of the samples and the design."""

from pathlib import Path
from typing import Any

import pandas as pd

from conflab.studies.comay2023.design import DUD, HARD_FROM
from conflab.studies.comay2023.reader import read_people


def sample(files: list[Path], trials: pd.DataFrame) -> pd.DataFrame:
    """Group figures for those who were analysed. No one's age or gender leaves this function."""
    people = read_people(files)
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
    parts = []
    for name, subset in subsets.items():
        means = subset.groupby(["participant", "alternatives"], as_index=False)["confidence"].mean()
        without = means[means["alternatives"] == 2].set_index("participant")["confidence"]
        gains = means["confidence"] - means["participant"].map(without)
        parts.append(means.assign(trials=name, gain=gains)[means["alternatives"] > 2].dropna())
    return pd.concat(parts, ignore_index=True)[["participant", "trials", "alternatives", "gain"]]


def trial_counts(trials: pd.DataFrame, design: dict[str, Any]) -> pd.DataFrame:
    """Table 1: trials in each cell as designed, and the most that any participant has left."""
    counts = trials.groupby(["dud_size", "difficulty", "participant"]).size()
    table = counts.groupby(["dud_size", "difficulty"]).max().rename("most_in_data").reset_index()
    sizes_sharing_a_cell = table["dud_size"].map(
        lambda size: len(design["dud_sizes"]) if size else 1
    )
    return table.assign(designed=design["trials_per_cell"] / sizes_sharing_a_cell)
