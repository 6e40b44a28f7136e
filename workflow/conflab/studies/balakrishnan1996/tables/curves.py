"""Rating curves, and mean ratings by stimulus value, of real and simulated participants."""

import pandas as pd

from conflab.stats.cells import group_means
from conflab.stats.rating_curves import group_curves, participant_curves
from conflab.stats.ratings import A
from conflab.studies.balakrishnan1996.design import DATA_SET
from conflab.tables import groups, leading

# Bins of stimulus value: in degrees for orientations, and in SDs for the paper's categories.
DEGREES, SDS = 2.5, 1 / 3


def rating_curves(trials: pd.DataFrame) -> pd.DataFrame:
    """Each participant's curves over all blocks, and each data set's mean."""
    each = pd.concat(
        (participant_curves(rows, DATA_SET) for _, rows in groups(trials, DATA_SET)),
        ignore_index=True,
    )
    means = group_curves(each, DATA_SET).astype({"n": "Int64"})
    return pd.concat([means.assign(level="group"), each.assign(level="participant")])


def condition_curves(trials: pd.DataFrame) -> pd.DataFrame:
    """The mean curves of each block's A against each of its kinds of B, the `signal`."""
    conditions = pd.concat(
        rows[rows["stimulus"].isin([A, signal])].assign(signal=signal)
        for _, rows in groups(trials, [*DATA_SET, "block"])
        for signal in rows["stimulus"].unique()
        if signal != A
    )
    by = [*DATA_SET, "block", "signal"]
    return group_curves(participant_curves(conditions, by), by)


def mean_ratings(trials: pd.DataFrame) -> pd.DataFrame:
    """Means of participants' means, in the bins where all or most participants have trials.

    `condition` is the block or, for orientations, the difficulty.
    """
    parts = []
    for labels, rows in groups(trials.dropna(subset="stimulus_value"), DATA_SET):
        blocked = rows["block"].notna().all()
        width = SDS if blocked else DEGREES
        binned = rows.assign(
            condition=rows["block"] if blocked else "difficulty " + rows["difficulty"].astype(str),
            stimulus_value=(rows["stimulus_value"] / width).round() * width + 0.0,  # not −0
        )
        means = group_means(binned, ["condition", "stimulus_value"], "rating")
        parts.append(means[means["n"] > 0.75 * rows["participant"].nunique()].assign(**labels))
    return leading(pd.concat(parts), *DATA_SET)
