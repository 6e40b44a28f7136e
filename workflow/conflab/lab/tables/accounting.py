"""What became of every row that was read."""

from typing import Any

import pandas as pd

from conflab.stats.cells import column_of
from conflab.trials.exclusions import clean


def accounting(
    all_trials: pd.DataFrame,
    left_out: pd.DataFrame,
    within: list[str],
    between: list[str],
    measures: list[str],
    exclude: dict[str, Any],
    scale: list[float] | None,
) -> pd.DataFrame:
    """A row for each participant and condition: `rows_read` is `analysed` plus every reason.

    The columns `lacking_...` count the analysed trials that lack one measure.
    """
    keys, fate = ["participant", *between, *within], clean(all_trials, exclude, scale).removed_by
    counts = {rule: fate == rule for rule in fate.categories} | {"analysed": fate.isna()}
    gaps = {f"lacking_{m}": fate.isna() & all_trials[column_of(m)].isna() for m in measures}
    kept = (
        pd.DataFrame(counts | gaps).groupby([all_trials[key] for key in keys], dropna=False).sum()
    )
    reasons = {
        rule: left_out["rows"] * (left_out["rule"] == rule) for rule in left_out["rule"].unique()
    }
    parts = [kept.reset_index(), left_out[keys].assign(**reasons)][: 1 + len(reasons)]
    table = pd.concat(parts).astype(dict.fromkeys(keys, object))
    table = (
        table.groupby(keys, dropna=False, sort=False)[[*reasons, *counts, *gaps]].sum().astype(int)
    )
    table.insert(0, "rows_read", table[[*reasons, *counts]].sum(axis="columns"))
    return table.reset_index().infer_objects().sort_values(keys, ignore_index=True)
