"""Columns that a study file need not name, but that show what a row is or whose it is.

They never reach the results. Each is read under a name in brackets.
"""

import re
from collections.abc import Mapping
from functools import cache

from conflab.lab.reading.gather import Clues
from conflab.lab.reading.table import Settings
from conflab.trials.rows import heading_of

AGE, SEX, SESSION, BLOCK, TRIAL = "(age)", "(sex)", "(session)", "(block)", "(trial)"
OWN_RESPONSE, TIMED_OUT = "(own response)", "(timed out)"
ANY_RESPONSES = ("(response 1)", "(response 2)", "(response 3)")
_COUNTED = "(|n|nr|no|num|number|id|index)"
# These match a whole heading, in lower case and without its punctuation.
ABOUT_PEOPLE = {
    AGE: "age|participantage|subjectage",
    SEX: "sex|gender",
    SESSION: f"(session|sess|day|visit|run){_COUNTED}",
    BLOCK: f"(block|part){_COUNTED}",
    TRIAL: "trial(|n|nr|no|num|number|index)|trialsthisn",
}
ABOUT_RESPONSES = {
    TIMED_OUT: "timedout|timeout|tooslow|noresponse",
    **dict.fromkeys(
        ANY_RESPONSES,
        "(?!.*(conf|rating|slider|cor|cresp|time|rt$|^rt|acc|start|stop|durat))"
        ".*(resp|choice|answer|key|button|click|press|antwort|taste|r[eé]ponse).*",
    ),
}
# PsychoPy, E-Prime and OpenSesame name the columns of one response alike.
SIBLINGS = (
    (r"(.+)\.(corr|rt)", r"\1.keys"),
    (r"(.+)\.(acc|rt|cresp)(\[\w+\])?", r"\1.resp\3"),
    (r"(?:correct|response_time)_(.+)", r"response_\1"),
)


def clues_for(settings: Settings, further: Mapping[str, str]) -> Clues:
    """`further` gives more headings to look for, by the names to read them under."""
    columns, patterns = settings["columns"], dict(ABOUT_PEOPLE)
    patterns |= {name: re.escape(_plain(heading)) for name, heading in further.items()}
    if "response" not in columns and "dual_decision" not in settings:
        patterns |= ABOUT_RESPONSES
        of_decision = [columns.get(role) for role in ("correct", "decision_rt", "stimulus")]
        siblings = [
            re.escape(_plain(found.expand(sibling)))
            for column in filter(None, of_decision)
            for pattern, sibling in SIBLINGS
            if (found := re.fullmatch(pattern, heading_of(column).casefold()))
        ]
        patterns |= {OWN_RESPONSE: "|".join(siblings)} if siblings else {}
    # A column that is named as a role says nothing else.
    taken = {_plain(column) for column in columns.values() if isinstance(column, str)}

    @cache  # Most files of a study have the same headings.
    def find(headings: tuple[str, ...]) -> dict[str, int]:
        found: dict[str, int] = {}
        for position, heading in enumerate(map(_plain, headings)):
            for name, pattern in patterns.items():
                if heading and heading not in taken and re.fullmatch(pattern, heading):
                    repeated = name in ANY_RESPONSES and position in found.values()
                    found |= {} if name in found or repeated else {name: position}
        return found

    return find


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())
