"""How much the null results say, and whether the two tasks differ."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import ttest_ind

from conflab.errors import InputError, suggestion
from conflab.stats.evidence import Difference
from conflab.stats.null_results import bayes_factor, equivalence_test

DIFFERENCE, EQUIVALENCE, TASKS = "gain against zero", "equivalence", "size task less clouds task"
COLUMNS = ("experiment", "test", "bound", "n", "estimate", "ci_low", "ci_high", "t", "df", "p")
# Of the Cauchy prior on the standardised effect.
MEDIUM_SCALE = 2**-0.5


def gain_tests(
    gains: pd.DataFrame,
    null_results: list[Any],
    bounds: list[float],
    task_contrasts: list[dict[str, list[Any]]],
) -> pd.DataFrame:
    """Tests of each participant's gain in confidence from one dud, over all trials."""
    gains = gains[(gains["trials"] == "all") & (gains["alternatives"] == 3)].astype({"gain": float})
    rows = []
    for experiment in null_results:
        own = _of(gains, [experiment], "null_results")
        gain = Difference.from_zero(own["gain"])
        common = {
            "experiment": str(experiment),
            **gain.described(),
            "simulated": own["simulated"].any(),
        }
        bf10 = bayes_factor(gain.t_statistic(0), *gain.sizes, scale=MEDIUM_SCALE)
        rows.append(common | {"test": DIFFERENCE, **gain.t_test(), "bf10": bf10})
        for bound in sorted(bounds):
            labels = {"test": f"{EQUIVALENCE} within ±{bound:g}", "bound": bound}
            rows.append(common | labels | equivalence_test(own["gain"].to_numpy(), bound))
    for contrast in task_contrasts:
        tasks = [contrast["size"], contrast["clouds"]]
        size, clouds = (_of(gains, names, "task_contrasts") for names in tasks)
        gap = Difference.between(size["gain"], clouds["gain"])
        name = " against ".join(" and ".join(map(str, names)) for names in tasks)
        row = {"experiment": name, "test": TASKS, **gap.described(), **gap.t_test()}
        simulated = size["simulated"].any() or clouds["simulated"].any()
        # The Bayes factor is defined on the t statistic with a pooled variance.
        pooled = ttest_ind(size["gain"], clouds["gain"]).statistic if gap.se > 0 else np.nan
        bf10 = bayes_factor(pooled, *gap.sizes, scale=MEDIUM_SCALE)
        rows.append(row | {"bf10": bf10, "simulated": simulated})
    return pd.DataFrame(rows, columns=[*COLUMNS, "bf10", "simulated"])


def _of(gains: pd.DataFrame, experiments: list[Any], setting: str) -> pd.DataFrame:
    known = list(gains["experiment"].unique())
    for name in map(str, experiments):
        if name not in known:
            raise InputError(
                f"Setting 'studies.comay2023.robustness.{setting}' names '{name}', which is not "
                f"an experiment with two and three alternatives. {suggestion(name, known)}"
            )
    return gains[gains["experiment"].isin(map(str, experiments))]
