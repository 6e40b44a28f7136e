"""Guessed settings as a commented study file."""

from collections.abc import Iterator, Mapping
from textwrap import wrap
from typing import Any

import yaml

from conflab.lab.study_file import FILL_IN

WIDTH = 100
# Keys in the order written, with what each is.
MEANINGS = {
    "name": "results go to results/NAME/",
    "data": "a file or a pattern, relative to this file",
    "sheet": "the sheet of the workbook",
    "simulated": "marks every result as simulated",
    "columns": "",
    "columns.participant": "who took part",
    "columns.confidence": "the rating; higher is surer",
    "columns.correct": "1 or TRUE if right; or give stimulus and response",
    "columns.stimulus": "the right answer",
    "columns.response": "the answer given",
    "columns.decision_rt": "the time to decide",
    "columns.confidence_rt": "the time to rate",
    "rt_unit": "s or ms",
    "confidence_scale": "the scale's ends, as in [1, 4]",
    "within": "factors that vary within a person, as in [A, B]; [] for none",
    "between": "factors that are constant for a person",
    "keep": "only rows with these values are trials",
    "drop": "rows with these values are left out",
    "missing": "codes for a missing value",
    "difficulty": "for the 13 patterns",
    "difficulty.harder": "higher or lower",
    "dual_decision": "a row for each of a trial's two decisions",
    "dual_decision.responses": "the code of each side, as in {left: 0, right: 1}",
}
SECTIONS = ("columns", "difficulty", "dual_decision")
OPTIONAL = {
    "exclude": """exclude:                    # nothing is excluded unless you ask
  min_rt: 0.2               # trials; in seconds, whatever rt_unit is
  max_rt: 10
  min_accuracy: 0.6         # participants
  max_ceiling_share: 0.9    # participants who nearly always give the top rating""",
    "drop": "drop: {COLUMN: [practice]}  # leave rows out; 'keep' does the opposite",
    "missing": "missing: [-99]              # codes for a missing value",
    "difficulty": "difficulty: {column: COLUMN, harder: higher}       # for the 13 patterns",
    "time_pressure": "time_pressure: {column: COLUMN, pressed: [speed]}  # for the 13 patterns",
    "context": "context: {block: COLUMN}                           # for the context test",
    "options": "options: {values: [A, B, C], choice: COLUMN}       # to fit the confidence rules",
}


def study_file(settings: Mapping[str, Any], remarks: Mapping[str, str]) -> str:
    lines = [
        "# Guessed by conflab init. Check each line"
        + f", and replace every {FILL_IN}" * (FILL_IN in str(settings))
        + ".",
        "# docs/study-file.md explains every key.",
        "",
        *_lines(settings, remarks, ""),
        "",
        "# Optional. Remove the # before a key to use it.",
    ]
    unused = (text for key, text in OPTIONAL.items() if key not in settings)
    return "\n".join([*lines, *(f"# {line}" for text in unused for line in text.split("\n")), ""])


def as_yaml(value: Any) -> str:
    """On one line, quoted where YAML needs it."""
    text = yaml.safe_dump(
        [value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**9
    )
    return text.strip()[1:-1]


def _lines(settings: Mapping[str, Any], remarks: Mapping[str, str], section: str) -> Iterator[str]:
    order = {key: place for place, key in enumerate(MEANINGS)}
    indent = "  " * bool(section)
    for key in sorted(settings, key=lambda key: order.get(section + key, -1)):
        nested = not section and key in SECTIONS and settings[key]
        line = f"{indent}{key}:" + ("" if nested else f" {as_yaml(settings[key])}")
        meaning = MEANINGS.get(section + key)
        yield f"{line:<30}  # {meaning}" if meaning else line
        remark = remarks.get(section + key, "")
        yield from (f"{'':<32}# {part}" for part in wrap(" ".join(remark.split()), WIDTH - 34))
        if nested:
            yield from _lines(settings[key], remarks, f"{key}.")
