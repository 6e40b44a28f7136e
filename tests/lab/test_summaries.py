"""Means that describe everyone, and confidence against difficulty."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from conflab import api
from conflab.lab.examples import two_choices
from conflab.stats.intervals import within_means
from harness import PROJECT

CASES = PROJECT / "tests/cases"
TRIALS = two_choices(6, 240).query("confidence > 0")
COLUMNS = {"participant": "subject"} | {c: c for c in ("confidence", "stimulus", "response")}


def test_a_cell_without_errors_has_its_d_prime():
    study = api.Study.from_file(CASES / "complete_case_means/study.yaml")
    cells = study.table("metacognition_summary").query("scope == 'cell' and measure == 'd_prime'")
    assert cells["n"].tolist() == [5, 5]
    assert cells.set_index("level").loc["hard", "mean"] == pytest.approx(1.466, abs=5e-4)


def test_an_empty_cell_takes_nobody_out_of_the_other_means():
    study = api.Study.from_file(CASES / "complete_case_means/by_accuracy.yaml")
    cells = study.table("descriptives").query("measure == 'confidence'")
    assert cells["n"].tolist() == [2, 5, 5, 5]
    assert cells["mean"].tolist()[1:] == pytest.approx([3.447, 1.702, 2.556], abs=5e-4)
    assert set(study.table("anova")["n"]) == {2}
    axes = study.figure("means").axes[0]
    assert sorted(text.get_text() for text in axes.texts) == ["2", "5", "5", "5", "a"]
    assert sum(len(line.get_xdata()) for line in axes.lines if line.get_alpha()) == 17


def long(values):
    cells = pd.DataFrame(values).rename_axis(index="participant", columns="a").stack()
    return cells.dropna().rename("mean").reset_index()


@settings(max_examples=20)
@given(st.integers(2, 9), st.integers(2, 5), st.integers(0, 99))
def test_complete_cells_get_cousineau_and_moreys_intervals(people, levels, seed):
    values = np.random.default_rng(seed).normal(size=(people, levels))
    sem = stats.sem(values - values.mean(axis=1, keepdims=True)) * np.sqrt(levels / (levels - 1))
    _, high = stats.t.interval(0.95, people - 1, values.mean(axis=0), sem)
    assert within_means(long(values), ["a"])["ci_high"].tolist() == pytest.approx(high)


def test_cells_that_share_nobody_get_the_error_of_independent_groups():
    first, second = np.random.default_rng(0).normal(size=(2, 6))
    values = np.full((12, 2), np.nan)
    values[:6, 0], values[6:, 1] = first, second
    expected = np.hypot(stats.sem(first), stats.sem(second)) / np.sqrt(2)
    assert within_means(long(values), ["a"])["sem"].tolist() == pytest.approx([expected] * 2)


def test_times_get_the_mean_of_the_participants_medians():
    columns = COLUMNS | {"decision_rt": "rt"}
    study = api.Study.from_frame(
        TRIALS, columns=columns, confidence_scale=[1, 4], rt_unit="ms", within=["instruction"]
    )
    medians = TRIALS.pivot_table("rt", "subject", "instruction", "median").mean() / 1000
    found = study.table("descriptives").query("measure == 'median_decision_rt'")
    assert found["mean"].tolist() == pytest.approx(medians.tolist())


@pytest.mark.parametrize(
    "keys",
    [
        {"difficulty": {"column": "contrast", "harder": "lower"}},
        {"within": ["instruction", "contrast"]},
    ],
)
def test_slopes_against_difficulty_are_t_tests_of_each_persons_regression(keys):
    study = api.Study.from_frame(TRIALS, columns=COLUMNS, confidence_scale=[1, 4], **keys)
    table = study.table("difficulty_slopes").set_index("outcome")
    right = TRIALS["stimulus"] == TRIALS["response"]
    for outcome, trials in (("correct", TRIALS[right]), ("error", TRIALS[~right])):
        people = (own for _, own in trials.groupby("subject"))
        own = [np.polyfit(-np.log2(p["contrast"]), p["confidence"], 1)[0] for p in people]
        test = stats.ttest_1samp(own, 0)
        expected = [np.mean(own), *test.confidence_interval(), test.pvalue]
        found = table.loc[outcome, ["estimate", "ci_low", "ci_high", "p"]]
        assert found.tolist() == pytest.approx(expected)
    ticks = study.figure("confidence_by_difficulty").axes[0].get_xticklabels()
    assert [tick.get_text() for tick in ticks] == ["16", "8", "4"]


def test_a_task_with_no_right_answer_gets_all_that_needs_no_accuracy():
    trials = pd.read_csv(CASES / "no_accuracy/trials.csv").eval("error = abs(report - target)")
    study = api.Study.from_frame(
        trials,
        columns={"participant": "id", "confidence": "conf"},
        confidence_scale=[1, 4],
        within=["coh"],
        measures=["error"],
        difficulty={"column": "coh", "harder": "lower"},
    )
    assert all(len(study.table(name)) for name in ("findings", "scale_use", "mixed_model"))
    assert "metacognition" not in study.tables
    assert set(study.table("anova")["measure"]) == {"confidence", "error"}
    assert study.table("difficulty_slopes")["outcome"].tolist() == ["all"]
    figures = {name: study.figure(name) for name in study.figures}
    assert [axes.get_ylabel() for axes in figures["means"].axes] == ["Confidence (1 to 4)", "error"]


def test_an_interval_of_accuracy_near_ceiling_ends_at_one():
    rng = np.random.default_rng(3)
    trials = pd.DataFrame({"person": np.arange(640) // 80, "level": np.arange(640) % 2})
    chance = np.where(trials["level"], 0.995, 0.5 + trials["person"] / 20)
    trials = trials.assign(correct=1 * (rng.random(640) < chance), rating=rng.integers(1, 5, 640))
    columns = {"participant": "person", "confidence": "rating", "correct": "correct"}
    study = api.Study.from_frame(trials, columns=columns, confidence_scale=[1, 4], within=["level"])
    easy = study.table("descriptives").query("measure == 'accuracy' and level == 1").iloc[0]
    assert easy["ci_low"] < easy["mean"] <= easy["ci_high"] == 1
