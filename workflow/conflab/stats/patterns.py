"""The 13 patterns of choice, confidence and their times listed by Moran et al. (2015).

Each is estimated within each participant, signed so that positive agrees with the list, and
tested against zero across participants. The last has two parts, 13a and 13b.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from conflab.significance import ALPHA
from conflab.stats.evidence import Difference

# Two points always lie on a line.
FEWEST_FOR_CORRELATION = 3
COLUMNS = (
    *("pattern", "estimate", "t", "p", "holds", "verdict", "n", "ci_low", "ci_high", "d_z"),
    *("description", "statistic", "note"),
)
MEASURES = {
    "correct": "accuracy",
    "confidence": "confidence",
    "decision_rt": "decision times",
    "confidence_rt": "confidence times",
    "difficulty": "levels of difficulty",
    "time_pressure": "manipulation of time pressure",
}


@dataclass(frozen=True)
class Pattern:
    name: str
    description: str
    statistic: str
    needs: tuple[str, ...]
    # From trials to a value for each participant.
    estimate: Callable[[pd.DataFrame], pd.Series]


def _mean(trials: pd.DataFrame, measure: str, **levels: int) -> pd.Series:
    chosen = (trials[list(levels)] == list(levels.values())).all(axis="columns")
    return trials[measure].where(chosen).groupby(trials["participant"]).mean()


def _gap(trials: pd.DataFrame, measure: str, factor: str, **levels: int) -> pd.Series:
    """The mean where `factor` is 1 less the mean where it is 0."""
    high, low = (_mean(trials, measure, **{factor: level}, **levels) for level in (1, 0))
    return high - low


def _needs(*columns: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys("difficulty" if c == "hard" else c for c in columns))


def _difference(
    name: str, description: str, statistic: str, sign: int, measure: str, factor: str, **levels: int
) -> Pattern:
    def estimate(trials: pd.DataFrame) -> pd.Series:
        return sign * _gap(trials, measure, factor, **levels)

    return Pattern(name, description, statistic, _needs(measure, factor, *levels), estimate)


def _resolution(name: str, description: str, statistic: str, sign: int, factor: str) -> Pattern:
    def estimate(trials: pd.DataFrame) -> pd.Series:
        high, low = (_gap(trials, "confidence", "correct", **{factor: level}) for level in (1, 0))
        return sign * (high - low)

    return Pattern(name, description, statistic, _needs("confidence", "correct", factor), estimate)


def _correlation(name: str, description: str, sign: int, x: str, y: str) -> Pattern:
    def estimate(trials: pd.DataFrame) -> pd.Series:
        pair, person = trials[[x, y]], trials["participant"]
        people = pair.groupby(person)
        centred = pair - people.transform("mean")
        spread = np.sqrt((centred**2).groupby(person).sum().prod(axis="columns"))
        varies = (people.max() > people.min()).all(axis="columns")
        usable = varies & (people.size() >= FEWEST_FOR_CORRELATION)
        return sign * (centred[x] * centred[y]).groupby(person).sum() / spread.where(usable)

    statistic = f"{'minus the ' if sign < 0 else ''}correlation of {x} and {y}"
    return Pattern(name, description, statistic, (x, y), estimate)


# fmt: off
PATTERNS = (
    _difference("1", "More errors under time pressure",
                "accuracy, relaxed minus pressed", -1, "correct", "time_pressure"),
    _difference("2", "Errors are slower",
                "decision_rt, errors minus correct", -1, "decision_rt", "correct"),
    _correlation("3", "Confidence falls with difficulty", -1, "confidence", "difficulty"),
    _correlation("4", "Confidence falls with decision time", -1, "confidence", "decision_rt"),
    _difference("5", "Lower confidence under time pressure",
                "confidence, relaxed minus pressed", -1, "confidence", "time_pressure"),
    _difference("6", "Lower confidence in errors (resolution)",
                "confidence, correct minus errors", 1, "confidence", "correct"),
    _resolution("7", "More resolution under time pressure",
                "resolution, pressed minus relaxed", 1, "time_pressure"),
    _correlation("8", "Confidence time rises with difficulty", 1, "confidence_rt", "difficulty"),
    _difference("9", "Confidence time is shorter when correct",
                "confidence_rt, errors minus correct", -1, "confidence_rt", "correct"),
    _correlation("10", "Confidence time falls with confidence", -1, "confidence_rt", "confidence"),
    _correlation("11", "Confidence time rises with decision time",
                 1, "confidence_rt", "decision_rt"),
    _resolution("12", "Less resolution when hard", "resolution, easy minus hard", -1, "hard"),
    _difference("13a", "Correct and hard: longer confidence time",
                "confidence_rt when correct, hard minus easy",
                1, "confidence_rt", "hard", correct=1),
    _difference("13b", "Wrong and hard: shorter confidence time",
                "confidence_rt of errors, easy minus hard", -1, "confidence_rt", "hard", correct=0),
)
# fmt: on


def pattern_table(trials: pd.DataFrame) -> pd.DataFrame:
    """A row for each pattern, with a two-sided t test and a 95% interval across participants.

    `trials` has `participant` and any of `correct` (0 or 1), `confidence`, `decision_rt`,
    `confidence_rt`, `difficulty` (a number, higher is harder) and `time_pressure` (0 or 1).
    Missing values are left out pattern by pattern. `verdict` is `holds`, `reversed`,
    `inconclusive` or `untestable`; for the last, `holds` is empty and `note` gives the reason.
    """
    rows = []
    for pattern, values in participant_estimates(trials):
        result = _untestable(values) if isinstance(values, str) else pattern_test(values)
        about = {"description": pattern.description, "statistic": pattern.statistic}
        rows.append({"pattern": pattern.name} | about | result)
    return pd.DataFrame(rows, columns=COLUMNS).astype({"holds": "boolean"})


def participant_estimates(trials: pd.DataFrame) -> Iterator[tuple[Pattern, pd.Series | str]]:
    """Each pattern with its participants' values, or with the reason that it has none.

    Participants are numbered from 0, in order of appearance.
    """
    measures = trials.reindex(columns=list(MEASURES)).astype(float).reset_index(drop=True)
    absent = {name for name in MEASURES if measures[name].isna().all()}
    absent |= {name for name in ("difficulty", "time_pressure") if measures[name].nunique() < 2}
    measures["participant"] = pd.factorize(trials["participant"])[0]
    measures["hard"] = _hard(measures)
    # Pressure would confound the other patterns, so they use each person's least pressed trials.
    least = measures.groupby("participant")["time_pressure"].transform("min")
    relaxed = measures[~(measures["time_pressure"] > least)]
    for pattern in PATTERNS:
        if lacking := [MEASURES[name] for name in pattern.needs if name in absent]:
            yield pattern, f"The data have no {' and no '.join(lacking)}."
        else:
            used = measures if "time_pressure" in pattern.needs else relaxed
            yield pattern, pattern.estimate(used.dropna(subset=list(pattern.needs))).dropna()


def _hard(trials: pd.DataFrame) -> pd.Series:
    """1 for the harder half of a person's levels and 0 for the easier; a middle one is neither."""
    rank = trials.groupby("participant")["difficulty"].rank(method="dense")
    middle = (rank.groupby(trials["participant"]).transform("max") + 1) / 2
    return (rank > middle).astype(float).where(rank.notna() & (rank != middle))


def _untestable(reason: str, n: int = 0) -> dict[str, object]:
    return {"verdict": "untestable", "n": n, "note": reason}


def pattern_test(estimates: ArrayLike) -> dict[str, Any]:
    values = np.asarray(estimates, float)
    n, mean = len(values), values.mean() if len(values) else np.nan
    if n < 2:
        reason = "Fewer than two participants have the trials that it compares."
        return _untestable(reason, n) | {"estimate": mean}
    if np.ptp(values) <= 1e-12 * max(abs(mean), 1):
        return _untestable("Every participant has the same value.", n) | {"estimate": mean}
    difference = Difference.from_zero(values)
    test = difference.described() | difference.t_test() | {"d_z": mean / values.std(ddof=1)}
    verdict = "inconclusive" if test["p"] >= ALPHA else "holds" if mean > 0 else "reversed"
    return {**test, "holds": verdict == "holds", "verdict": verdict}
