"""Each of init's guesses is right or FILL_IN, and clear files need no FILL_IN."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from arro3.core import Array, DataType, Table
from arro3.io import write_parquet
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from conflab import api
from conflab.cli import app
from conflab.errors import InputError
from conflab.lab.init.guess import guess_study
from conflab.lab.init.words import words
from harness import PROJECT
from lab.exports import PROGRAMS, invented

pytestmark = pytest.mark.usefixtures("here")
PLAIN = invented().query("~practice").drop(columns="practice").rename(columns={"who": "subject"})


def init(*arguments, output="study.yaml"):
    CliRunner().invoke(app, ["init", *map(str, arguments), "-o", output], catch_exceptions=False)
    return yaml.safe_load(Path(output).read_text())


def init_table(table):
    table.to_csv("t.csv", index=False)
    return init("t.csv")


def init_case(name):
    shutil.copytree(PROJECT / "tests" / "cases" / name, "case")
    return init("case")


def filled_in(**answers):
    """The study with these keys' FILL_IN replaced, by the first offer if no answer is given."""
    lines = Path("study.yaml").read_text().splitlines()
    for number, line in enumerate(lines):
        key, found, _ = line.partition(": FILL_IN")
        if found:
            offer = next(own for own in lines[number:] if own.lstrip().startswith("#   "))
            answer = answers.pop(key.strip(), offer.lstrip()[1:].replace("(nothing)", ""))
            lines[number] = f"{key}: {answer}"
    assert not answers
    Path("study.yaml").write_text("\n".join(lines))
    return api.Study.from_file("study.yaml")


@pytest.mark.parametrize("program", PROGRAMS)
def test_an_export_gives_back_its_trials_without_editing(program):
    guessed = init(program(invented()))
    read = api.Study.from_file("study.yaml").table("trials")
    for column in ("correct", "confidence", "decision_rt", "confidence_rt"):
        assert read[column].tolist() == pytest.approx(PLAIN[column].tolist())
    assert read["participant"].nunique() == 4 and guessed["between"] == []
    assert ["condition" in factor.lower() for factor in guessed["within"]] == [True]
    assert read["stimulus"].str[-1].tolist() == PLAIN["stimulus"].tolist()


SPELLINGS = {
    "participant": "subject Subj_idx subjid ParticipantID pp sub_nr SUBJECT observer",
    "confidence": "confidence Conf cj confRating conf_resp Confidence.Level certainty",
    "correct": "correct ACC isCorrect cor Accuracy resp_correct",
    "stimulus": "stimulus Stim corrAns cresp correct_response target CorrectKey",
    "response": "response Resp choice keypress key_resp.keys Answer",
    "decision_rt": "rt RT_dec ReactionTime response_time decisionRT latency rt1",
    "confidence_rt": "rtconf RTconf conf_rt ConfidenceRT rt_type2 rtcj confidence_time",
}
DECOYS = {
    "slider_start": lambda t: t.index * 7 % 4 + 1,
    "conf_start": lambda t: t.index * 5 % 4 + 1,
    "config": lambda t: t.index % 30,
    "effort": lambda t: t["decision_rt"][::-1].to_numpy(),
    "time_elapsed": lambda t: t["decision_rt"].cumsum(),
    "time": lambda t: t["decision_rt"].cumsum(),
    "mean_rt": lambda t: t["decision_rt"].expanding().mean(),
    "running_acc": lambda t: t["correct"].expanding().mean(),
    "prev_correct": lambda t: t["correct"].shift(fill_value=1),
    "Incorrect": lambda t: 1 - t["correct"],
    "reward": lambda t: t["correct"] * 10,
    "sdt": lambda t: t["stimulus"] + t["response"],
    "high_conf": lambda t: t["confidence"] > 2,
    "fast": lambda t: t["decision_rt"] < 0.9,
    "subtask": lambda t: "dots",
    "item_id": lambda t: t["trial"],
    "conflict": lambda t: t.index * 0.37 % 1,
}


@settings(
    max_examples=25,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.fixed_dictionaries({role: st.sampled_from(own.split()) for role, own in SPELLINGS.items()}),
    st.sets(st.sampled_from(list(DECOYS))),
    st.randoms(use_true_random=False),
)
def test_any_spelling_is_found_among_decoys(headings, decoys, random):
    table = PLAIN.assign(**{name: DECOYS[name] for name in sorted(decoys)})
    table = table.rename(columns={"subject": "participant"}).rename(columns=headings)
    table[random.sample(list(table), table.shape[1])].to_csv("t.csv", index=False)
    guessed = guess_study([Path("t.csv")])[0].settings
    assert guessed["columns"] == headings
    assert guessed["within"] == ["condition"]


def test_words_are_whole():
    assert words("key_resp.RT") == words("keyRespRt") == words("keyresprt")
    assert not {"rt", "confidence", "participant"} & {*words("start effort conflict subtract")}


@pytest.mark.parametrize(
    ("name", "count", "expected"),
    [
        ("init_eprime", 252, {"within": ["Condition"]}),
        ("init_training_rows", 480, {"within": ["condition"], "difficulty": None}),
        ("timeout_code", 252, {"missing": {"response": ["timeout"]}}),
        ("timeout_psychopy", 192, {"within": ["contrast"]}),
        ("two_time_units", 16, {"rt_unit": {"decision_rt": "s", "confidence_rt": "ms"}}),
        ("aborted_file", 288, {"skip_files": None}),
        ("qualtrics_headers", 288, {"between": ["group"]}),
        ("one_file_in_ms", 288, {"rt_unit": "s"}),
    ],
)
def test_a_clear_case_needs_no_editing(name, count, expected):
    guessed = init_case(name)
    assert {key: guessed.get(key) for key in expected} == expected
    assert len(api.Study.from_file("study.yaml").table("trials")) == count


@pytest.mark.parametrize(
    ("name", "answers", "column", "summary", "expected"),
    [
        ("init_slider_start", {"probabilities": "unknown"}, "confidence_rt", "mean", 1.4),
        ("slider_meaning", {"probabilities": "[0.5, 1]"}, "confidence", "max", 100),
        ("parquet_struct", {"probabilities": "unknown"}, "correct", "max", 1),
        ("bipolar_rating", {"confidence_direction": "bipolar"}, "confidence", "max", 4),
        ("no_accuracy", {"confidence_scale": "[1, 4]"}, "participant", "nunique", 3),
        ("reused_id", {"same_id": "several_people"}, "participant", "nunique", 3),
        ("duplicate_trials", {}, "participant", "count", 288),
    ],
)
def test_a_doubtful_case_asks(name, answers, column, summary, expected):
    init_case(name)
    found = filled_in(**answers).table("trials")[column].agg(summary)
    assert found == pytest.approx(expected, rel=0.05)


def test_codes_for_missing_values():
    table = PLAIN.assign(decision_rt=PLAIN["decision_rt"] * 1000, confidence_rt=800)
    table.loc[table.index[:3], "decision_rt"] = 9999
    table.loc[table.index[5:9], "confidence"] = 9
    guessed = init_table(table)
    assert guessed["missing"] == {"decision_rt": ["9999"], "confidence": ["9"]}
    assert guessed["confidence_scale"] == [1, 4]


def test_a_scale_of_nine_keeps_its_top():
    guessed = init_table(PLAIN.assign(confidence=np.arange(len(PLAIN)) * 7 % 9 + 1))
    assert guessed["confidence_scale"] == [1, 9] and "missing" not in guessed


def test_excluded_people_are_asked_about_and_are_no_group():
    guessed = init_table(PLAIN.assign(excluded=PLAIN["subject"].isin(["P1", "P2"])))
    assert guessed["between"] == [] and guessed["drop"] == "FILL_IN"
    assert set(filled_in().table("trials")["participant"]) == {"P3", "P4"}


def test_rivals_and_unnamed_factors_are_asked_about():
    table = PLAIN.rename(columns={"confidence": "conf1"}).assign(font=PLAIN["trial"] // 2 % 2)
    guessed = init_table(table.assign(conf2=table["conf1"][::-1].to_numpy()))
    assert guessed["columns"]["confidence"] == guessed["within"] == "FILL_IN"


def test_a_key_that_is_never_right_is_asked_about():
    late = PLAIN["trial"] % 8 == 0
    sides = PLAIN["stimulus"].map({"f": "left", "j": "right"})
    table = PLAIN.assign(stimulus=sides, response=PLAIN["response"].mask(late, "x"))
    assert init_table(table.assign(correct=PLAIN["correct"].mask(late, 0)))["no_response"]
    assert len(filled_in().table("trials")) == (~late).sum()


def test_headings_that_say_nothing_are_asked_about():
    names = {"subject": "zz", "correct": "treffer", "confidence": "urteil"}
    guessed = init_table(PLAIN.rename(columns=names | {"stimulus": "a", "response": "b"}))
    for role in ("participant", "confidence", "correct", "stimulus", "response"):
        assert guessed["columns"][role] == "FILL_IN"
    assert guessed["within"] == ["condition"]


def test_a_mistyped_group_is_not_passed_over():
    table = PLAIN.assign(group=np.where(PLAIN["subject"] < "P3", "drug", "placebo"))
    table.loc[table.index[3], "group"] = "drug."
    assert init_table(table)["between"] == "FILL_IN"


def test_a_group_that_had_training_is_not_practice():
    guessed = init_table(PLAIN.assign(group=np.where(PLAIN["subject"] < "P3", "training", "rest")))
    assert guessed["between"] == ["group"] and "drop" not in guessed


def test_subfolders_a_table_of_participants_and_our_own_results():
    for who, own in PLAIN.groupby("subject"):
        Path("data", who).mkdir(parents=True)
        own.to_csv(f"data/{who}/run.csv", index=False)
    people = pd.DataFrame({"subject": ["P1", "P2", "P3", "P4"], "group": list("aabb")})
    people.to_csv("people.csv", index=False)
    Path("results/old").mkdir(parents=True)
    PLAIN.to_csv("results/old/trials.csv", index=False)
    guessed = init(".")
    assert guessed["participants"]["file"] == "people.csv" and guessed["between"] == ["group"]
    assert len(api.Study.from_file("study.yaml").table("trials")) == len(PLAIN)
    with pytest.raises(InputError, match="a row for each participant"):
        init("people.csv", output="people.yaml")


def test_names_differ_between_folders_and_name_nobody(monkeypatch):
    for folder in ("exp1", "exp2", "pilot"):
        Path(folder).mkdir()
        PLAIN.to_csv(f"{folder}/trials.csv", index=False)
    PLAIN.query("subject == 'P1'").to_csv("pilot/Full Name.csv", index=False)
    assert init("pilot/Full Name.csv")["name"] == "pilot"
    assert init("exp1/trials.csv", output="exp1/study.yaml")["name"] == "exp1_trials"
    monkeypatch.chdir("exp2")
    assert init("trials.csv")["name"] == "exp2_trials"


def test_a_heading_with_a_line_break_stays_text():
    odd = "font\nwide: true\x07"
    table = PLAIN.assign(**{odd: PLAIN["trial"] // 2 % 2})
    columns = {h: Array(list(map(str, table[h])), DataType.string()) for h in table}
    write_parquet(Table.from_pydict(columns), "t.parquet")
    assert "wide" not in init("t.parquet")
    assert odd in filled_in(within='["font\\nwide: true\\a"]').table("trials").rename(
        columns=lambda name: name.replace("∶", ":")
    )


DUDS = {"answers": "[3, 4]", "no_response": "", "probabilities": "unknown"}
SLIDER = {"probabilities": "unknown"}
SHAPES, CLOUDS = ["StimVal", "Nalternativas"], ["distance_ratio", "Nalternativas"]


@pytest.mark.parametrize(
    ("file", "answers", "count", "within"),
    [
        ("adler2018/data_Adler_2018_Expt1.csv", {}, 47520, ["Difficulty", "Task"]),
        ("comay2023/data_experiment1.csv", DUDS, 11751, SHAPES),
        ("comay2023/data_experiment2.csv", DUDS, 8368, SHAPES),
        ("comay2023/data_experiment3.csv", SLIDER, 6124, CLOUDS),
        ("comay2023/data_experiment4.csv", SLIDER, None, SHAPES),
        ("comay2023/data_experiment5.csv", SLIDER, None, CLOUDS),
        ("confidence_database/data_Maniscalco_2017_expt2.csv", {}, 20873, ["ContrastLevel"]),
        ("confidence_database/data_Yeon_2019.csv", {}, 20160, ["Condition"]),
        ("dual_decision_pilot", {}, 800, []),
        ("hellmann2023/dataKonfMaskTime.csv", {"confidence": "Rating"}, 25920, ["SOA"]),
        ("herregods/DotsTask_sub2.csv", {"drop": "{manipulation: [none]}"}, 713, []),
        ("herregods/Exp2_data_viable.csv", {}, 28623, ["coherence", "manipulation"]),
        ("pratte2010/prm09.txt.gz", {"confidence_direction": "bipolar"}, 46495, []),
    ],
)
def test_public_files_need_only_their_questions_answered(file, answers, count, within, mirror):
    init(mirror / file)
    study = filled_in(**answers)
    assert yaml.safe_load(Path("study.yaml").read_text())["within"] == within
    trials = study.table("trials")
    assert len(trials) == (count or len((mirror / file).read_text().splitlines()) - 1)
    assert 0.6 < trials["correct_1" if "dual" in file else "correct"].mean() < 0.9
