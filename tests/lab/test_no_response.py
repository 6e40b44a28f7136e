"""A trial with no response is no choice, whichever columns the study file names."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from conflab.errors import InputError

PSYCHOPY = {"correct": "key_resp.corr", "stimulus": "corrAns", "response": "key_resp.keys"}
PSYCHOPY["decision_rt"] = "key_resp.rt"
SCORED = [
    roles
    for size in range(1, 5)
    for roles in combinations(PSYCHOPY, size)
    if "correct" in roles or {"stimulus", "response"} <= set(roles)
]
ROLES = {"participant": "subject", "confidence": "confidence", "correct": "correct"}


def pooled(study):
    return study.table("metacognition").query("scope == 'all'").set_index("participant")


def removed(study):
    return study.table("exclusion_summary").set_index("rule")["trials_removed"].to_dict()


@pytest.mark.parametrize("roles", SCORED, ids="-".join)
def test_psychopys_timeouts_are_found_whichever_columns_are_named(roles, case):
    columns = {"participant": "participant", "confidence": "slider.response"}
    columns |= {role: PSYCHOPY[role] for role in roles}
    keys = {"data": "trials.csv", "confidence_scale": [1, 4], "rt_unit": "s", "columns": columns}
    study = case("timeout_psychopy", name="s", **keys)
    p0 = pooled(study).loc["p0"]
    assert (p0["trials"], p0["accuracy"]) == (64, 0.75)
    assert p0["auroc2"] == pytest.approx(0.43, abs=0.005)
    assert removed(study) == {"no_response": 48}


def test_a_third_answer_is_refused_until_it_is_declared(case):
    with pytest.raises(InputError, match=r"'response', row 9: 'timeout' is never the right answer"):
        case("timeout_code")
    study = case("timeout_code", missing={"response": ["timeout"]}, within=[])
    medians = pooled(study)[["d_prime", "m_ratio"]].median()
    assert medians.tolist() == pytest.approx([1.26, 0.54], abs=0.005)
    assert removed(study) == {"no_response": 36}


def test_a_real_third_answer_is_an_error_and_not_the_other_stimulus(case):
    study = case("timeout_code", answers=["timeout"])
    third = study.table("trials").query("response == 'timeout'")
    assert len(third) == 36 and not third["correct"].any()
    assert "d_prime" not in study.table("metacognition")


@pytest.mark.parametrize("unnamed", [[], ["response"], ["response", "stimulus"]])
def test_a_time_of_zero_without_a_response_is_not_averaged(unnamed, case):
    columns = {"participant": "Subject", "confidence": "Conf.RESP", "correct": "Stim.ACC"}
    columns |= {"stimulus": "Stim.CRESP", "response": "Stim.RESP", "decision_rt": "Stim.RT"}
    study = case("timeout_time", columns={r: h for r, h in columns.items() if r not in unnamed})
    means = study.table("descriptives").set_index(["measure", "Condition"])["mean"]
    assert means["decision_rt", "hard"] == pytest.approx(0.858, abs=0.0005)


@pytest.mark.parametrize(
    "saved",
    [
        {"rt": 0},
        {"rt": np.nan},
        {"rt": 5000},
        {"rt": -99},
        {"response": "TIMEOUT"},
        {"response": np.nan},
        {"Timed Out": 1},
        {"rt": list(range(5000, 5012))},
        {"correct": np.nan, "confidence": np.nan},
    ],
    ids=str,
)
def test_timeouts_are_told_from_what_else_was_saved(saved, trials, study):
    late = trials.index % 16 == 3
    expected = study(trials[~late]).all_trials
    if "response" not in saved:
        trials = trials.drop(columns="response")
    trials.loc[late, "correct"] = 0
    for column, value in saved.items():
        trials.loc[late, column] = value
    prepared = study(trials)
    pd.testing.assert_frame_equal(prepared.all_trials, expected)
    assert prepared.left_out.groupby("rule")["rows"].sum().to_dict() == {"no_response": late.sum()}


def test_any_other_mark_can_be_declared(trials, study):
    trials["state"] = np.where(trials.index % 16 == 3, "lapsed", "fine")
    assert len(study(trials, no_response={"state": "lapsed"}).all_trials) == 180


def test_a_lost_time_costs_an_answered_trial_nothing_else(trials, study):
    trials.loc[trials.index[trials["correct"] == 0][:2], "rt"] = -99
    read = study(trials).all_trials
    assert len(read) == len(trials) and read["decision_rt"].isna().sum() == 2


def test_trials_without_a_right_answer_keep_their_ratings(trials, study):
    read = study(trials.assign(correct=trials["correct"].mask(trials["contrast"] == 4))).all_trials
    assert len(read) == len(trials)


def test_a_rating_that_was_not_given_has_no_time(trials, study):
    trials.loc[:4, ["confidence", "rt_conf"]] = np.nan, 0
    read = study(trials, columns=ROLES | {"confidence_rt": "rt_conf"}).all_trials
    assert read["confidence_rt"].isna().tolist() == read["confidence"].isna().tolist()


def test_a_timeout_among_other_codes_than_the_stimulis_is_refused(trials, study):
    trials["response"] = trials["response"].map({"L": "f", "R": "j"})
    trials.loc[5, ["response", "correct"]] = "x", 0
    columns = ROLES | {"stimulus": "stimulus", "response": "response"}
    with pytest.raises(InputError, match="row 7: 'x' is never the right answer"):
        study(trials, columns=columns)


def test_a_time_of_zero_beside_a_response_was_not_recorded(trials, study):
    trials.loc[trials.index[trials["correct"] == 1][:3], "rt"] = 0
    assert study(trials).all_trials["decision_rt"].isna().sum() == 3
    assert len(study(exclude={"min_rt": 0.01}).cleaned.trials) == len(trials) - 3


@pytest.mark.parametrize(("heading", "mark"), [("ResponseKey", None), ("subj_resp", 0)])
def test_an_unnamed_column_of_responses_may_have_any_usual_heading(heading, mark, trials, study):
    late = trials.index % 16 == 3
    keys = trials.pop("response").map({"L": 1, "R": 2}).mask(late, mark)
    trials = trials.assign(**{heading: keys}, correct=trials["correct"].mask(late, 0))
    trials.loc[3, "correct"] = 1  # One slip of the program's changes nothing.
    assert len(study(trials).all_trials) == 180


def test_errors_whose_times_the_lab_removed_are_still_errors(trials, study):
    bare, errors = trials.drop(columns="response"), trials["correct"] == 0
    assert len(study(bare.assign(rt=bare["rt"].mask(errors))).all_trials) == 192
    some = bare.assign(rt=bare["rt"].mask(errors & (bare["contrast"] == 4)))
    assert len(study(some, no_response="none").all_trials) == 192


def test_withholding_may_be_an_answer_and_responses_may_be_lost(trials, study):
    columns = ROLES | {"stimulus": "stimulus", "response": "response"}
    expected = study(trials, columns=columns).all_trials
    lost = trials.assign(response=trials["response"].mask(trials["subject"] == "002"))
    pd.testing.assert_frame_equal(study(lost, columns=columns).all_trials, expected)
    with pytest.raises(InputError, match="If withholding is an answer"):
        study(trials.replace({"L": None}), columns=columns)
    read = study(columns=columns, answers=[""]).all_trials
    pd.testing.assert_frame_equal(read, expected.replace({"L": "none"}))
