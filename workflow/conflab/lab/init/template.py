"""Guessed settings as a commented study file."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from textwrap import wrap
from typing import Any

import yaml

from conflab.lab.init.draft import Draft
from conflab.lab.init.paths import relative
from conflab.lab.study_file import FILL_IN, left_open

WIDTH = 100
# Keys in the order written, with what each is.
MEANINGS = {
    "name": "results go to results/NAME/; the report shows it",
    "data": "a file or a pattern, relative to this file",
    "skip_files": "files that 'data' matches, but that hold no trials",
    "participants": "a table with a row for each person",
    "same_id": "what an identifier that recurs means",
    "wide": "a row for each person; # is the trial's number",
    "sheet": "the sheet of the workbook",
    "simulated": "marks every result as simulated",
    "columns": "",
    "columns.participant": "who took part",
    "columns.confidence": "the rating",
    "columns.correct": "1 or TRUE if right; or give stimulus and response",
    "columns.stimulus": "the right answer",
    "columns.response": "the answer given",
    "columns.decision_rt": "the time to decide",
    "columns.confidence_rt": "the time to rate",
    "rt_unit": "s or ms",
    "confidence_scale": "the scale's ends, as in [1, 4]",
    "confidence_direction": "which end is surer",
    "exceptions": "rows with another unit or scale",
    "within": "factors that vary within a person, as in [A, B]; [] for none",
    "between": "factors that are constant for a person",
    "keep": "only rows with these values are trials",
    "drop": "rows with these values are left out",
    "missing": "codes for a missing value",
    "no_response": "rows with these values had no response",
    "answers": "real answers that are never right",
    "recode": "values to replace",
    "levels": "the order of a factor's levels",
    "difficulty": "for confidence against difficulty",
    "difficulty.harder": "higher or lower",
    "metacognition": "",
    "metacognition.probabilities": "the chance of being right at each end",
    "dual_decision": "a row for each of a trial's two decisions",
    "dual_decision.responses": "the code of each side, as in {left: 0, right: 1}",
}
SECTIONS = ("columns", "difficulty", "metacognition", "dual_decision")
COMMENTS = " " * 32
OPTIONAL = {
    "exclude": """exclude:                    # nothing is excluded unless you ask
  min_rt: 0.2               # the decision's time, in seconds whatever rt_unit is
  max_rt: 10
  max_confidence_rt: 10     # the rating's time
  rt_sd: 3                  # times beyond 3 SDs of the person's mean
  above_chance: 0.05        # people whose accuracy is not, by a binomial test
  max_rating_share: 0.9     # people who nearly always give one rating
  participants: {ID: REASON}""",
    "drop": "drop: {COLUMN: [practice]}  # leave rows out; 'keep' does the opposite",
    "missing": "missing: {COLUMN: [-99]}    # codes for a missing value",
    "participants": "participants: people.csv    # groups or questionnaires, a row for each person",
    "measures": "measures: [COLUMN]          # further numbers to analyse",
    "derive": """derive:                     # new factors or measures
  level: {column: COLUMN, bins: 3}
  error: {column: COLUMN, minus: COLUMN}""",
    "confidence_cuts": "confidence_cuts: [25, 50, 75]                      # a slider as ratings",
    "difficulty": "difficulty: {column: COLUMN, harder: higher}       # for slopes and patterns",
    "time_pressure": "time_pressure: {column: COLUMN, pressed: [speed]}  # for the 13 patterns",
    "context": "context: {block: COLUMN}                           # for the context test",
    "options": "options: {values: [A, B, C], choice: COLUMN}       # to fit the confidence rules",
}


class _Dumper(yaml.SafeDumper):
    """Keeps every value on one line, and writes it out each time that it occurs."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        style = None if data.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)


def study_file(draft: Draft, folder: Path) -> str:
    """The text of a study file that lies in this folder."""
    lines = [
        "# Guessed by conflab init. Check each line"
        + f", and replace every {FILL_IN}" * bool(left_open(draft.settings))
        + ".",
        "# docs/study-file.md explains every key.",
        "",
        *_lines(draft, draft.settings, "", folder),
        "",
        "# Optional. Remove the # before a key to use it.",
    ]
    unused = (text for key, text in OPTIONAL.items() if key not in draft.settings)
    return "\n".join([*lines, *(f"# {line}" for text in unused for line in text.split("\n")), ""])


def as_yaml(value: Any, folder: Path) -> str:
    """On one line, quoted where YAML needs it, and with files as seen from this folder."""

    def plain(own: Any) -> Any:
        if isinstance(own, Mapping):
            return {key: plain(item) for key, item in own.items()}
        if isinstance(own, list):
            return list(map(plain, own))
        return relative(own, folder) if isinstance(own, Path) else own

    style: dict[str, Any] = {"default_flow_style": True, "allow_unicode": True, "width": 10**9}
    return yaml.dump([plain(value)], Dumper=_Dumper, sort_keys=False, **style).strip()[1:-1]


def _lines(draft: Draft, settings: Mapping[str, Any], section: str, folder: Path) -> Iterator[str]:
    order = {key: place for place, key in enumerate(MEANINGS)}
    indent = "  " * bool(section)
    for key in sorted(settings, key=lambda key: order.get(section + key, -1)):
        nested = not section and key in SECTIONS and settings[key]
        line = f"{indent}{key}:" + ("" if nested else f" {as_yaml(settings[key], folder)}")
        meaning = MEANINGS.get(section + key)
        yield f"{line:<30}  # {meaning}" if meaning else line
        remark = _one_line(" ".join(draft.remarks.get(section + key, [])))
        parts = wrap(remark, WIDTH - 34, break_long_words=False, break_on_hyphens=False)
        yield from (f"{COMMENTS}# {part}" for part in parts)
        if offers := draft.offers.get(section + key):
            yield f"{COMMENTS}# In place of {FILL_IN}, you can write:"
        for value, why in offers or ():
            text = "(nothing)" if value is None else as_yaml(value, folder)
            yield f"{COMMENTS}#   " + (f"{text:<12}  # {_one_line(why)}" if why else text)
        if nested:
            yield from _lines(draft, settings[key], f"{key}.", folder)


def _one_line(text: str) -> str:
    """A heading with a line break in it must not end the comment that quotes it."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
