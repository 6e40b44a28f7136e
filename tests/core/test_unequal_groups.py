"""The ANOVA's corrected test, in which each group has its own error."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.oneway import anova_oneway

from conflab.stats.anova import effect_test, repeated_measures_anova
from conflab.stats.cells import CellGrid
from conflab.stats.welch import cautious_df, welch_df

CORRECTED = ["F_corrected", "df1_corrected", "df2_corrected", "p_corrected"]


def samples(sizes, levels=1, seed=0):
    rng = np.random.default_rng(seed)
    return [rng.normal(0.3 * k, 1 / (k + 1), (n, levels)) for k, n in enumerate(sizes)]


def grid(groups):
    membership = np.repeat(range(len(groups)), [len(group) for group in groups])
    levels = {"a": list(range(groups[0].shape[1]))}
    between = {"group": list(range(len(groups)))}
    return CellGrid(np.concatenate(groups), levels, [], between, membership)


def corrected(groups, *effect):
    test = effect_test(grid(groups), effect)
    return [test[column] for column in CORRECTED]


def test_two_groups_of_one_size_get_welchs_test_of_their_means_and_of_their_changes():
    groups = samples([9, 9], levels=2)
    for effect, weights in ((["group"], [1, 1]), (["group", "a"], [1, -1])):
        welch = stats.ttest_ind(*(group @ weights for group in groups), equal_var=False)
        expected = [welch.statistic**2, 1, welch.df, welch.pvalue]
        assert corrected(groups, *effect) == pytest.approx(expected)


def test_three_groups_get_brown_and_forsythes_test_with_mehrotras_df():
    groups = samples([5, 8, 13])
    theirs = anova_oneway([group[:, 0] for group in groups], use_var="bf")
    f_ratio, df1, df2, _ = corrected(groups, "group")
    assert [f_ratio, df1] == pytest.approx([theirs.statistic, theirs.df[0]])
    assert 4 <= df2 <= theirs.df[1]


def test_a_small_group_that_looks_alike_does_not_borrow_the_large_groups_df():
    small, large = samples([24, 8])[::-1]
    welch = stats.ttest_ind(small[:, 0], large[:, 0], equal_var=False)
    f_ratio, _, df2, _ = corrected([small, large], "group")
    assert f_ratio == pytest.approx(welch.statistic**2)
    by_formula = stats.ttest_ind_from_stats(1, 1 / 8, 8, 0, 1 / 24, 24, equal_var=False)
    assert welch.df > 20
    assert 2 * stats.t.sf(by_formula.statistic, df2) == pytest.approx(by_formula.pvalue)
    variances = np.array([small.var(ddof=1), large.var(ddof=1)])
    assert welch_df(variances, np.array([1, -1]), np.array([8, 24])) == pytest.approx(df2)


def test_without_groups_the_corrected_p_is_greenhouse_and_geissers():
    (means,) = samples([12], levels=6)
    table = repeated_measures_anova(
        CellGrid(means.reshape(12, 2, 3), {"a": [0, 1], "b": [0, 1, 2]}, [])
    )
    assert table["p_corrected"].tolist() == table["p_gg"].tolist()
    assert table["correction"].tolist() == ["", "Greenhouse-Geisser", "Greenhouse-Geisser"]


def test_groups_with_one_covariance_and_size_get_the_pooled_test():
    (first,) = samples([10], levels=4)
    table = repeated_measures_anova(grid([first, first + np.array([0, 0.2, 0.9, 0.1])]))
    assert table["p_corrected"].tolist() == pytest.approx(table["p_gg"].tolist())


def test_a_group_of_one_has_no_corrected_test():
    test = effect_test(grid(samples([1, 6])), ["group"])
    assert "p_corrected" not in test and "spread is unknown" in test["note"]


@given(st.lists(st.integers(2, 30), min_size=2, max_size=4), st.sampled_from([1e-7, 1, 1e6]))
def test_units_and_the_order_of_groups_change_nothing(sizes, unit):
    groups = samples(sizes, levels=3)
    others = [unit * (group + 5) for group in reversed(groups)]
    for effect in (["group"], ["a"], ["group", "a"]):
        assert corrected(others, *effect) == pytest.approx(corrected(groups, *effect))
    df = cautious_df(np.ones(len(sizes)), np.array(sizes))
    assert min(sizes) - 1 <= df + 1e-9 and df - 1e-9 <= sum(sizes) - len(sizes)


@pytest.mark.parametrize("sizes", [[8, 24], [24, 8]])
def test_at_least_pooled_takes_the_smaller_of_welchs_and_students_statistics(sizes):
    groups = samples(sizes)
    both = [stats.ttest_ind(*groups, equal_var=pooled).statistic ** 2 for pooled in (True, False)]
    test = effect_test(grid(groups), ["group"], at_least_pooled=True)
    assert test["F_corrected"] == pytest.approx(np.min(both))
