"""Files as labs bring them give a clean file's trials, or one message that names the cause."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from arro3.core import Array, DataType, Table
from arro3.io import write_parquet
from hypothesis import given
from hypothesis import strategies as st

from conflab.errors import InputError
from conflab.lab.examples import two_choices
from conflab.lab.study_file import load_study_file
from conflab.trials import delimited
from conflab.trials.delimited import read_delimited, to_number

PATH = Path("trials.csv")


def text(table, **options):
    return table.to_csv(index=False, **options)


def workbook(table):
    with pd.ExcelWriter(PATH.open("wb"), engine="openpyxl") as book:
        pd.DataFrame({"Notes": ["none"]}).to_excel(book, sheet_name="notes")
        table.to_excel(book, sheet_name="data", index=False, startrow=2, startcol=1)


def parquet(table):
    def array(column):
        words = column.dtype == "str"
        return Array(column.tolist(), DataType.string()) if words else Array(column.to_numpy(float))

    write_parquet(Table.from_pydict({n: array(c) for n, c in table.items()}), str(PATH))


def shouting(table):
    last = table.index >= len(table) - 3
    table = table.assign(instruction=table["instruction"].mask(last, lambda c: c.str.upper() + " "))
    return text(table.rename(columns=lambda name: f" {name.upper()} "))


FORMS = {
    "tabs": lambda t: text(t, sep="\t"),
    "decimal commas": lambda t: text(t, sep=";", decimal=","),
    "quoted decimal commas": lambda t: text(t, decimal=","),
    "byte-order mark": lambda t: text(t, lineterminator="\r\n").encode("utf-8-sig"),
    "windows": lambda t: text(t).encode("cp1252"),
    "utf-16": lambda t: text(t, sep="\t").encode("utf-16"),
    "decomposed accent": lambda t: text(t).replace("é", "e\u0301", 1),
    "case and spaces": shouting,
    "title and empty rows": lambda t: (
        "My study, by subject\n\n" + text(t).replace("\n", "\n,,\n\n")
    ),
    "joined files": lambda t: text(t[:50]) + text(t[50:]),
    "TRUE": lambda t: text(t.assign(correct=t["correct"].map({1: "TRUE", 0: "FALSE"}))),
    "words": lambda t: text(t.assign(correct=t["correct"].map({1: "Correct", 0: "incorrect"}))),
    "psychopy lists": lambda t: text(t.assign(rt=t["rt"].map("[{}]".format))),
    "excel": workbook,
    "parquet": parquet,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_trials_of_a_clean_file(form, trials, study):
    trials = trials.assign(rt=trials["rt"] + 0.25).replace({"accuracy": "précision"})
    clean = study(trials).all_trials
    assert clean["participant"].unique().tolist() == ["001", "002", "003", "004"]
    assert clean["decision_rt"].tolist() == (trials["rt"] / 1000).tolist()
    if content := FORMS[form](trials):
        PATH.write_bytes(content if isinstance(content, bytes) else content.encode())
    pd.testing.assert_frame_equal(study().all_trials, clean)


def test_a_file_for_each_participant_may_lend_its_name(trials, study):
    clean = study(trials).all_trials
    Path("my data").mkdir()
    for name, own in trials.groupby("subject"):
        own.drop(columns="subject").to_csv(f"my data/{name}.csv", index=False)
    Path("my data/~$001.csv").write_text("locked")
    columns = {"confidence": "confidence", "correct": "correct", "decision_rt": "rt"}
    pd.testing.assert_frame_equal(study(data="my data/*.csv", columns=columns).all_trials, clean)


def test_a_rating_on_a_later_row_belongs_to_the_trial_before_it(study):
    Path("trials.csv").write_text(
        "id,task,stimulus,response,correct\n"
        'a,intro,"<p>Hello,\nyou</p>",,\n'
        "a,choice,,f,true\na,fixation,,,\na,rating,,3,\n"
        "a,choice,,f,false\n"
        f'a,choice,,j,false\na,rating,,"{json.dumps({"Q0": 1}).replace(chr(34), 2 * chr(34))}",\n'
    )
    rating = {"column": "response", "from": {"task": "rating"}}
    columns = {"participant": "id", "correct": "correct", "confidence": rating}
    read = study(columns=columns, keep={"task": "choice"}, within=[], between=[]).all_trials
    assert read["correct"].tolist() == [1, 0, 0]
    assert read["confidence"].fillna(0).tolist() == [3, 0, 1]


def test_correctness_follows_from_stimulus_and_response_in_any_codes(trials, study):
    keys = trials.assign(response=trials["response"].map({"L": "['f']", "R": "['j']"}))
    keys.loc[0, "response"] = "None"
    columns = {"participant": "subject", "confidence": "confidence", "stimulus": "stimulus"}
    columns["response"] = "response"
    with pytest.raises(InputError, match=r"column 'response', row 3: .* none of the stimuli"):
        study(keys, columns=columns)
    read = study(columns=columns, recode={"response": {"f": "L", "j": "R"}}).all_trials
    assert read["correct"].tolist() == trials["correct"][1:].tolist()


def cell(column, value):
    def change(table):
        table = table.astype(object)
        table.loc[5, column] = value
        return table

    return change


@pytest.mark.parametrize(
    ("spoil", "changes", "message"),
    [
        (
            lambda t: t.rename(columns={"rt": "rt_"}),
            {},
            "row 1: .* no column 'rt'. Did you mean 'rt_'",
        ),
        (
            cell("confidence", 5),
            {},
            "trials.csv, column 'confidence', row 7: '5' is outside .* 1 to 4",
        ),
        (cell("rt", "slow"), {}, "trials.csv, column 'rt', row 7: 'slow' is not a number"),
        (cell("rt", "1,234"), {}, "row 7: '1,234' has a thousands separator"),
        (cell("rt", -5), {}, "row 7: '-5' is a negative time"),
        (cell("contrast", "#DIV/0!"), {}, "column 'contrast', row 7: .* is text among numbers"),
        (cell("correct", 2), {}, "column 'correct', row 7: '2' says neither"),
        (cell("subject", ""), {}, "column 'subject', row 7: '' is empty"),
        (cell("subject", "NA"), {}, "column 'subject', row 7: 'NA' names nobody"),
        (cell("group", "trained"), {}, "column 'group', row 7: .* participant 001.*'within'"),
        (lambda t: t[:48], {}, "there is 1 participant"),
        (lambda t: t[:144], {}, "the group trained has fewer than 2"),
        (lambda t: t[:0], {}, "has no rows"),
        (None, {"exclude": {"min_rt": 200}}, "min_rt: 200 leaves no trials.*in seconds"),
        (None, {"exclude": {"min_accuracy": 60}}, "'exclude.min_accuracy'.*share from 0 to 1"),
        (None, {"rt_unit": "s"}, "median time is .* Check 'rt_unit'"),
        (None, {"rt_unit": None}, "study.yaml: 'rt_unit' is not filled in"),
        (None, {"rt_unit": "FILL_IN"}, "FILL_IN is left in 'rt_unit'"),
        (None, {"withn": []}, "no key 'withn'. Did you mean 'within'"),
        (None, {"within": ["group"], "between": []}, "List it under 'between'"),
        (None, {"within": ["rt"]}, "column 'rt': 1.. levels, and the limit"),
        (None, {"drop": {"instruction": "sped"}}, "no row holds 'sped'.*Did you mean 'speed'"),
        (None, {"missing": {"confidense": [9]}}, "Did you mean 'confidence'"),
        (None, {"tukey": ["contrast:grup"]}, "Did you mean 'group'"),
        (None, {"data": "other*.csv"}, "no file matches 'other"),
        (None, {"name": "../up"}, "'name'.*letters, digits"),
        (None, {"name": "demo"}, "which conflab uses"),
    ],
)
def test_bad_input_is_named_with_its_remedy(spoil, changes, message, trials, study):
    with pytest.raises(InputError, match=message):
        study(spoil(trials) if spoil else trials, **changes)


def test_a_copy_of_a_file_is_not_counted_twice(trials, study):
    trials.to_csv("trials copy.csv", index=False)
    with pytest.raises(InputError, match=r"copy.csv, row 2 stand again from trials.csv, row 2"):
        study(trials, data="*.csv")


def test_limits_are_refused(trials, study, monkeypatch):
    wide = two_choices(4, 96).assign(correct=1).assign(**dict.fromkeys("abc", np.arange(384) % 24))
    with pytest.raises(InputError, match="27,648 cells"):
        study(wide, within=["a", "b", "c"])
    monkeypatch.setattr(delimited, "MAX_ROWS", 100)
    with pytest.raises(InputError, match="more than 100 rows"):
        study(trials)


def test_a_study_file_keeps_text_as_typed_and_refuses_a_repeated_key(here):
    lines = "name: a\ndata: s.yaml\nconfidence_scale: [1, 4]\ndrop: {no: [007, off]}\n"
    lines += "columns: {participant: 010, confidence: c, correct: on}\n"
    Path("s.yaml").write_text(lines)
    settings, _ = load_study_file(Path("s.yaml"))
    assert (
        settings["drop"] == {"no": ["007", "off"]} and settings["columns"]["participant"] == "010"
    )
    Path("s.yaml").write_text(lines + "name: b\n")
    with pytest.raises(InputError, match="line 6: 'name' is set twice"):
        load_study_file(Path("s.yaml"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a,b\n1,2\n\n3,4,5\n", "row 4: more cells"),
        (b'a,b\n1,2\n"3,4\n5,6\n', "row 3: a quotation mark"),
        (b"a,b,a\n1,2,3\n", "two columns are headed 'a'"),
        (b"\0\1\2", "not text"),
        (b"", "The file is empty"),
    ],
)
def test_broken_text_is_refused_with_its_row(content, message, here):
    PATH.write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_delimited(PATH, ["a", "b"])


@pytest.mark.parametrize(("mark", "other"), [",.", ".,"])
def test_a_mark_is_not_taken_for_decimal_if_the_file_has_the_other(mark, other, here):
    def payments(second, share):
        PATH.write_text(f"paid;share\n11{mark}744;1\n{second};{share}\n")
        return read_delimited(PATH, ["paid", "share"]).numbers("paid").tolist()

    with pytest.raises(InputError, match=r"column 'paid', row 2: .* thousands separator"):
        payments(f"2{mark}500", f"0{other}5")
    assert payments(f"2{mark}500", f"0{mark}5") == [11.744, 2.5]
    assert payments(f"2{mark}5", f"0{other}5") == [11.744, 2.5]


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_number_is_read_exactly_with_either_decimal_mark(value):
    assert to_number(repr(value)) == to_number(repr(value).replace(".", ",")) == value
    assert to_number(f"{value + 0.0:,.1f}") == float(f"{value:.1f}")
