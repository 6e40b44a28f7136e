"""Each factor's effect at each level of another."""

import gc
from collections.abc import Sequence
from functools import partial
from itertools import permutations

import numpy as np
import pandas as pd

from conflab.stats import anova
from conflab.stats.cells import complete_grid

COLUMNS = (
    *("effect", "at", "n", "df1", "df2", "F", "p", "eta_p2", "epsilon", "p_gg"),
    *("F_corrected", "df1_corrected", "df2_corrected", "p_corrected", "correction"),
    *("p_holm", "note"),
)


def simple_effects(
    cells: pd.DataFrame, within: Sequence[str], between: Sequence[str] = ()
) -> pd.DataFrame:
    """The ANOVA on the cells at one level, with its own error term and the whole ANOVA's people.

    `p_holm` adjusts `p_corrected` over the levels of the other factor.
    """
    cells = cells[~cells["participant"].isin(complete_grid(cells, within).dropped)]
    rows = []
    for factor, other in permutations([*between, *within], 2):
        rest = [[name for name in kind if name != other] for kind in (within, between)]
        # Groups' values at a single level are more skewed than their averages. A small group that
        # misses its long tail would otherwise pass Holm's stricter limits too often.
        test_of = partial(anova.effect_test, effect=[factor], at_least_pooled=factor in between)
        family = [
            test_of(complete_grid(own, rest[0], between=rest[1])) | {"at": f"{other} = {level}"}
            for level, own in cells.groupby(other)
        ]
        adjusted = holm(np.array([test.get("p_corrected", np.nan) for test in family]))
        rows += [test | {"p_holm": p} for test, p in zip(family, adjusted, strict=True)]
    return pd.DataFrame(rows, columns=COLUMNS).astype({"df1": "Int64", "df2": "Int64"})


def holm(p: np.ndarray) -> np.ndarray:
    """Holm's adjusted p-values. A test whose p is NaN does not count towards the family."""
    # Planning a lab's study imports this module, and should not wait for statsmodels to load.
    from statsmodels.stats.multitest import multipletests

    adjusted, tested = np.full(len(p), np.nan), np.isfinite(p)
    gc.freeze()  # statsmodels collects garbage, which takes 0.1 s unless old objects are set aside.
    adjusted[tested] = multipletests(p[tested], method="holm")[1]
    gc.unfreeze()
    return adjusted
