import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from conflab.plots.patterns import pattern_grid
from conflab.plots.sheet import Sheet
from conflab.stats.patterns import pattern_table


def people(seed=0, count=8, each=120):
    rng = np.random.default_rng(seed)
    n = count * each
    correct, difficulty = rng.random(n) < 0.7, rng.choice([1, 2, 5], n)
    columns = {
        "participant": np.repeat([f"p{i}" for i in range(count)], each),
        "correct": correct.astype(int),
        "difficulty": difficulty,
        "time_pressure": rng.integers(2, size=n),
        "confidence": correct - 0.2 * difficulty + rng.normal(0, 0.5, n),
        "decision_rt": rng.gamma(4, 0.2, n) + correct,
        "confidence_rt": rng.gamma(2, 0.2, n),
    }
    return pd.DataFrame(columns)


def by_name(trials):
    return pattern_table(trials).set_index("pattern")


def test_estimates_and_tests_equal_a_plain_calculation():
    trials = people()

    def resolution(own):
        return (
            own.query("correct == 1").confidence.mean()
            - own.query("correct == 0").confidence.mean()
        )

    plain = {"3": [], "7": [], "12": []}
    for _, own in trials.groupby("participant"):
        relaxed, pressed = (own[own.time_pressure == level] for level in (0, 1))
        easy, hard = (relaxed[relaxed.difficulty == level] for level in (1, 5))
        plain["3"].append(-stats.pearsonr(relaxed.confidence, relaxed.difficulty).statistic)
        plain["7"].append(resolution(pressed) - resolution(relaxed))
        plain["12"].append(resolution(easy) - resolution(hard))
    table = by_name(trials)
    for name, values in plain.items():
        test = stats.ttest_1samp(values, 0)
        expected = [np.mean(values), test.statistic, test.pvalue, *test.confidence_interval()]
        found = table.loc[name, ["estimate", "t", "p", "ci_low", "ci_high"]]
        assert list(found) == pytest.approx(expected)
    assert list(table.verdict[["6", "2", "11"]]) == ["holds", "reversed", "inconclusive"]
    assert list(table.holds[["6", "2", "11"]]) == [True, False, False]


@pytest.mark.parametrize(
    ("column", "lost"),
    [
        ("time_pressure", {"1", "5", "7"}),
        ("difficulty", {"3", "8", "12", "13a", "13b"}),
        ("confidence_rt", {"8", "9", "10", "11", "13a", "13b"}),
    ],
)
def test_a_design_without_a_column_cannot_test_its_patterns(column, lost):
    table = by_name(people().drop(columns=column))
    untestable = table[table.verdict == "untestable"]
    assert set(untestable.index) == lost
    assert untestable.holds.isna().all()
    assert untestable.note.str.startswith("The data have no").all()


def test_pressure_between_participants_loses_nobody_from_the_other_patterns():
    trials = people()
    table = by_name(trials.assign(time_pressure=trials.participant < "p4"))
    assert (table.verdict["1"], table.n["6"]) == ("untestable", 8)


def test_one_participant_has_estimates_but_no_tests():
    table = by_name(people(count=1))
    assert table.estimate.notna().all()
    assert set(table.verdict) == {"untestable"}


def test_a_participant_with_constant_confidence_has_no_correlation():
    trials = people()
    trials.loc[trials.participant == "p0", "confidence"] = 0.1
    assert list(by_name(trials).n[["4", "11"]]) == [7, 8]


@given(st.integers(0, 1000), st.floats(0.01, 1000))
def test_tests_ignore_row_order_units_and_empty_rows(seed, unit):
    trials = people(seed, count=3, each=60)
    changed = pd.concat([trials, trials[["participant"]].head(5)]).sample(frac=1, random_state=seed)
    changed[["confidence", "decision_rt", "difficulty"]] *= unit
    np.testing.assert_allclose(by_name(changed).t, by_name(trials).t, rtol=1e-6, atol=1e-9)


def test_the_panel_records_every_estimate():
    table = pattern_table(people().drop(columns="time_pressure"))
    sheet = Sheet("a", 4)
    pattern_grid(sheet["a"], table)
    np.testing.assert_array_equal(sheet.numbers().value, table.estimate)
    assert [text.get_text() for text in sheet["a"].axes.texts].count("–") == 3
