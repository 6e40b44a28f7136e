"""The authors' files as a trial table. Nothing that identifies or describes a person is in it."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflab.studies.comay2023.design import CORRECT, DUD, RIVAL, cloud_stimuli, size_stimuli
from conflab.tables import stack
from conflab.trials.delimited import TextTable, read_delimited

COMMON = (
    *("Nsujeto", "Trial_number", "Nalternativas", "Response", "binary_correct"),
    *("Confidence", "RT_type1", "RT_Confidence"),
)
CLOUD_COLUMNS = ("distance_ratio", "sd", "color_nube3")
# The two columns code the shapes in opposite ways. A response above 2 is a dud.
CIRCLE_RESPONSE, SQUARE_RESPONSE = 1, 2
DUD_SHAPES = {0.0: "none", 1.0: "square", 2.0: "circle"}


def read_trials(files: list[Path], settings: dict[str, Any]) -> pd.DataFrame:
    return stack(_read_file(file, settings["design"]) for file in files)


def read_people(files: list[Path]) -> pd.DataFrame:
    """What describes each person, for group figures only."""
    return stack(map(_people, files)).drop_duplicates("participant")


def dud_size_column(design: dict[str, Any]) -> str:
    return "StimValDud" if max(design["alternatives"]) > 3 else "StimVal3"


def _read_file(path: Path, design: dict[str, Any]) -> pd.DataFrame:
    size_task = design["task"] == "size"
    own = ("StimVal", dud_size_column(design), "n3SquareOrCircle") if size_task else CLOUD_COLUMNS
    table = read_delimited(path, [*COMMON, *own])
    trials = pd.DataFrame(
        {
            "participant": _participants(table),
            "trial": table.whole_numbers("Trial_number"),
            "alternatives": table.codes("Nalternativas", design["alternatives"]),
            "correct": table.codes("binary_correct", (0, 1)),
            "confidence": table.numbers("Confidence", 0, 1),
            "decision_rt": table.whole_numbers("RT_type1") / 1000,
            "confidence_rt": table.whole_numbers("RT_Confidence") / 1000,
        }
    )
    table.require_unique(trials[["participant", "trial"]], "Trial_number")
    response = table.codes("Response", range(6))
    if size_task:
        stimuli, chose_dud = _size_columns(table, design, response), response > SQUARE_RESPONSE
    else:
        stimuli = _cloud_columns(table, trials["alternatives"])
        chose_dud = response == table.numbers("color_nube3")
    possible = ~chose_dud | (trials["alternatives"] > 2)
    table.require(possible, "Response", "is a dud, but none was shown. Correct the row")
    return trials.assign(
        correctness=trials["correct"].map({0: "error", 1: "correct"}),
        choice=np.select([trials["correct"] == 1, chose_dud], [CORRECT, DUD], RIVAL),
        **stimuli,
    )


def _size_columns(table: TextTable, design: dict[str, Any], response: pd.Series) -> dict[str, Any]:
    difficulty = table.numbers("StimVal", 0, 1)
    dud_size = table.numbers(dud_size_column(design), 0, 1)
    return {
        "difficulty": difficulty,
        "dud_size": dud_size,
        "dud_shape": table.codes("n3SquareOrCircle", DUD_SHAPES),
        "circle_choice": (response == CIRCLE_RESPONSE).astype(int),
        "square_choice": (response == SQUARE_RESPONSE).astype(int),
        **size_stimuli(difficulty, dud_size),  # The file's area columns are garbled.
    }


def _cloud_columns(table: TextTable, alternatives: pd.Series) -> dict[str, Any]:
    ratio, sd = table.numbers("distance_ratio", low=2), table.numbers("sd", low=1)
    stimuli = cloud_stimuli(ratio.to_numpy(), alternatives.to_numpy(), sd.to_numpy())
    return {"difficulty": (1 / ratio).round(3), **stimuli}


def _participants(table: TextTable) -> pd.Series:
    numbers = table.whole_numbers("Nsujeto")
    return numbers.map({number: str(number) for number in numbers.unique()})


def _people(path: Path) -> pd.DataFrame:
    table = read_delimited(path, ["Nsujeto", "Gender", "Age", "Mobile"])
    columns = {
        "participant": _participants(table),
        "female": table.cells["Gender"].isin(["f", "F"]),
        "age": table.numbers("Age", optional=True),
        "mobile": table.numbers("Mobile", 0, 1, optional=True),
    }
    return pd.DataFrame(columns)
