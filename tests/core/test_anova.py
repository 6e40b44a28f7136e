import numpy as np
import pandas as pd
import pingouin
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.anova import AnovaRM

from conflab.errors import InputError
from conflab.stats.analyses import analyse
from conflab.stats.tukey import studentized_range_tail

NUMBERS = ["F", "p", "eta_p2", "epsilon", "p_gg", "mauchly_w"]


def design(levels, people=12, seed=0):
    rng = np.random.default_rng(seed)
    index = [[f"p{i}" for i in range(people)], *map(range, levels)]
    names = ["participant", *"abc"[: len(levels)]]
    trials = pd.MultiIndex.from_product(index, names=names).to_frame(index=False)
    noise = rng.normal(size=len(trials)) * (1 + trials["a"])
    return trials.assign(confidence=0.4 * trials["a"] + noise)


def run(trials, **more):
    factors = [name for name in "abc" if name in trials]
    return analyse(trials, {"main": {"measures": ["confidence"], "factors": factors, **more}})


def test_three_factors_agree_with_statsmodels():
    trials = design([3, 2, 4])
    ours = run(trials).anova.set_index("effect")
    theirs = AnovaRM(trials, "confidence", "participant", list("abc")).fit().anova_table
    np.testing.assert_allclose(
        ours.loc[theirs.index, ["F", "df1", "df2", "p"]].astype(float), theirs
    )


def test_sphericity_agrees_with_pingouin():
    trials = design([3, 4], people=20)
    names = {"dv": "confidence", "subject": "participant", "within": ["a", "b"]}
    theirs = pingouin.rm_anova(trials, effsize="np2", **names)
    ours = run(trials).anova
    np.testing.assert_allclose(
        ours[["eta_p2", "epsilon", "p_gg"]], theirs[["np2", "eps", "p_GG_corr"]]
    )
    assert ours["mauchly_w"].iloc[-1] == pytest.approx(pingouin.sphericity(trials, **names).W)


@given(st.integers(0, 999), st.sampled_from([1e-7, 1e-3, 1e6]), st.floats(-5, 5))
def test_units_and_the_order_of_rows_change_nothing(seed, unit, shift):
    trials = design([3, 2], seed=seed)
    other = trials.assign(confidence=unit * (trials["confidence"] + shift)).sample(
        frac=1, random_state=seed
    )
    first, second = run(trials, tukey=["a:b"]), run(other, tukey=["a:b"])
    np.testing.assert_allclose(first.anova[NUMBERS], second.anova[NUMBERS], rtol=1e-8)
    np.testing.assert_allclose(first.tukey["p"], second.tukey["p"], rtol=1e-8)


def test_a_missing_row_and_a_missing_value_both_drop_that_participant_by_name():
    trials = design([3, 2])
    absent = run(trials.drop(index=7)).anova
    empty = run(trials.assign(confidence=trials["confidence"].mask(trials.index == 7))).anova
    without = run(trials[trials["participant"] != "p1"]).anova
    pd.testing.assert_frame_equal(absent, empty)
    assert set(absent["dropped"]) == {"p1"} and set(absent["n"]) == {11}
    np.testing.assert_allclose(absent[NUMBERS], without[NUMBERS])


def test_repeated_trials_are_averaged_first():
    trials = design([3])
    doubled = pd.concat([trials.assign(confidence=trials["confidence"] + d) for d in (-1, 1)])
    np.testing.assert_allclose(run(doubled).anova[NUMBERS], run(trials).anova[NUMBERS])


@pytest.mark.parametrize(
    ("trials", "reason"),
    [
        (design([3], people=1), "fewer than two"),
        (design([3]).assign(confidence=0.7), "does not vary"),
    ],
)
def test_a_test_that_is_undefined_has_a_reason_and_no_number(trials, reason):
    (row,) = run(trials, tukey=["a"]).anova.itertuples()
    assert np.isnan(row.F) and reason in row.note


def test_tukey_on_two_levels_is_the_paired_t_test():
    trials = design([2, 3])
    means = trials.pivot_table("confidence", "participant", "a")
    (row,) = run(trials, tukey=["a"]).tukey.itertuples()
    paired = stats.ttest_rel(means[1], means[0])
    assert (row.df, row.p, row.q) == pytest.approx(
        (11, paired.pvalue, abs(paired.statistic) * 2**0.5)
    )
    assert row.difference == pytest.approx((means[1] - means[0]).mean())


@pytest.mark.parametrize(
    ("means", "df"), [(3, 1), (4, 5), (7, 51), (10, 392), (35, 2328), (7, np.inf)]
)
def test_the_studentized_range_agrees_with_scipy(means, df):
    q = np.array([0.3, 2, 3.5, 5.5])
    expected = stats.studentized_range.sf(q, means, df)
    np.testing.assert_allclose(studentized_range_tail(q, means, df), expected, atol=1e-8)


def test_a_misspelt_factor_is_named():
    with pytest.raises(InputError, match=r"no column 'confidance'. Did you mean 'confidence'"):
        analyse(design([2]), {"main": {"measures": ["confidance"], "factors": ["a"]}})
