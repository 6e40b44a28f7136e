"""Refuse ratings that look bipolar, reversed or on another scale, unless the study file says so."""

import json
from statistics import NormalDist

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from conflab.errors import InputError
from conflab.lab.reading.exceptions import Exceptions
from conflab.lab.reading.identity import Sittings
from conflab.lab.reading.table import Settings

# The share of sound studies that luck alone may get refused, for each check.
LUCK = 1e-3
# Someone whose errors are rated higher by this many standard errors is named with the others.
SUSPECT = 1
# The correlation between the rating's side and the response, within people, that makes it bipolar.
SAME_SIDE, SAME_SIDE_BEYOND_DOUBT = 0.6, 0.9
FEWEST_TRIALS = 20
TRUST = "If higher ratings are surer all the same, set confidence_direction: higher."


def check_ranges(
    name: str, rated: pd.Series, sittings: Sittings, exceptions: Exceptions, settings: Settings
) -> None:
    """Someone whose ratings all lie on a much smaller scale than the others' had that scale."""
    low, high = settings["confidence_scale"]
    for own, _ in exceptions.of("confidence_scale"):
        rated = rated.mask(own)
    top = rated.groupby(sittings.number).max()
    if high <= 1 or top.max() < (low + high) / 2:
        return
    for number in top.index[top <= (10 if high >= 50 else 1)]:
        own = rated[sittings.number == number].dropna()
        share, steps = top[number] <= 1 and (own % 1).any(), high >= 50 and not (own % 1).any()
        if len(own) >= FEWEST_TRIALS / 2 and own.nunique() > 2 and (share or steps):
            ends = [0, 1] if share else [int(own.min()), int(own.max())]
            raise InputError(
                f"{sittings.describe(number, name)}: the ratings run from {own.min():g} to "
                f"{own.max():g}, and elsewhere up to {top.max():g}. Give the scale that was used, "
                f"as in exceptions: [{{{sittings.selector(number)}, confidence_scale: {ends}}}], "
                "or choose one scale's trials with 'keep'."
            )


def check_direction(
    name: str,
    rated: pd.Series,
    trials: pd.DataFrame,
    sittings: Sittings,
    exceptions: Exceptions,
    settings: Settings,
) -> None:
    """A direction that the study file states is trusted."""
    if "confidence_direction" in settings:
        return
    place = f"{sittings.rows.everywhere}, column '{name}'"
    if _looks_bipolar(rated - np.mean(settings["confidence_scale"]), trials, sittings.number):
        raise InputError(
            f"{place}: the rating's two ends look like the two answers, as from 'sure new' to "
            f"'sure old'. If so, set confidence_direction: bipolar. {TRUST}"
        )
    if "correct" not in trials:
        return
    for own, _ in exceptions.of("confidence_direction"):
        rated = rated.mask(own)
    each = _association(rated, trials["correct"], sittings.number)
    alone, beyond_luck = _z(each), _beyond_luck(len(each))
    if _z(each.sum()) < -_beyond_luck(1) and not (alone > 2).any():
        raise InputError(
            f"{place}: errors have higher ratings than correct trials. If lower ratings are "
            f"surer, set confidence_direction: lower. If not, check how accuracy is coded. {TRUST}"
        )
    # Several people may each lean the wrong way by too little to be caught alone.
    against = alone[alone < 0].sort_values()
    together = len(against) and chdtrc(len(against), np.sum(against**2)) < LUCK
    if together or (against < -beyond_luck).any():
        names = sittings.table["name"][against.index[against < -SUSPECT]].unique().tolist()
        raise InputError(
            f"{sittings.describe(against.index[0], name)}: errors have higher ratings than correct "
            "trials. If some people had the scale the other way round, add exceptions: "
            f"[{{participants: {json.dumps(names[:50], ensure_ascii=False)}, confidence_direction: "
            "lower}]. Those are the suspects: check them against your records or, if a column "
            f"tells the two versions apart, pick the trials with 'where'. {TRUST}"
        )


def _looks_bipolar(centred: pd.Series, trials: pd.DataFrame, sitting: np.ndarray) -> bool:
    if centred.nunique() < 4 or centred.count() < FEWEST_TRIALS:
        return False
    side = np.sign(centred).replace(0, np.nan)
    dips = None
    if "correct" in trials:
        halves = [centred.where(side == sign) for sign in (-1, 1)]
        below, above = (_z(_association(h, trials["correct"], sitting).sum()) for h in halves)
        if below < -_beyond_luck(1) and above > _beyond_luck(1):
            return True
        dips = below < 0 < above
    role = "response" if "response" in trials else "stimulus"
    if role not in trials or dips is False:
        return False
    answers, two = pd.factorize(trials[role])
    if len(two) != 2:
        return False
    each = _association(side, pd.Series(answers, side.index).where(answers >= 0), sitting)
    if each["trials"].sum() < FEWEST_TRIALS:
        return False
    # Whichever end each person had for which answer.
    strength = (_z(each).abs() * np.sqrt(each["trials"])).sum() / each["trials"].sum()
    if role == "stimulus":  # With no response, the side can only be set against the right answer.
        return "correct" not in trials and abs(_z(each.sum())) > _beyond_luck(100)
    return strength > (SAME_SIDE if dips else SAME_SIDE_BEYOND_DOUBT)


def _association(x: pd.Series, y: pd.Series, group: np.ndarray) -> pd.DataFrame:
    """Each group's sum of products about the means, and that sum's variance under shuffling."""
    known = (x.notna() & y.notna()).to_numpy()
    group, count = group[known], np.bincount(group[known], minlength=1)
    dx, dy = (
        own - (np.bincount(group, own, 1) / np.maximum(count, 1))[group]
        for own in (x.to_numpy(float)[known], y.to_numpy(float)[known])
    )
    xy, xx, yy = (np.bincount(group, terms, 1) for terms in (dx * dy, dx**2, dy**2))
    table = pd.DataFrame(
        {"sum": xy, "variance": xx * yy / np.maximum(count - 1, 1), "trials": count}
    )
    return table[table["variance"] > 1e-12]


def _z(association: pd.DataFrame | pd.Series) -> pd.Series:
    return association["sum"] / np.sqrt(np.maximum(association["variance"], 1e-12))


def _beyond_luck(tests: int) -> float:
    """The z score that none of so many tests should reach."""
    return -NormalDist().inv_cdf(LUCK / max(tests, 1))
