import numpy as np
import pandas as pd
import pytest

from conflab.engine.settings import load_settings, merge
from conflab.errors import InputError
from conflab.studies.comay2023.reader import read_trials
from conflab.studies.comay2023.simulate import write_raw_file

EXPERIMENTS = load_settings()["studies"]["comay2023"]["experiments"]


def written(tmp_path, experiment, dialect):
    settings = merge(EXPERIMENTS[experiment], {"simulate": {"participants": 4, "dialect": dialect}})
    write_raw_file(tmp_path / dialect, settings, np.random.default_rng(0))
    return tmp_path / dialect


@pytest.mark.parametrize("experiment", ["2", "5"])
def test_the_three_dialects_give_the_same_trials(tmp_path, experiment):
    files = [
        written(tmp_path, experiment, dialect) for dialect in ("semicolons", "commas", "quoted")
    ]
    first, *others = (read_trials([file], EXPERIMENTS[experiment]) for file in files)
    raw = pd.read_csv(files[1])
    assert first["confidence"].tolist() == pytest.approx(raw["Confidence"].tolist())
    assert first["decision_rt"].tolist() == (raw["RT_type1"] / 1000).tolist()
    for other in others:
        pd.testing.assert_frame_equal(first, other, check_exact=True)


@pytest.mark.parametrize(
    ("column", "value", "complaint"),
    [
        ("Confidence", "85", "outside 0 to 1"),
        ("RT_type1", "slow", "not a number"),
        ("RT_type1", "2.5", "not a whole number"),
        ("Nalternativas", "7", "no known code"),
        ("Trial_number", "1", "occurs twice"),
    ],
)
def test_a_bad_cell_is_named_with_its_file_column_and_row(tmp_path, column, value, complaint):
    file = written(tmp_path, "4", "commas")
    table = pd.read_csv(file, dtype=str)
    table.loc[10, column] = value
    table.to_csv(file, index=False)
    with pytest.raises(
        InputError, match=f"commas, column '{column}', row 12: '{value}'.*{complaint}"
    ):
        read_trials([file], EXPERIMENTS["4"])
