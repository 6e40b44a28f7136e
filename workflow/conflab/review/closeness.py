"""How near a fitted model comes to the data, where no test of absolute fit exists."""

import pandas as pd

DESCRIPTIVE = (
    "The share of variance describes the group's means only. Whether a model fits each person in "
    "absolute terms was not tested."
)


def closeness(
    points: pd.DataFrame, keys: list[str], model: str, name: str, what: str, data: str = "data"
) -> str:
    """A sentence on the share of the observed means' variance that the model's means explain.

    `points` has a `mean` for each `model` at each value of `keys`. `name` spells the model and
    `what` the means. Empty if the data do not vary or the model has no predictions.
    """
    means = points.set_index([*keys, "model"])["mean"].unstack()
    both = means.reindex(columns=[data, model]).dropna()
    total = ((both[data] - both[data].mean()) ** 2).sum()
    if not total:
        return ""
    share = 1 - ((both[data] - both[model]) ** 2).sum() / total
    # Rounded down, so that only a perfect fit reads 100%.
    amount = f"{int(100 * share)}%" if share > 0 else "none"
    return f"{name} accounts for {amount} of the variance in the {len(both):,} {what}."
