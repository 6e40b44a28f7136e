"""How well a heading alone fits each role. The module `roles` also looks at the values."""

import re
from collections.abc import Callable, Collection
from enum import IntEnum

from conflab.lab.init.words import words


class Fit(IntEnum):
    NONE = 0
    # Offered as a candidate, but never taken without asking.
    POSSIBLE = 1
    LIKELY = 2
    SURE = 3
    BEST = 4


# Headings that tell the header's row from a title above it.
USUAL = {"subj_idx", "subject", "participant", "id", "confidence", "correct", "response", "rt"}
# A column with one of these words is about a measure, and is not the trial's own measure.
NOT_A_MEASURE = (
    "start started stop stopped onset offset elapsed timestamp date clock total avg average mean "
    "median running cumulative cum sum count percent pct prop overall previous next max min limit "
    "deadline initial init default log z practice training instruction instructions welcome "
    "fixation feedback absolute order mapping condition history"
)
# Words that add nothing to a role's name.
FILLERS = "is was trial value level ms msec s sec secs seconds in raw binary the given type"
# What one screen records: `key_resp.rt` in PsychoPy, `Stim.RT[Trial]` in E-Prime.
_DOTTED = re.compile(r"(?i)(.+)\.(keys|corr|rt|response|rating|acc|resp|cresp)(\[\w+\])?")
# In OpenSesame, `response_time_ITEM`.
_OF_ITEM = re.compile(r"(response_time|response|correct)_(.+)")
# OpenSesame's columns for whichever response came last, and for running totals.
_LAST_RESPONSE = ("response", "response_time", "correct", "acc", "accuracy")


def component(heading: str, headings: Collection[str]) -> str | None:
    """The name of the screen or item that recorded this column, where the program says it."""
    if found := _DOTTED.fullmatch(heading):
        return found[1]
    found = _OF_ITEM.fullmatch(heading)
    return found[2] if found and f"response_time_{found[2]}" in headings else None


def fit(role: str, heading: str, headings: Collection[str]) -> Fit:
    """`headings` are all those of the file."""
    if role == "participant":
        return _participant(words(heading))
    # E-Prime adds the level of a column in brackets, and Gorilla where it comes from.
    text = re.sub(r"\[\w+\]$|^(Spreadsheet|Store): ", "", heading)
    if (item := _OF_ITEM.fullmatch(heading)) and component(heading, headings):
        text = f"{item[2]}.{item[1]}"
    elif heading in _LAST_RESPONSE and _is_opensesame(headings):
        return Fit.NONE
    if heading == "ANSWER" or (text != heading and text.casefold() == "answer"):
        text = "correct answer"  # As Gorilla's spreadsheets have it.
    own = tuple(word for word in words(text) if word not in FILLERS.split())
    if not own or _any(own, NOT_A_MEASURE) or (words(text)[-1] == "type" and role != "stimulus"):
        return Fit.NONE
    return _FITS[role](own)


def _is_opensesame(headings: Collection[str]) -> bool:
    return "subject_nr" in headings and any(h.startswith("response_time_") for h in headings)


def _any(own: tuple[str, ...], wanted: str) -> bool:
    return not set(own).isdisjoint(wanted.split())


def _only(own: tuple[str, ...], allowed: str) -> bool:
    return set(own) <= set(allowed.split())


def _head(own: tuple[str, ...]) -> str:
    """The last word says what a thing is: `memory_confidence` is one, `confidence_bonus` not."""
    return next((word for word in reversed(own) if not word.isdigit()), "")


def _participant(own: tuple[str, ...]) -> Fit:
    naming = "participant id number code name index label prolific private public anon unique"
    if own == ("participant", "private", "id"):
        return Fit.BEST
    if "participant" in own and _only(own, naming):
        return Fit.SURE
    if " ".join(own) in ("id", "response id", "prolific id", "run id", "user id", "sona id"):
        return Fit.LIKELY
    person = "participant" in own and _head(own) in naming.split()
    alone = own and _only(own, "code name initials user who s ss part obs uid patient id number")
    return Fit.POSSIBLE if person or alone else Fit.NONE


def _confidence(own: tuple[str, ...]) -> Fit:
    if _any(own, "rt time duration correct click"):
        return Fit.NONE
    if own == ("confidence",):
        return Fit.BEST
    saying = "confidence rating response decision judgment judgement report score scale"
    if "confidence" in own:
        if _only(own, saying):
            return Fit.SURE
        return Fit.LIKELY if _head(own) in (*saying.split(), "key") else Fit.POSSIBLE
    if "rating" in own and all(w in (*saying.split(), "key") or w.isdigit() for w in own):
        # `rating3` may be a coarser copy of `rating`, but `slider_2.response` is another slider.
        return Fit.POSSIBLE if own[-1].isdigit() else Fit.LIKELY
    return Fit.POSSIBLE if _any(own, "rating wager bet scale") else Fit.NONE


def _correct(own: tuple[str, ...]) -> Fit:
    if _any(own, "confidence rating rt time number"):
        return Fit.NONE
    if own == ("correct",):
        return Fit.SURE
    if _head(own) == "correct":
        return Fit.LIKELY
    return Fit.POSSIBLE if _any(own, "correct hit score outcome success result") else Fit.NONE


def _stimulus(own: tuple[str, ...]) -> Fit:
    kinds = "side direction category class identity id orientation position color colour present"
    if _any(own, "confidence rating rt time duration") or _head(own) == "correct":
        return Fit.POSSIBLE if own == ("response", "correct") else Fit.NONE
    if _any(own, "correct true expected") and _any(own, f"response key stimulus {kinds}"):
        return Fit.BEST
    if _any(own, "response key"):
        return Fit.NONE
    shown = "stimulus target signal truth"
    if _any(own, shown) and _only(own, f"{shown} {kinds}"):
        return Fit.SURE
    if own in (("direction",), ("motion", "direction"), ("old", "new"), ("old",)):
        return Fit.LIKELY
    named = _any(own, "correct stimulus target side direction category orientation")
    return Fit.POSSIBLE if named else Fit.NONE


def _response(own: tuple[str, ...]) -> Fit:
    if _any(own, "confidence rating rt time duration correct true expected id allowed"):
        return Fit.NONE
    if _any(own, "response key decision") and _only(own, "response key decision participant"):
        return Fit.SURE
    if _head(own) in ("response", "key") or own[-2:] == ("clicked", "name"):
        return Fit.LIKELY
    return Fit.POSSIBLE if _any(own, "response key decision report guess") else Fit.NONE


def _time(own: tuple[str, ...]) -> Fit:
    if own[-2:] == ("rt", "time") or _any(own, "click"):  # E-Prime's RTTime is a clock.
        return Fit.NONE
    if "rt" in own:
        plain = "rt time decision response key confidence rating 1 2"
        return Fit.SURE if _only(own, plain) else Fit.LIKELY
    if "time" in own and _any(own, "decision confidence rating"):
        return Fit.LIKELY if _only(own, "time decision confidence rating") else Fit.POSSIBLE
    return Fit.POSSIBLE if _only(own, "time duration t") else Fit.NONE


def _of_rating(own: tuple[str, ...]) -> bool:
    """The Confidence Database's RT_decConf is that of one key press for both."""
    return _any(own, "confidence rating") and "decision" not in own


def _decision_rt(own: tuple[str, ...]) -> Fit:
    return Fit.NONE if _of_rating(own) else _time(own)


def _confidence_rt(own: tuple[str, ...]) -> Fit:
    if _of_rating(own):
        return _time(own)
    return Fit.LIKELY if own == ("rt", "2") else Fit.NONE


_FITS: dict[str, Callable[[tuple[str, ...]], Fit]] = {
    "confidence": _confidence,
    "correct": _correct,
    "stimulus": _stimulus,
    "response": _response,
    "decision_rt": _decision_rt,
    "confidence_rt": _confidence_rt,
}
