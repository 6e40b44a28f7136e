"""From a study file's formulas to the table, the figure and the words."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import inputs
from conflab import api
from conflab.errors import InputError
from conflab.lab.regression.formula import FUNCTIONS, parsed
from conflab.seeds import stable_rng

TRIALS, KEYS = inputs.two_choices(8, 60, stable_rng("formulas"))
TRIALS = TRIALS.assign(**{"set size": TRIALS.index % 5, "age": 20 + TRIALS["subject"] ** 2})
KEYS = KEYS | {"exclude": {"min_rt": 0.2}, "models": {"names": ["sdt"]}}


def study(formula, trials=TRIALS, **keys):
    return api.Study.from_frame(trials, **KEYS | keys, regressions={"mine": formula})


def test_operators_expand_as_in_r():
    terms = parsed("y ~ (a + `b c`) * log(key.rt) - a:log(key.rt) + 1")["terms"]
    assert terms == [["a"], ["b c"], ["log(key.rt)"], ["b c", "log(key.rt)"]]


@pytest.mark.parametrize(
    "code",
    [
        "open('ran', 'w')",
        "log(open('ran', 'w'))",
        "{open('ran', 'w')}",
        "I(open('ran', 'w'))",
        "`open('ran', 'w')`",
        "log(`open('ran', 'w')`)",
        "__import__('pathlib').Path('ran').touch()",
        "contrast.to_csv('ran')",
        "contrast[open('ran', 'w')]",
        "contrast; open('ran', 'w')",
    ],
)
def test_a_formula_runs_no_code(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for formula in (f"confidence ~ {code}", f"{code} ~ contrast"):
        with pytest.raises(InputError):
            study(formula)
    assert list(tmp_path.iterdir()) == []


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*"ab1 0+-*:()~`|^.'{", "log(", "previous(", " + a"]), max_size=12))
def test_any_text_is_either_read_or_refused_with_a_message(pieces):
    try:
        found = parsed("y ~ " + "".join(pieces))
    except InputError:
        return
    assert found["terms"] and {x for term in found["terms"] for x in term} < set(found["variables"])
    assert all(set(own["functions"]) <= set(FUNCTIONS) for own in found["variables"].values())


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("confidence", "an outcome, ~ and predictors"),
        ("confidence ~ ", "no predictor"),
        ("confidence ~ correct +", "operator or a bracket"),
        ("confidence ~ set size", "backticks"),
        ("confidence ~ contrast + (1 | subject)", "random effects are added for you"),
        ("confidence ~ contrast^2", r"square\(x\)"),
        ("confidence ~ contrast - 1", "intercept"),
        ("confidence ~ lg(rt)", "Did you mean 'log'"),
        ("confidence ~ contrst", "Did you mean 'contrast'"),
        ("confidence ~ subject", "already have their own effects"),
        ("confidence ~ log(`set size`)", "has no value on .* trials"),
        ("confidence ~ log(instruction)", "takes numbers"),
        ("confidence ~ contrast + center(contrast)", r"'center\(contrast\)' cannot be told"),
        ("confidence ~ within(age)", "the same on every analysed trial"),
        ("confidence ~ factor(rt)", "levels"),
        ("age ~ correct", "one value for each participant"),
        ({"formula": "confidence ~ correct", "family": "logistic"}, "4 values, not two"),
        ({"formula": "rt ~ correct", "family": "ordinal"}, "at most 21"),
        ({"formula": "confidence ~ correct", "family": "poisson"}, "regressions.mine.family"),
    ],
)
def test_a_bad_formula_is_refused_before_anything_is_fitted(formula, message):
    with pytest.raises(InputError, match=message):
        study(formula)


def test_functions_and_factors_are_the_columns_that_a_lab_would_compute():
    kept = TRIALS.query("rt >= 200")
    logs, ages = np.log(kept["rt"] / 1000), kept.groupby("subject")["age"].first()
    by_hand = kept.assign(
        a=logs - logs.groupby(kept["subject"]).transform("mean"),
        b=(kept["age"] - ages.mean()) / ages.std(),
        c=1 * (kept["instruction"] == "accuracy"),
        d=(kept["set size"] - kept["set size"].mean()) ** 2,
    )
    formula = "confidence ~ within(log(rt)) + scale(age) * instruction + square(center(`set size`))"
    ours = study(formula, levels={"instruction": ["speed", "accuracy"]}).table("regression")
    theirs = study("confidence ~ a + b * c + d", by_hand).table("regression")
    assert ours["term"].iloc[-1] == "scale(age):instruction[accuracy]"
    pd.testing.assert_frame_equal(ours[["estimate", "se"]], theirs[["estimate", "se"]], rtol=1e-3)
    # Only what varies within people has a slope of its own.
    assert list(ours["sd_between_people"].notna()) == [True, True, False, True, True, False]


def earlier(trials, formula="confidence ~ previous(place)", **keys):
    """Each analysed trial's place, with the place that it takes for the one before."""
    found = study(formula, trials, measures=["place"], **keys).table("trials").set_index("place")
    return found.filter(like="before:").iloc[:, 0]


NUMBERED = TRIALS.assign(place=TRIALS.index, rt=TRIALS["rt"].clip(lower=300), kind="main")


def test_an_excluded_trial_is_still_the_one_before_and_a_timeout_leaves_a_gap():
    trials = NUMBERED.copy()
    trials.loc[5, "rt"], trials.loc[10, "response"], trials.loc[20, "kind"] = 50, None, "catch"
    for keys in ({"drop": {"kind": ["catch"]}}, {"keep": {"kind": ["main"]}}):
        before = earlier(trials, **keys)
        assert 5 not in before.index and before[6] == 5
        assert list(before.index[before.isna()]) == [0, 11, 21, *range(60, 480, 60)]
        assert (before.dropna() == before.dropna().index - 1).all()
    twice = earlier(trials, "confidence ~ previous(previous(place))")
    assert twice[7] == 5 and twice[[1, 11, 12, 61]].isna().all()


def test_other_screens_and_other_people_between_two_trials_are_no_gap():
    screens = NUMBERED[["subject"]].assign(kind="fixation", rt=500)
    mixed = pd.concat([screens, NUMBERED]).sort_index(kind="stable")
    mixed = mixed.iloc[np.argsort(mixed.index % 60, kind="stable")].reset_index(drop=True)
    before = earlier(mixed, keep={"kind": ["main"]}).dropna()
    assert len(before) == 8 * 59 and (before == before.index - 1).all()


def test_the_files_own_numbers_show_a_deleted_row_a_new_session_and_a_sorted_file():
    trials = NUMBERED.assign(trial=NUMBERED.index % 30, session=NUMBERED.index // 30 % 2)
    before = earlier(trials.drop(index=7))
    assert list(before.index[before.isna()]) == [0, 8, *range(30, 480, 30)]
    with pytest.raises(InputError, match="cannot trust the order"):
        earlier(trials.sort_values(["subject", "contrast"], kind="stable"))


def test_a_regression_changes_no_other_table():
    pauses = TRIALS[["subject", "age"]].drop_duplicates()
    trials = pd.concat([TRIALS, pauses]).sort_values("subject", kind="stable")
    plain, asked = api.Study.from_frame(trials, **KEYS), study("confidence ~ age", trials)
    pd.testing.assert_frame_equal(plain.table("accounting"), asked.table("accounting"))
