"""Tukey's pairs with their own errors, against SciPy, pingouin and plain simulation."""

import numpy as np
import pandas as pd
import pingouin
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from conflab.stats.cells import CellGrid
from conflab.stats.tukey import tukey_hsd


def grid(means, sizes=None):
    levels = {factor: list(range(k)) for factor, k in zip("ab", means.shape[1:], strict=False)}
    if not sizes:
        return CellGrid(means, levels, [])
    groups = np.repeat(np.arange(len(sizes)), sizes)
    return CellGrid(means, levels, [], {"group": list(range(len(sizes)))}, groups)


@given(st.integers(0, 99), st.integers(2, 4), st.integers(3, 20))
def test_each_pair_is_its_paired_t_test(seed, levels, people):
    means = np.random.default_rng(seed).normal(size=(people, levels)) * np.arange(1, levels + 1)
    pairs = tukey_hsd(grid(means), ["a"])
    tests = stats.ttest_rel(*(means[:, pairs[end].astype(int)] for end in ("level_a", "level_b")))
    assert (pairs["q"] / 2**0.5).tolist() == pytest.approx(np.abs(tests.statistic))
    assert (pairs["p"] >= tests.pvalue - 1e-9).all()
    assert (pairs["p"] <= len(pairs) * tests.pvalue + 1e-9).all()


def test_pairs_of_equal_groups_are_games_and_howells():
    scores = np.random.default_rng(0).normal(size=45) * np.repeat([1, 2, 4], 15)
    own = grid(scores, [15] * 3)
    theirs = pingouin.pairwise_gameshowell(pd.DataFrame({"y": scores, "g": own.groups}), "y", "g")
    ours = tukey_hsd(own, ["group"])
    assert ours["df"].tolist() == pytest.approx(theirs["df"].tolist())
    assert ours["p"].tolist() == pytest.approx(theirs["pval"].tolist(), abs=1e-6)
    assert set(ours["n"]) == {30} and set(ours["error"]) == {"Games-Howell"}


def test_cells_of_a_mixed_design_use_only_their_own_groups():
    means = np.random.default_rng(1).normal(size=(30, 2)) * np.repeat([3, 1, 9], 10)[:, None]
    pairs = tukey_hsd(grid(means, [10] * 3), ["group", "a"]).set_index(["level_a", "level_b"])
    for pair, test in {
        ("0:0", "0:1"): stats.ttest_rel(means[:10, 0], means[:10, 1]),
        ("0:0", "1:1"): stats.ttest_ind(means[:10, 0], means[10:20, 1], equal_var=False),
    }.items():
        found = pairs.loc[pair]
        assert [found["q"] / 2**0.5, found["df"]] == pytest.approx([abs(test.statistic), test.df])


def test_many_means_of_few_people_hold_the_familywise_rate():
    """The studentized range alone rejects about 14% of these."""
    rng = np.random.default_rng(0)
    tables = [tukey_hsd(grid(rng.normal(size=(6, 8))), ["a"]) for _ in range(200)]
    rates = (pd.DataFrame([table[["p", "p_tukey"]].min() for table in tables]) < 0.05).mean()
    assert rates["p"] <= 0.07 < rates["p_tukey"]


def test_a_pair_that_cannot_be_tested_says_why():
    means = np.random.default_rng(0).normal(size=(9, 3))
    means[:, 1] = means[:, 0] + 1
    pairs = tukey_hsd(grid(means), ["a"])
    assert pairs["p"].isna().tolist() == [True, False, False] and "vary" in pairs["note"][0]
    pairs = tukey_hsd(grid(means, [4, 4, 1]), ["group"])
    assert pairs["p"].isna().tolist() == [False, True, True] and "one part" in pairs["note"][1]
