import numpy as np
import pandas as pd
import pytest

from conflab.errors import InputError
from conflab.trials.dual_decisions import read_dual_decisions

BY_TRIAL = {"participant": "id", "trial": "n", "stimulus_1": "s1", "stimulus_2": "s2"}
BY_TRIAL |= {"response_1": "r1", "response_2": "r2"}
TRIALS = "id,n,s1,s2,r1,r2\n007,1,0.5,1,1,1\n007,2,-2,-0.25,1,1\n007,3,-1,3,0,0\n007,4,1,-1,0,0\n"
BY_DECISION = {"participant": "id", "trial": "n", "decision": "d", "stimulus": "s", "response": "r"}
DECISIONS = """id,n,d,s,r
007,1,1,0.5,1
007,1,2,1,1
007,2,2,-0.25,1
007,2,1,-2,1
007,3,1,-1,0
007,4,1,1,0
007,4,2,-1,0
007,3,2,3,0
"""


@pytest.fixture
def read(tmp_path):
    def read_texts(texts, columns=BY_TRIAL, **options):
        texts = [texts] if isinstance(texts, str) else texts
        paths = [tmp_path / f"file{number}.csv" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode())
        return read_dual_decisions(paths, columns, **options)

    return read_texts


def without(columns, *keys):
    return {key: heading for key, heading in columns.items() if key not in keys}


@pytest.mark.parametrize(
    "text, columns",
    [
        (TRIALS, BY_TRIAL),
        (TRIALS, without(BY_TRIAL, "trial")),
        (DECISIONS, BY_DECISION),
        ("\ufeffPilot\r\n" + TRIALS.replace(",", ";").replace(".", ",").upper(), BY_TRIAL),
    ],
)
def test_each_layout_gives_the_same_trials(read, text, columns):
    assert read(text, columns).to_dict("list") == {
        "participant": ["007"] * 4,
        "trial": [1, 2, 3, 4],
        "strength_1": [0.5, 2, 1, 1],
        "strength_2": [1, 0.25, 3, 1],
        "correct_1": [1, 0, 1, 0],
        "correct_2": [1, 0, 0, 1],
        "right_2": [1, 1, 0, 0],
        "correct": [1, 0, 1, 0],
    }


def test_amounts_words_and_file_names(read):
    columns = {"trial": "n", "decision": "d", "left": "a", "right": "b", "response": "r"}
    text = "n,d,a,b,r\n1,1,60,30,F\n1,2,20,80,j\n"
    trial = read(text, columns, responses={"left": "f", "right": "J"}).iloc[0]
    assert [trial.participant, trial.correct_1, trial.correct_2] == ["file0", 1, 1]
    assert [trial.strength_1, trial.strength_2] == pytest.approx(np.log([2, 4]))


def test_a_stimulus_of_zero_strength_takes_its_side_from_the_rule(read):
    trials = read("id,n,s1,s2,r1,r2\na,1,0,1,0,1\na,2,0,-1,0,1\na,3,1,0,0,0\n")
    assert trials[["correct_1", "correct_2"]].to_numpy().tolist() == [[1, 1], [0, 0], [0, 1]]
    both = "id,n,s1,s2,r1,r2,ok\na,1,0,0,0,1,TRUE\n"
    assert read(both, BY_TRIAL | {"correct_1": "ok"})["correct_2"].tolist() == [1]
    with pytest.raises(InputError, match="two stimuli of zero strength"):
        read(both)


def test_sessions_may_reuse_trial_numbers_only_if_they_are_named(read):
    with pytest.raises(InputError, match=r"file1.csv.*row 2: trial 1 .* occurs twice.*'session'"):
        read([TRIALS, TRIALS])
    days = [f"id,n,s1,s2,r1,r2,day\na,1,1,1,1,1,{day}\n" for day in (1, 2)]
    assert read(days, BY_TRIAL | {"session": "day"})["session"].equals(pd.Series(["1", "2"]))


@pytest.mark.parametrize(
    "text, columns, message",
    [
        (
            TRIALS.replace("-1,3,", "-1,-3,"),
            BY_TRIAL,
            "column 's2', row 4: trial 3 of participant 007 breaks the task's rule: decision 1 was "
            "correct, so stimulus 2 must be on the right. 1 of 4",
        ),
        (DECISIONS.replace("-0.25", "0.25"), BY_DECISION, "'s', row 4: trial 2 .* an error"),
        (DECISIONS.replace("007,3,2,3,0\n", ""), BY_DECISION, "row 6: trial 3 .* only one"),
        (DECISIONS.replace("007,3,2", "007,3,3"), BY_DECISION, "'d', row 9: '3' is no known code"),
        (TRIALS.replace("3,0,0", "3,0,"), BY_TRIAL, "'r2', row 4: '' is not one of 0, 1"),
        (TRIALS.replace("007,2,", "007,2.5,"), BY_TRIAL, "row 3: '2.5' is not a whole number"),
        ("id,n,s1,s2,r1,r2,ok\na,1,1,1,1,1,0\n", BY_TRIAL | {"correct_2": "ok"}, "'ok', row 2"),
        (TRIALS, without(BY_TRIAL, "response_2"), "needs 'response_2'"),
        (TRIALS, without(BY_TRIAL, "stimulus_1"), "needs either 'stimulus_1'"),
        (DECISIONS, without(BY_DECISION, "decision"), "cannot have 'stimulus'"),
        (TRIALS, BY_TRIAL | {"response_2": "r1"}, "names 'r1' twice"),
    ],
)
def test_a_fault_is_named(read, text, columns, message):
    with pytest.raises(InputError, match=message):
        read(text, columns)
