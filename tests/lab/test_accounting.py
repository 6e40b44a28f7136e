"""Every row that is read is a trial that is analysed, or is counted under one reason."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conflab import api
from conflab.errors import InputError
from conflab.lab.examples import two_choices
from conflab.lab.summary import summary

ROLES = {"participant": "subject", "confidence": "confidence", "stimulus": "stimulus"}
ROLES |= {"response": "response", "decision_rt": "rt", "confidence_rt": "rt_conf"}
KEYS = ["participant", "group", "instruction"]


@given(st.integers(0, 9999))
def test_rows_read_are_the_trials_plus_each_reason_by_participant_and_condition(seed):
    rng, rows = np.random.default_rng(seed), two_choices(6, 60).drop(columns="simulated")
    share = rng.uniform(0, 0.15, 4)
    practice, broken, late, slow = rng.random((4, len(rows))) < share[:, None]
    practice[0] = broken[1] = True
    rows = rows.assign(phase=np.where(practice, "practice", "main"), broken=1 * broken)
    rows = rows.assign(
        response=rows["response"].mask(late), rt=rows["rt"].mask(slow, rows["rt"] + 9000)
    )
    study = api.Study.from_frame(
        rows,
        columns=ROLES,
        confidence_scale=[1, 4],
        rt_unit="ms",
        within=["instruction"],
        between=["group"],
        missing=[-99],
        keep={"phase": "main"},
        drop={"broken": 1},
        exclude={"max_rt": 8, "participants": {"002": "fell asleep"}},
    )
    reasons = {"keep": practice, "drop": broken, "no_response": late}
    reasons |= {"participants": rows["subject"] == "002", "max_rt": slow}
    fate = np.select(list(reasons.values()), list(reasons), "analysed")
    expected = pd.crosstab([rows["subject"], rows["group"], rows["instruction"]], fate)
    table = study.table("accounting").set_index(KEYS)
    assert table[list(expected)].to_dict() == expected.to_dict()
    assert table["rows_read"].to_dict() == expected.sum(axis="columns").to_dict()
    trials, log = study.table("trials"), study.table("exclusions")
    assert table["lacking_confidence"].sum() == trials["confidence"].isna().sum()
    each = log.groupby("participant")["trials_removed"].sum()
    assert set(each.add(trials["participant"].value_counts(), fill_value=0)) == {60}
    steps = study.table("exclusion_summary")
    assert steps["trials_left"].tolist() == (len(rows) - steps["trials_removed"].cumsum()).tolist()


def test_training_rows_are_counted_in_the_exclusions(case):
    study = case("init_training_rows")
    assert len(study.table("trials")) == 480
    assert study.table("exclusions").groupby("rule")["trials_removed"].sum().to_dict() == {
        "keep": 144
    }


def test_someone_who_is_dropped_is_counted_but_not_named(study):
    trials = two_choices(6, 48).assign(correct=1).replace({"003": "Withdrawn Name"})
    trials.loc[trials["subject"] == "Withdrawn Name", "group"] = "own group"
    prepared = study(trials, drop={"subject": "withdrawn name"})
    assert prepared.cleaned.log.to_numpy().tolist() == [["(left out 1)", "drop", 48]]
    assert prepared.cleaned.summary[
        ["participants_removed", "participants_left"]
    ].values.tolist() == [[1, 5]]
    assert not {"Withdrawn Name", "own group"} & set(prepared.left_out.to_numpy().ravel())


def test_rows_of_instructions_and_of_ratings_are_counted_apart(study):
    screens = ["a,intro,,,", "a,choice,1,,", "a,rating,,3,", "a,choice,0,,", "a,rating,,1,"]
    Path("trials.csv").write_text("\n".join(["id,task,correct,rating,note", *screens]))
    columns = {"participant": "id", "correct": "correct"}
    columns["confidence"] = {"column": "rating", "from": {}}
    prepared = study(columns=columns, within=[], between=[])
    assert prepared.all_trials["confidence"].tolist() == [3, 1]
    assert prepared.left_out.values.tolist() == [["a", "not_a_trial", 1], ["a", "later_row", 2]]


def test_an_aborted_run_is_skipped_and_listed(case, study):
    assert len(case("aborted_file").table("trials")) == 288
    Path("data/P8.csv").touch()
    Path("data/P9.csv").write_text(Path("data/P1_conf_2024.csv").read_text().split("\n")[0])
    columns = {"participant": "participant", "confidence": "slider.response"}
    keys = {"data": "data/*.csv", "columns": columns, "within": ["condition"], "between": []}
    prepared = study(**keys)
    assert "aborted: data/P7_conf.csv, data/P8.csv, data/P9.csv" in summary(prepared)
    assert prepared.cleaned.summary[["rule", "trials_removed"]].values.tolist() == [
        ["aborted_file", 1]
    ]

    whole = Path("data/P3_conf_2024.csv")
    whole.write_text(whole.read_text().replace("slider.response", "slider_2.response"))
    with pytest.raises(InputError, match=r"P3_conf_2024.csv.* no column .*'skip_files'"):
        study(**keys)
    assert len(study(**keys, skip_files="data/P3*").all_trials) == 240


def test_a_row_of_totals_is_nobody(trials, study):
    total = {"subject": "Total", "correct": trials["correct"].sum(), "rt": trials["rt"].sum()}
    summed = study(pd.concat([trials, pd.DataFrame([total])])).cleaned.summary
    assert summed[["rule", "trials_removed", "participants_removed"]].values.tolist() == [
        ["not_a_trial", 1, 0]
    ]
