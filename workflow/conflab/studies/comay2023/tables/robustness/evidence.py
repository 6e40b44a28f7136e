"""How much the null results say, and whether the two tasks differ."""

from typing import Any

import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.stats.evidence import Difference

DIFFERENCE, EQUIVALENCE, TASKS = "gain against zero", "equivalence", "size task less clouds task"
COLUMNS = ("experiment", "test", "bound", "n", "estimate", "ci_low", "ci_high", "t", "df", "p")


def gain_tests(
    gains: pd.DataFrame,
    null_results: list[Any],
    bounds: list[float],
    task_contrasts: list[dict[str, list[Any]]],
) -> pd.DataFrame:
    """Tests of each participant's gain in confidence from one dud, over all trials."""
    gains = gains[(gains["trials"] == "all") & (gains["alternatives"] == 3)]
    rows = []
    for experiment in null_results:
        own = _of(gains, [experiment], "null_results")
        gain = Difference.from_zero(own["gain"])
        common = {
            "experiment": str(experiment),
            **gain.described(),
            "simulated": own["simulated"].any(),
        }
        rows.append(common | {"test": DIFFERENCE, **gain.t_test(), "bf10": gain.bayes_factor()})
        for bound in sorted(bounds):
            test = f"{EQUIVALENCE} within ±{bound:g}"
            rows.append(common | {"test": test, "bound": bound, **gain.equivalence_test(bound)})
    for contrast in task_contrasts:
        tasks = [contrast["size"], contrast["clouds"]]
        size, clouds = (_of(gains, names, "task_contrasts") for names in tasks)
        gap = Difference.between(size["gain"], clouds["gain"])
        name = " against ".join(" and ".join(map(str, names)) for names in tasks)
        row = {"experiment": name, "test": TASKS, **gap.described(), **gap.t_test()}
        simulated = size["simulated"].any() or clouds["simulated"].any()
        rows.append(row | {"bf10": gap.bayes_factor(), "simulated": simulated})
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
