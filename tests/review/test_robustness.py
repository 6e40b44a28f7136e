import numpy as np
import pandas as pd
import pingouin
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from conflab.engine.settings import load_settings, merge
from conflab.errors import InputError
from conflab.stats.cells import cell_means, complete_grid
from conflab.stats.evidence import Difference
from conflab.stats.null_results import bayes_factor, equivalence_test
from conflab.stats.sensitivity import leave_one_out, specifications, stricter_limits
from conflab.studies.comay2023.reader import read_trials
from conflab.studies.comay2023.tables.descriptives import dud_effect
from conflab.studies.comay2023.tables.robustness.curve import specification_curve
from conflab.studies.comay2023.tables.robustness.evidence import gain_tests
from conflab.studies.comay2023.tables.robustness.findings import robustness_findings
from conflab.studies.comay2023.tables.robustness.headline import headline_tests
from conflab.studies.comay2023.tables.robustness.mixed import mixed_models
from conflab.tables import stack
from conflab.trials.exclusions import clean
from harness import reference

FACTORS = ["difficulty", "alternatives"]
RULES = ["min_rt", "max_rt", "min_accuracy", "max_ceiling_share"]
GRID = dict(zip(RULES, ([0.5], [10, 5], [0.75], [0.5]), strict=True))


def simulated(seed=0, participants=12, cell_sd=0.05):
    rng = np.random.default_rng(seed)
    levels = [list(map(str, range(participants))), [0.7, 0.8, 0.9], [2, 3], range(8)]
    trials = pd.MultiIndex.from_product(levels, names=["participant", *FACTORS, "repeat"])
    trials = trials.to_frame(index=False)
    count = len(trials)
    own = np.repeat(rng.normal(0.6, 0.2, participants), 48)
    own += np.repeat(rng.normal(0, cell_sd, count // 8), 8) + 0.02 * trials["alternatives"]
    return trials.assign(
        confidence=own + rng.normal(0, 0.05, count),
        correct=(rng.random(count) < 0.8).astype(int),
        decision_rt=rng.lognormal(0, 0.8, count),
        confidence_rt=1.0,
    )


def grid_of(trials):
    return complete_grid(cell_means(trials, "confidence", FACTORS), FACTORS)


@pytest.mark.parametrize("shift, n", [(0, 5), (0.3, 40), (1.2, 100)])
def test_t_tests_agree_with_scipy(shift, n):
    rng = np.random.default_rng(n)
    x, y = rng.normal(shift, 1, n), rng.normal(0, 2, n + 7)
    one, two = Difference.from_zero(x), Difference.between(x, y)
    for ours, theirs in (
        (one, stats.ttest_1samp(x, 0)),
        (two, stats.ttest_ind(x, y, equal_var=False)),
    ):
        assert list(ours.t_test().values()) == pytest.approx(
            [theirs.statistic, theirs.df, theirs.pvalue], rel=1e-9, abs=0
        )
        assert ours.interval() == pytest.approx(tuple(theirs.confidence_interval()))


def jzs(t, n, df):
    """The Bayes factor as the mean likelihood under the Cauchy prior, by the noncentral t."""
    effects = np.linspace(-6, 6, 2401)
    weighted = stats.nct.pdf(t, df, effects * n**0.5) * stats.cauchy.pdf(effects, scale=2**-0.5)
    return np.trapezoid(weighted, effects) / stats.t.pdf(t, df)


@pytest.mark.parametrize("shift", [-0.3, 0.3])
def test_bayes_factors_and_equivalence_agree_with_their_definitions(shift):
    rng = np.random.default_rng(1)
    x, y = rng.normal(shift, 1, 20), rng.normal(0, 2, 27)
    gains = pd.DataFrame({"experiment": ["1"] * 20 + ["2"] * 27, "gain": [*x, *y]})
    gains = gains.assign(trials="all", alternatives=3, simulated=True)
    zero, within, gap = gain_tests(gains, [1], [0.5], [{"size": [1], "clouds": [2]}]).itertuples()
    assert zero.bf10 == pytest.approx(jzs(stats.ttest_1samp(x, 0).statistic, 20, 19), rel=1e-4)
    pooled = stats.ttest_ind(x, y).statistic
    assert gap.bf10 == pytest.approx(jzs(pooled, 20 * 27 / 47, 45), rel=1e-4)
    assert within.t == pytest.approx((0.5 - abs(x.mean())) / stats.sem(x))
    assert within.p == pytest.approx(pingouin.tost(x, 0 * x, 0.5, paired=True)["pval"].item())


@pytest.mark.parametrize("values", [[], [1.0], [2.0, 2.0]])
def test_a_sample_without_spread_gives_no_test(values):
    for difference in (Difference.from_zero(values), Difference.between(values, [3, 3])):
        test = difference.t_test()
        assert np.isnan([test["p"], bayes_factor(test["t"], *difference.sizes)]).all()
    assert not equivalence_test(np.array(values), 0.5)


def test_one_constant_group_leaves_a_test_of_the_other_against_its_value():
    expected = Difference.from_zero([-1, 0, 2]).t_test()
    assert Difference.between([1, 2, 4], [2, 2]).t_test() == pytest.approx(expected)


def test_leaving_one_out_agrees_with_pingouin():
    trials = simulated(participants=6)
    cells = cell_means(trials, "confidence", FACTORS).query("participant != '2'")
    expected = pingouin.rm_anova(cells, "mean", FACTORS, "participant")["p_GG_corr"].iloc[2]
    assert leave_one_out(grid_of(trials), FACTORS)[2] == pytest.approx(expected)


def test_only_stricter_limits_are_tried():
    limits = stricter_limits({"min_rt": 0.2, "max_rt": 10}, GRID | {"min_rt": [0.1, 0.2, 0.5]})
    assert list(limits.values()) == [[0.2, 0.5], [10, 5], [None, 0.75], [None, 0.5]]


@given(st.floats(0, 1), st.floats(1.5, 5), st.floats(0.5, 0.78), st.floats(0.1, 1))
def test_a_specification_keeps_what_cleaning_keeps(min_rt, max_rt, accuracy, ceiling):
    trials, values = simulated(), (min_rt, max_rt, accuracy, ceiling)
    limits = {rule: [value] for rule, value in zip(RULES, values, strict=True)}
    ((timely, ((rules, kept),)),) = specifications(trials, limits, [0, 0.8])
    ours = timely[timely["participant"].isin(kept)].reset_index(drop=True)
    assert ours.equals(clean(trials, rules, [0, 0.8]).trials)


def test_limits_that_leave_no_one_give_empty_rows():
    trials = simulated().assign(experiment="1", simulated=True)
    curve = specification_curve(trials, {"1": {}}, {"max_rt": [0.01], "min_accuracy": [1]})
    assert curve["n"].tolist() == [12, 0, 0, 0]
    assert curve["p"].notna().tolist() == curve["baseline"].tolist() == [True, False, False, False]


def test_an_unknown_experiment_is_refused_by_name():
    gains = dud_effect(simulated()).assign(experiment="1", simulated=True)
    with pytest.raises(InputError, match=r"null_results' names '7'"):
        gain_tests(gains, [7], [], [])


@pytest.fixture(scope="module")
def public(mirror):
    experiments = load_settings()["studies"]["comay2023"]["experiments"]
    trials = stack(
        read_trials([mirror / own["source"]], own).assign(experiment=name, simulated=False)
        for name, own in experiments.items()
    )
    # The reference does not judge participants again after a stricter time limit.
    lenient = {"exclude": {"min_accuracy": 0, "max_ceiling_share": 1}}
    experiments = {name: merge(own, lenient) for name, own in experiments.items()}
    return trials, specification_curve(trials, experiments, GRID)


def test_the_curve_gives_the_reference_values(public):
    curve = public[1].set_index(["experiment", *RULES])
    columns = ["n", "F", "p", "p_gg", "interaction_p_gg", "gain", "ci_low", "ci_high"]
    for row in reference("comay_robustness.tsv").astype({"experiment": str}).to_dict("records"):
        ours = curve.loc[tuple(row[key] for key in curve.index.names), columns].tolist()
        assert ours == pytest.approx([row[column] for column in columns], rel=6e-4, abs=0), row


def test_each_conclusion_that_changes_is_named(public):
    trials, curve = public
    gains = stack(
        dud_effect(own).assign(experiment=name, simulated=False)
        for name, own in trials.groupby("experiment")
    )
    tests = gain_tests(gains, [3, 5], [0.01, 0.02], [{"size": [1, 4], "clouds": [3, 5]}])
    headline = headline_tests(trials, mixed_models(trials), curve)
    sentences = robustness_findings(headline, tests)["finding"]
    second, fourth = sentences[sentences.str.startswith("A conclusion changes")]
    assert "experiment 2, the dud effect is" in second and "leave-one-out" in second
    assert "experiment 4, the dud effect's dependence" in fourth and "exclusion limits" in fourth
    assert (
        "significant in experiments 1 and 4, and not significant in experiments 3 and 5"
        in sentences[0]
    )
    assert sentences.str.contains("looser").sum() == 1
    assert sentences.str.contains("not shown within ±0.01").sum() == 1
