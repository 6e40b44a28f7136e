"""The mixed model of a factorial design, against Kenward and Roger's test and closed forms."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pingouin
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from calibration.checks.mixed import WithEffect
from calibration.nulls import Scenario
from conflab.api import Study
from conflab.stats.anova import repeated_measures_anova
from conflab.stats.mixed import mixed_anova
from harness import PROJECT, reference

TEST = ["df1", "df2", "F", "p"]


def drawn(seed=0, **design):
    return Scenario(**design).draw(np.random.default_rng(seed))


def fitted(trials):
    within = [factor for factor in "abc" if factor in trials]
    between = ["group"] * ("group" in trials)
    return mixed_anova(trials, "confidence", within, between).set_index("effect")


def case(name):
    """Our test of the case's one effect, and Kenward and Roger's under each model."""
    table = Study.from_file(PROJECT / "tests/cases" / name / "study.yaml").table("mixed_model")
    theirs = reference("mixed_cases.tsv").query("case == @name").set_index("model")
    return table.query("measure == 'confidence'").iloc[0], theirs


def test_people_who_differ_in_slope_give_about_one_direction_to_test():
    ours, theirs = case("mixed_model_slopes")
    # People differ along a line, so the test comes close to that of the linear trend.
    trend = theirs.loc["conf ~ level + (level | id)"]
    assert ours["p"] == pytest.approx(trend["p"], abs=0.003)
    assert ours[["df1", "df2"]].tolist() == pytest.approx([trend["df1"], trend["df2"]], rel=0.2)
    assert ours["p"] > 0.05 and (theirs["p"] > 0.05).all()


def test_a_level_that_three_of_twelve_people_have_takes_its_df_from_those_three():
    ours, theirs = case("mixed_model_empty_cells")
    correlated = theirs.loc["conf ~ a + (a | id)"]
    assert ours[["n", "df1"]].tolist() == [12, 1]
    assert 2 <= ours["df2"] <= correlated["df2"]
    assert ours["p"] == pytest.approx(correlated["p"], abs=0.01)


def test_balanced_trials_give_the_anovas_f():
    sample = drawn(people=(9, 9), levels=(3, 2), trials=(200, 200), slope=0.5)
    # A pattern of each person's own keeps every effect's error above that of the trials alone.
    sample = replace(sample, values=sample.values + np.sin(sample.cell**2.0))
    ours, anova = fitted(sample.trials()), repeated_measures_anova(sample.grid())
    assert list(ours.index) == anova["effect"].tolist()
    assert ours["F"].tolist() == pytest.approx(anova["F"].tolist())


def test_two_levels_give_the_paired_t_test():
    sample = drawn(levels=(2,), trials=(50, 50))
    t = stats.ttest_rel(*sample.means().T)
    assert fitted(sample.trials()).loc["a", TEST].tolist() == pytest.approx(
        [1, 11, t.statistic**2, t.pvalue]
    )


def test_two_groups_of_one_size_give_welchs_test():
    sample = drawn(people=(10, 10), levels=(1,), spreads=(2, 1), trials=(50, 50))
    t = stats.ttest_ind(*sample.means().reshape(2, 10), equal_var=False)
    assert fitted(sample.trials()).loc["group", TEST].tolist() == pytest.approx(
        [1, t.df, t.statistic**2, t.pvalue], rel=1e-5
    )


def test_the_df_lie_midway_between_greenhouse_geissers_and_huynh_feldts():
    sample = drawn(levels=(5,), trials=(30, 30))
    ours, means = fitted(sample.trials()).loc["a"], pd.DataFrame(sample.means())
    epsilon = np.sqrt(
        pingouin.epsilon(means, correction="gg") * pingouin.epsilon(means, correction="hf")
    )
    assert ours[["df1", "df2"]].tolist() == pytest.approx([4 * epsilon, 44 * epsilon], rel=1e-5)


def test_people_who_agree_by_chance_are_tested_against_the_trials_errors():
    """Each of 10 people errs on 2 of 50 trials at one level, and on none of 5 at the other."""
    one = pd.DataFrame({"a": [0] * 50 + [1] * 5, "confidence": [0] * 2 + [1] * 53})
    trials = pd.concat(one.assign(participant=person) for person in range(10))
    error = np.sqrt(500 * 0.04 * 0.96 / 548 * (1 / 500 + 1 / 50))
    assert fitted(trials).loc["a", "p"] == pytest.approx(2 * stats.norm.sf(0.04 / error), rel=1e-3)


def test_people_with_empty_cells_add_power():
    scenario = WithEffect(people=(20,), levels=(3, 2), empty=0.15, gain=0.55)
    samples = [scenario.draw(np.random.default_rng(seed)) for seed in range(60)]
    ours = np.mean([fitted(s.trials()).loc["a", "p"] < 0.05 for s in samples])
    anova = np.mean([repeated_measures_anova(s.grid())["p_gg"][0] < 0.05 for s in samples])
    assert ours > max(0.5, anova + 0.2)


@pytest.mark.parametrize(
    ("spoil", "note"),
    [
        (lambda t: t.query("participant == 0"), "needs two"),
        (lambda t: t.query("a != 1 or b != 0"), "nobody has a value in the cell a 1, b 0"),
        (lambda t: t.assign(confidence=0.1), "does not vary"),
        (lambda t: t.assign(confidence=0.1 * t["a"]), "does not vary"),
        (lambda t: t.query("a == 0 or participant == 0"), "only one of them"),
    ],
)
def test_an_empty_test_says_why(spoil, note):
    row = fitted(spoil(drawn(levels=(2, 2)).trials())).loc["a"]
    assert row[TEST].isna().all() and note in row["note"]


def test_a_measure_or_level_that_is_never_recorded_leaves_a_row_that_says_so():
    trials = drawn(levels=(2, 2)).trials()
    partly = fitted(trials.assign(confidence=trials["confidence"].where(trials["a"] == 0)))
    assert partly.loc["b", "note"] == "" and "one level of a" in partly.loc["a", "note"]
    assert fitted(trials.assign(confidence=np.nan))["note"].str.contains("needs two").all()


def test_one_lone_cell_among_many_leaves_the_tests():
    trials = drawn(levels=(4, 3)).trials().query("a + b > 0 or participant == 0")
    assert fitted(trials).loc[["a", "b"], "p"].notna().all()


def test_a_measure_that_is_constant_in_each_person_has_no_effect_within():
    trials = drawn(levels=(3,)).trials()
    assert fitted(trials.assign(confidence=np.sin(trials["participant"]))).loc["a", "p"] > 0.99


@given(
    st.integers(0, 99),
    st.sampled_from([(3,), (8,), (4, 7)]),
    st.sampled_from([(2,), (3, 2), (4, 3)]),
    st.sampled_from([(1, 1), (1, 8)]),
    st.sampled_from([0, 1, 1000]),
    st.sampled_from([1e-6, 1e6]),
)
def test_no_result_depends_on_the_unit_or_the_order(seed, people, levels, counts, spread, unit):
    sample = drawn(seed, people=people, levels=levels, trials=counts, empty=0.1, slope=0)
    rng = np.random.default_rng(seed)
    own = spread * rng.normal(size=sample.counts.size)[sample.cell]
    trials = replace(sample, values=rng.normal(own)).trials()
    other = trials.assign(confidence=(trials["confidence"] + 1000) * unit, a=-trials["a"])
    first, second = fitted(trials), fitted(other.iloc[::-1])
    assert (first["p"].between(0, 1) == (first["note"] == "")).all()
    assert not (first["df2"] > first["df1"] * (first["n"] - len(people)) + 1e-4).any()
    assert second["p"].tolist() == pytest.approx(first["p"].tolist(), abs=0.005, nan_ok=True)


def test_a_lab_gets_the_mixed_model_though_nobody_has_every_cell():
    trials = drawn(levels=(3,)).trials().query("a != participant % 3")
    columns = {"participant": "participant", "confidence": "confidence"}
    study = Study.from_frame(trials, columns=columns, confidence_scale=[1, 6], within=["a"])
    assert "anova" not in study.tables
    assert study.table("mixed_model")["p"].notna().all()


@pytest.mark.parametrize("seed", range(5))
def test_a_measure_that_repeats_within_each_cell_gives_the_paired_t_test(seed):
    sample = drawn(seed, levels=(2,), trials=(1, 500))
    means = sample.means() + np.array([0, 1000 * seed])
    ours = fitted(replace(sample, values=means.ravel()[sample.cell]).trials()).loc["a"]
    assert ours["F"] == pytest.approx(stats.ttest_rel(*means.T).statistic ** 2, rel=0.01)
