"""The authors' files as a trial table. Columns that identify or describe a person are not read."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from conflab.studies.comay2023.design import cloud_stimuli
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
# In the trial table, `choice` is one of these.
CORRECT, RIVAL, DUD = 1, 2, 3


def read_trials(files: list[Path], settings: dict[str, Any]) -> pd.DataFrame:
    return stack(_read_file(file, settings["design"]) for file in files)


def dud_size_column(design: dict[str, Any]) -> str:
    return "StimValDud" if max(design["alternatives"]) > 3 else "StimVal3"


def participants(table: TextTable) -> pd.Series:
    return _whole(table, "Nsujeto").astype(str)


def _whole(table: TextTable, column: str) -> pd.Series:
    """Times are whole milliseconds, so 2,581 has a thousands separator and is not 2.581."""
    values = table.numbers(column, low=0)
    table.require(values % 1 == 0, column, "is not a whole number. Remove any thousands separator")
    return values.astype(int)


def _read_file(path: Path, design: dict[str, Any]) -> pd.DataFrame:
    size_task = design["task"] == "size"
    own = ("StimVal", dud_size_column(design), "n3SquareOrCircle") if size_task else CLOUD_COLUMNS
    table = read_delimited(path, [*COMMON, *own])
    trials = pd.DataFrame(
        {
            "participant": participants(table),
            "trial": _whole(table, "Trial_number"),
            "alternatives": table.codes("Nalternativas", {k: k for k in design["alternatives"]}),
            "correct": table.codes("binary_correct", {0: 0, 1: 1}),
            "confidence": table.numbers("Confidence", 0, 1),
            "decision_rt": _whole(table, "RT_type1") / 1000,
            "confidence_rt": _whole(table, "RT_Confidence") / 1000,
        }
    )
    repeated = trials.duplicated(["participant", "trial"])
    table.require(~repeated, "Trial_number", "occurs twice for this participant. Delete one row")
    response = table.codes("Response", {code: code for code in range(6)})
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
        # The area columns are garbled, so areas are taken from the ratios, with the largest as 1.
        "rival_area": difficulty,
        "dud_area": (difficulty * dud_size).round(12),
    }


def _cloud_columns(table: TextTable, alternatives: pd.Series) -> dict[str, Any]:
    ratio, sd = table.numbers("distance_ratio", low=2), table.numbers("sd", low=1)
    stimuli = cloud_stimuli(ratio.to_numpy(), alternatives.to_numpy(), sd.to_numpy())
    return {"difficulty": (1 / ratio).round(3), **stimuli}
