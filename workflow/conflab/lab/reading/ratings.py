"""Confidence on one scale that rises with certainty, however the files have it."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.lab.reading.exceptions import Exceptions
from conflab.lab.reading.table import Rows, Settings, categories
from conflab.lab.reading.unanswered import blank
from conflab.trials import columns as parse
from conflab.trials.delimited import each_distinct
from conflab.trials.rows import code

# The name of the response that a bipolar rating's side gives.
SIDE = "(side of the rating)"
# Accuracy must be this many standard errors from chance to show which end is which answer.
CLEAR = 3
# A scale with more steps than this is a slider.
MOST_STEPS = 22


def is_bipolar(settings: Settings) -> bool:
    return settings.get("confidence_direction") == "bipolar"


def gives_response(settings: Settings) -> bool:
    """Whether the rating's side is all that tells which answer was given."""
    named = set(settings["columns"])
    return is_bipolar(settings) and "response" not in named and not {"stimulus", "correct"} <= named


def undecided(trials: Rows, name: str, settings: Settings) -> np.ndarray:
    """The trials whose bipolar rating is missing or in the very middle."""
    values = trials.as_numbers(name)
    return (values == np.mean(settings["confidence_scale"])).to_numpy() | blank(trials, name)


def as_rated(trials: Rows, name: str, exceptions: Exceptions, settings: Settings) -> pd.Series:
    """On the study's scale and the right way round, but not yet folded."""
    values, (low, high) = parse.numbers(trials, name), settings["confidence_scale"]
    lows, highs = np.full((2, len(values)), [[low], [high]], float)
    for own, scale in exceptions.of("confidence_scale"):
        lows[own], highs[own] = scale
    if (outside := (values < lows) | (values > highs)).any():
        first = np.argmax(outside)
        complaint = f"is outside the scale of {lows[first]:g} to {highs[first]:g}. Correct it or "
        trials.require(~outside, name, f"{complaint}'confidence_scale', {parse.OR_MISSING}")
    if (other := (lows != low) | (highs != high)).any():
        values = values.mask(
            other, (low + (values - lows) * (high - low) / (highs - lows)).round(12)
        )
    turned = np.full(len(values), settings.get("confidence_direction") == "lower")
    for own, direction in exceptions.of("confidence_direction"):
        turned[own] = direction == "lower"
    return values.mask(turned, (low + high - values).round(12)) if turned.any() else values


def scale_of(settings: Settings) -> list[float]:
    """The ends of the scale that the analyses see. 1 to 8 folds to 1 to 4, and 1 to 7 to 0 to 3."""
    low, high = settings["confidence_scale"]
    if not is_bipolar(settings):
        return [low, high]
    half = (high - low) / 2
    ends = (1, half + 0.5) if _has_two_middles(settings) else (0, half)
    return [int(end) if end % 1 == 0 else end for end in ends]


def confidence(rated: pd.Series, settings: Settings) -> dict[str, pd.Series]:
    """The trial table's columns of confidence."""
    if is_bipolar(settings):
        distance = (rated - np.mean(settings["confidence_scale"])).abs().round(12)
        rated = (distance + 0.5).clip(lower=1) if _has_two_middles(settings) else distance
    if not (cuts := settings.get("confidence_cuts")):
        return {"confidence": rated}
    low, high = scale_of(settings)
    if cuts != sorted(set(cuts)) or not low < cuts[0] <= cuts[-1] <= high:
        raise InputError(
            f"'confidence_cuts' must rise, above {low:g} and up to {high:g}: the scale once it is "
            "folded or turned round. Correct them."
        )
    rating = pd.Series(1.0 + np.searchsorted(cuts, rated, side="right"), rated.index)
    return {"confidence": rated, "confidence:rating": rating.where(rated.notna())}


def with_sides(
    trials: Rows, rated: pd.Series, names: Mapping[str, str], settings: Settings
) -> Rows:
    """Add the answer that each bipolar rating stands for."""
    upper = (rated > np.mean(settings["confidence_scale"])).to_numpy()
    ends = settings.get("confidence_ends")
    if not ends:
        ends = _ends(trials, upper, names["stimulus"]) if "stimulus" in names else ["low", "high"]
    return trials.with_columns({SIDE: categories(ends).take(upper.astype(int))})


def _has_two_middles(settings: Settings) -> bool:
    """Whether the scale has an even number of whole steps, as 1 to 6 has. 0 to 1 is a slider."""
    low, high = settings["confidence_scale"]
    return low % 1 == 0 and (high - low) % 2 == 1 and 1 < high - low < MOST_STEPS


def _ends(trials: Rows, upper: np.ndarray, name: str) -> list[str]:
    """The two stimuli, in the order that puts people above chance."""
    shown = each_distinct(trials.cells[name], code)
    spellings = dict(zip(shown.unique(), trials.cells[name][~shown.duplicated()], strict=True))
    two = sorted(set(spellings) - {""})
    if len(two) == 2 and 0 < upper.mean() < 1:
        known = (shown != "").to_numpy()
        z = np.corrcoef(upper[known], shown[known] == two[1])[0, 1] * np.sqrt(known.sum())
        if abs(z) > CLEAR:
            return [spellings[stimulus] for stimulus in (two if z > 0 else two[::-1])]
    raise InputError(
        f"{trials.everywhere}, column '{name}': accuracy does not show which answer each end of "
        f"the rating is. Give the low end's and the high end's as 'confidence_ends', of {two[:10]}."
    )
