"""Exports with their own quirks, and designs beyond two choices with a rating."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from conflab import api
from conflab.errors import InputError

ROLES = {"participant": "subject", "confidence": "confidence", "correct": "correct"}


def test_a_condition_called_null_is_kept(case):
    keys = {"levels": {"condition": ["null", "weak", "strong"]}}
    for changes in ({}, keys | {"difficulty": {"column": "condition", "harder": "lower"}}):
        study = case("level_called_null", **changes)
        assert study.table("trials")["condition"].value_counts()["null"] == 96
        assert set(study.table("descriptives")["condition"]) == {"null", "weak", "strong"}
    assert study.table("trials").groupby("condition")["patterns:difficulty"].count().min() == 96


def test_a_frequent_na_is_asked_about_and_a_rare_one_is_missing(trials, study):
    with pytest.raises(InputError, match="'NA' may be a level or a missing value"):
        study(trials.replace({"trained": "NA"}))
    assert set(study(levels={"group": ["control", "NA"]}).all_trials["group"]) == {"control", "NA"}
    trials.loc[:3, "instruction"] = "NA"
    trials.loc[trials.index % 48 > 0, "group"] = "NA"
    assert study(trials).all_trials[["instruction", "group"]].isna().sum().tolist() == [4, 0]


def test_qualtrics_rows_of_questions_are_looked_past(case):
    ours = case("qualtrics_headers").table("trials")
    pd.testing.assert_frame_equal(ours, case("own_profile").table("trials"))


def test_a_row_for_each_person_is_unfolded(trials, study):
    keys = {"within": ["contrast"], "columns": ROLES}
    expected = study(trials, **keys).all_trials
    long = trials.assign(loop=trials.index % 48 + 1)
    wide = long.pivot(
        index=["subject", "group"], columns="loop", values=["confidence", "correct", "contrast"]
    )
    wide = wide.set_axis([f"{loop}_{name}" for name, loop in wide], axis="columns").reset_index()
    notes = pd.DataFrame(
        [dict.fromkeys(wide, "How sure,\nare you?"), {h: json.dumps({"ImportId": h}) for h in wide}]
    )
    columns = {"participant": "subject", "confidence": "#_confidence", "correct": "#_correct"}
    read = study(
        pd.concat([notes, wide]), wide=True, columns=columns, within=["#_contrast"]
    ).all_trials
    pd.testing.assert_frame_equal(read.rename(columns={"#_contrast": "contrast"}), expected)


def test_a_nested_column_of_parquet_that_nothing_uses_is_ignored(case):
    from conflab.trials.formats import open_file
    from harness import PROJECT

    file = open_file(PROJECT / "tests/cases/parquet_struct/trials.parquet", [])
    assert "" in file.headings and len(file.read(list(filter(None, file.headings))).cells)


def test_accuracy_follows_from_stimulus_and_response_beside_options(case):
    read = case("options_without_correct").table("trials")
    raw = pd.read_csv("trials.csv")
    assert read["correct"].tolist() == (raw["stim"] == raw["resp"]).tolist()
    assert read["options:choice"].tolist() == (2 - read["correct"]).tolist()


def test_an_estimates_error_is_a_measure_in_a_task_with_no_right_answer(case):
    derive = {"error": {"column": "report", "minus": "target", "period": 360}}
    study, raw = case("no_accuracy", derive=derive, measures=["error"]), pd.read_csv("trials.csv")
    angle = np.degrees(np.angle(np.exp(1j * np.radians(raw["report"] - raw["target"]))))
    assert study.table("trials")["error"].tolist() == pytest.approx(np.abs(angle).tolist())
    assert set(study.table("anova")["measure"]) == {"confidence", "error"}


def test_factors_are_split_out_of_one_column(trials, study):
    expected = study(trials).all_trials
    joined = trials.assign(cell=trials["contrast"].astype(str) + " " + trials["instruction"])
    derive = {"contrast": {"column": "cell", "split": " ", "part": 1}}
    derive["instruction"] = {"column": "cell", "split": " ", "part": -1}
    read = study(joined.drop(columns=list(derive)), derive=derive).all_trials
    pd.testing.assert_frame_equal(read, expected)
    derive["instruction"]["part"] = 3
    with pytest.raises(InputError, match=r"column 'cell', row 2: .* has no part 3"):
        study(derive=derive)


def test_identifier_and_group_can_come_from_a_files_name(trials, study):
    expected = study(trials).all_trials
    for (name, group), own in trials.groupby(["subject", "group"]):
        own.drop(columns=["subject", "group"]).to_csv(f"{name}_{group}.csv", index=False)
    derive = {
        h: {"column": "(file)", "split": "_", "part": n} for h, n in (("subject", 1), ("group", 2))
    }
    pd.testing.assert_frame_equal(study(data="0*.csv", derive=derive).all_trials, expected)


def test_a_number_is_binned_at_cuts_or_at_each_persons_quantiles(trials, study):
    trials["strength"] = np.random.default_rng(0).random(192) * trials["subject"].astype(int)
    derive = {"third": {"column": "strength", "bins": 3, "labels": ["low", "middle", "high"]}}
    derive["cut"] = {"column": "contrast", "cuts": [8]}
    prepared = study(trials, derive=derive, within=["third", "cut"])
    thirds = trials.groupby("subject")["strength"].transform(pd.qcut, 3, labels=False)
    assert prepared.all_trials["third"].tolist() == [["low", "middle", "high"][n] for n in thirds]
    assert (
        prepared.all_trials["cut"].tolist()
        == np.where(trials["contrast"] < 8, "under 8", "8 or more").tolist()
    )
    assert prepared.settings["arguments"]["orders"]["third"] == ["low", "middle", "high"]


@pytest.fixture
def listed(trials, here):
    table = pd.DataFrame({"ID": [4, 3, 2, 1, 9], "anxiety": [40, 10, 30, 20, 99]})
    table["group"] = ["trained", "control", "trained", "control", "control"]
    table.to_csv("people.csv", index=False, sep=";")
    return table


def test_a_table_of_participants_is_joined_by_identifier(trials, listed, study):
    expected, bare = study(trials).all_trials, trials.drop(columns="group")
    prepared = study(bare, data="*.csv", participants="people.csv")
    pd.testing.assert_frame_equal(prepared.all_trials, expected)
    assert prepared.settings["files"] == ["trials.csv", "people.csv"]
    keys = {"derive": {"half": {"column": "anxiety", "bins": 2}}, "between": ["half"]}
    halves = study(participants={"file": "people.csv", "column": "id"}, **keys).all_trials
    assert halves.groupby("participant")["half"].first().tolist() == [1, 2, 1, 2]
    keys = {"columns": ROLES, "confidence_scale": [1, 4], "between": ["group"], "missing": [-99]}
    frames = api.Study.from_frame(bare, participants=listed, **keys).table("trials")
    assert frames["group"].tolist() == expected["group"].tolist()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda t: t[1:], "trials.csv, column 'subject', row 146: '004' is not in column 'ID'"),
        (lambda t: pd.concat([t, t[:1]]), "people.csv, column 'ID', row 7: '4' is listed twice"),
        (lambda t: t.assign(group="trained"), "row 2: 'control' is not what people.csv says"),
    ],
)
def test_a_table_of_participants_that_does_not_fit_is_refused(
    spoil, message, trials, listed, study
):
    spoil(listed).to_csv(Path("people.csv"), index=False)
    with pytest.raises(InputError, match=message):
        study(trials, participants="people.csv")


def test_a_level_in_single_precision_is_the_same_level(trials, study):
    contrast = trials["contrast"] / 100
    single = contrast.mask(trials["subject"] == "002", contrast.astype("float32").astype(float))
    assert (
        study(trials.assign(contrast=single)).all_trials["contrast"].tolist() == contrast.tolist()
    )


def test_a_level_that_is_written_once_a_block_can_be_filled_down(trials, study):
    trials = trials.sort_values(["subject", "instruction"])
    expected = study(trials).all_trials
    once = trials["instruction"].mask(trials.duplicated(["subject", "instruction"]))
    with pytest.raises(InputError, match="'fill_down'"):
        study(trials.assign(instruction=once))
    pd.testing.assert_frame_equal(study(fill_down="instruction").all_trials, expected)


def test_a_workbook_may_have_a_sheet_for_each_person(trials, study):
    columns = {"confidence": "confidence", "correct": "correct"}
    expected = study(trials, columns=ROLES).all_trials
    with pd.ExcelWriter("book.xlsx") as book:
        pd.DataFrame({"Notes": ["none"]}).to_excel(book, sheet_name="notes")
        for name, own in trials.groupby("subject"):
            own.drop(columns="subject").to_excel(book, sheet_name=name, index=False)
    pd.testing.assert_frame_equal(
        study(data="book.xlsx", sheet="*", columns=columns).all_trials, expected
    )
