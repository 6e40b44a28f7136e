"""Comparisons that span variants, experiments or both papers."""

import pandas as pd

from conflab.fitting.comparison import compare_models
from conflab.fitting.recovery import model_recovery
from conflab.tables import stack

# With three alternatives each is a line in the largest posterior, which free criteria absorb.
SAME_AS_MAX = ("average_residual", "contrast", "weighted_residual")
PAPERS = {"comay2023": "Comay et al.", "lima2020": "Li & Ma"}


def all_models(fits: pd.DataFrame, reference: str | None) -> pd.DataFrame:
    """The main and the further models together, since all are fitted to the same responses."""
    return compare_models(fits, reference)


def pooled_recovery(refits: pd.DataFrame) -> pd.DataFrame:
    """One confusion matrix of all experiments, whose participants' numbers overlap."""
    people = refits.groupby(["experiment", "participant"]).ngroup()
    return model_recovery(refits.assign(participant=people))


def both_papers(
    duds: pd.DataFrame, categories: pd.DataFrame, relations: pd.DataFrame
) -> pd.DataFrame:
    """Each rule against the best one by summed AIC, in each of the eight experiments.

    A rule is `tied` with the best if the interval of their difference includes zero, or if the
    design makes the two one model.
    """
    parts = []
    for study, fits in zip(PAPERS, (duds, categories), strict=True):
        for experiment, own in fits.groupby("experiment", sort=False):
            table = compare_models(own).query("criterion == 'aic'")
            pairs = relations[(relations["experiment"] == experiment) & (study == "comay2023")]
            pairs = pairs.loc[pairs["relation"] != "contains", ["model", "other"]]
            twins = pairs[pairs.isin(table["reference"].tolist()).any(axis="columns")].stack()
            tied = ~(table["ci_low"] > 0) | table["model"].isin(twins)
            verdict = tied.map({True: "tied", False: "worse"})
            table["verdict"] = verdict.mask(table["model"] == table["reference"], "best")
            if len(table) == 1:
                table["verdict"] = "not compared"
            if study == "lima2020" and "max" in set(table["model"]):
                same = pd.DataFrame({"model": SAME_AS_MAX, "verdict": "same model as max"})
                table = stack([table, same])
            simulated = own["simulated"].any()
            parts.append(table.assign(study=study, experiment=experiment, simulated=simulated))
    columns = ["experiment", "study", "model", "verdict", "reference", "n", "difference"]
    return stack(parts)[[*columns, "ci_low", "ci_high", "mean_difference", "winners", "simulated"]]
