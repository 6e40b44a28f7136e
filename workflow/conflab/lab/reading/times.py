"""Response times in seconds, with their unit checked for each column, file and participant."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.lab.reading.exceptions import Exceptions
from conflab.lab.reading.identity import Sittings
from conflab.lab.reading.table import Rows, Settings
from conflab.trials.columns import OR_MISSING, numbers
from conflab.trials.exclusions import TIME_RULES

PER_SECOND = {"s": 1.0, "ms": 1000.0}
# A median response time outside these seconds was given in another unit.
USUAL_SECONDS = (0.02, 120)
# Times this many times longer or shorter than the others' are in the other unit.
OTHER_UNIT = 100
# So many trials in a row in the other unit are a block, and no pause or stuck key.
BLOCK = 10


def seconds(
    trials: Rows,
    role: str,
    name: str,
    sittings: Sittings,
    exceptions: Exceptions,
    settings: Settings,
) -> pd.Series:
    """A time of zero is one that was not recorded."""
    values = numbers(trials, name)
    complaint = f"is a negative time. Correct it, set 'exclude.{TIME_RULES[role][0]}', {OR_MISSING}"
    trials.require(~(values < 0) | (role in settings.get("negative_times", [])), name, complaint)
    _refuse_nines(trials, name, values)
    unit = _unit(settings["rt_unit"], role)
    per_second = np.full(len(values), PER_SECOND[unit])
    for own, other in exceptions.of("rt_unit"):
        if _unit(other, role):
            per_second[own] = PER_SECOND[_unit(other, role)]
    times = values / per_second
    if role not in settings.get("negative_times", []):  # Or else the lower limit deals with it.
        times = times.mask(times == 0)
    positive = times.where(times > 0)
    medians = positive.groupby(sittings.number).median().dropna()
    usual = medians[medians.between(*USUAL_SECONDS)]
    if usual.empty and len(medians):
        raise InputError(
            f"{trials.everywhere}, column '{name}': the median time is "
            f"{values[values > 0].median():g} {unit}, which is no response time. Check 'rt_unit' "
            "in the study file. Each time can have its own: {decision_rt: s, confidence_rt: ms}."
        )
    typical = usual.median()
    for number in medians.index[_far(medians / typical)]:
        own = sittings.number == number
        if (~_far(positive[own].dropna() / typical)).sum() >= BLOCK:  # It is only a part of them.
            _refuse_block(trials.only(own), name, positive[own] / typical)
        raise InputError(
            f"{sittings.describe(number, name)}: the median time is {values[own].median():g}, and "
            f"elsewhere it is {typical * PER_SECOND[unit]:g} {unit}. If the unit differs, add "
            f"exceptions: [{{{sittings.selector(number)}, rt_unit: {_other(unit)}}}]."
        )
    _refuse_block(trials, name, positive / typical)
    return times


def check_limits(trials: pd.DataFrame, exclude: Settings) -> None:
    """An upper limit that was meant in ms would exclude nothing, silently."""
    for role, (_, rule, _) in TIME_RULES.items():
        limit = exclude.get(rule, 0) if role in trials else 0
        if limit > USUAL_SECONDS[1] and 0.5 < limit / 1000 / trials[role].median() < OTHER_UNIT:
            raise InputError(
                f"'exclude.{rule}' is {limit:g}, but limits are in seconds whatever 'rt_unit' is. "
                f"For {limit:g} ms, write {limit / 1000:g}."
            )


def _unit(setting: str | Mapping[str, str], role: str) -> str:
    return setting if isinstance(setting, str) else setting.get(role, "")


def _other(unit: str) -> str:
    return "ms" if unit == "s" else "s"


def _far(ratio: pd.Series) -> pd.Series:
    return (ratio > OTHER_UNIT) | (ratio < 1 / OTHER_UNIT)


def _refuse_nines(trials: Rows, name: str, values: pd.Series) -> None:
    longest = values.max()
    if re.fullmatch("9{2,}", f"{longest:.15g}"):
        others = values[values < longest]
        repeated = longest >= 9999 and len(values) - len(others) - values.isna().sum() >= 3
        if repeated or longest > 1.5 * others.max():
            complaint = "looks like a code, and no time. List it under 'missing'"
            trials.require(values != longest, name, complaint)


def _refuse_block(trials: Rows, name: str, ratio: pd.Series) -> None:
    """Within one person's rows, as where two sessions were pasted together."""
    ratio = ratio.dropna()
    for scaled, side in ((ratio / 1000, "longer"), (ratio * 1000, "shorter")):
        odd = scaled.between(0.2, 5) & (ratio != ratio.shift())
        if odd.sum() >= BLOCK:
            complaint = (
                f"begins {BLOCK} or more times that are 1,000 times {side} than the others. "
                "Correct them, or give their 'rt_unit' under 'exceptions', with a 'where' that "
                "picks just those rows"
            )
            trials.require(odd[::-1].rolling(BLOCK).sum()[::-1] != BLOCK, name, complaint)
