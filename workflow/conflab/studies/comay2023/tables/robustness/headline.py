"""Each headline test beside its alternatives."""

import numpy as np
import pandas as pd

from conflab.stats.anova import effect_test
from conflab.stats.sensitivity import leave_one_out
from conflab.studies.comay2023.tables.robustness import design

CHECKED = {design.DUD_EFFECT: "p_gg", design.INTERACTION: "interaction_p_gg"}


def headline_tests(trials: pd.DataFrame, mixed: pd.DataFrame, curve: pd.DataFrame) -> pd.DataFrame:
    """`..._changes` counts the corrected tests whose verdict is not that of the paper's test."""
    rows = []
    mixed_p = mixed.set_index(["experiment", "effect"])["p"]
    for experiment, own, simulated in design.by_experiment(trials):
        grid, _ = design.confidence_grid(own)
        for effect, column in CHECKED.items():
            test = effect_test(grid, effect)
            row = {"experiment": experiment, "effect": test["effect"], "n": test["n"]}
            row |= {"p_anova": test.get("p", np.nan), "p_gg": test.get("p_gg", np.nan)}
            row["p_mixed"] = mixed_p.get((experiment, test["effect"]), np.nan)
            families = {
                "one_out": pd.Series(leave_one_out(grid, effect)).dropna(),
                "limits": curve.loc[curve["experiment"] == experiment, column].dropna(),
            }
            for name, ps in families.items():
                changes = sum(design.verdict(p) != design.verdict(row["p_anova"]) for p in ps)
                row |= {f"{name}_p_min": ps.min(), f"{name}_p_max": ps.max()}
                row |= {f"{name}_changes": changes, f"{name}_tests": len(ps)}
            rows.append(row | {"simulated": simulated})
    return pd.DataFrame(rows)
