"""The tables that say which of a family's models fits best, and whether it fits at all."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from conflab.models.adequacy import Expected, adequacy
from conflab.models.family import About
from conflab.seeds import stable_rng
from conflab.significance import ALPHA

ADEQUACY = ("participant", "model", "statistic", "misfit", "p", "misplaced")


def adequacy_table(fits: Iterable[tuple[str, str, Expected]], seed: int) -> pd.DataFrame:
    """A row for each model and person. With a small `p`, chance does not explain the misfit."""
    rows = [
        (person, name, *vars(adequacy(found, stable_rng(seed, person, name))).values())
        for name, person, found in fits
    ]
    table = pd.DataFrame(rows, columns=ADEQUACY)
    verdicts = [table["p"].isna(), table["p"] <= ALPHA]
    return table.assign(fit=np.select(verdicts, ["untestable", "poor"], "adequate"))


def overview_table(
    fits: pd.DataFrame,
    comparison: pd.DataFrame,
    adequacy: pd.DataFrame,
    models: Mapping[str, About],
) -> pd.DataFrame:
    """A row for each model, the best by summed AIC first."""

    def spelt(names: str) -> str:
        return ", ".join(models[name].label for name in names.split(";") if name)

    same = (
        fits.reindex(columns=["model", "same_as"]).groupby("model", sort=False)["same_as"].first()
    )
    by_aic = comparison[comparison["criterion"] == "aic"].set_index("model")
    tested = adequacy[adequacy["fit"] != "untestable"]
    own = tested.assign(poor=tested["fit"] == "poor").groupby("model")
    columns = {
        "label": same.index.map(spelt),
        "aic_above_best": by_aic["total"] - by_aic["total"].min(),
        "winners": by_aic["winners"],
        "poor": own["poor"].sum().reindex(same.index, fill_value=0),
        "tested": own.size().reindex(same.index, fill_value=0),
        "misfit": own["misfit"].median(),
        "same_as": same.dropna().map(spelt),
        "assumes": [models[name].assumes for name in same.index],
    }
    return (
        pd.DataFrame(columns, same.index).sort_values("aic_above_best", kind="stable").reset_index()
    )
