"""Each option's value or position, as the stimuli of the multi-alternative observer.

Options are put in order, best first, so `choice` is 1 for the best, 2 for the runner-up and 3 for
any other. Only differences matter to the observer, so equivalent displays become one condition.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.trials.columns import numbers
from conflab.trials.delimited import TextTable

PREFIX = "options:"
MOST_OPTIONS = 5
GAPS = tuple(f"gap{place}" for place in range(2, MOST_OPTIONS + 1))
GEOMETRY = ("cloud_sd", "target_x", "target_y", "centre2_x", "centre3_x", "centre3_y")
# What the observer's tables hold.
MOST_CONDITIONS = 250
# Stimuli that differ by less than this share of the typical lead differ by rounding.
EXACT = 1e-6


def option_headings(options: Mapping[str, Any]) -> list[str]:
    positions = [heading for option in options.get("positions", []) for heading in option]
    named = [options.get(key) for key in ("choice", "count", "spread")]
    listed = [*options.get("values", []), *positions, *options.get("target", [])]
    return [*listed, *(heading for heading in named if isinstance(heading, str))]


def read_options(table: TextTable, options: Mapping[str, Any], correct: pd.Series | None) -> Any:
    """Columns named `options:...`. An option with an empty cell was not shown."""
    by_value = "values" in options
    headings = [[h] for h in options["values"]] if by_value else options["positions"]
    shown = np.stack([_coordinates(table, own) for own in headings], axis=1)
    if "count" in options:
        count = numbers(table, options["count"])
        complaint = f"is not a number of options from 2 to {len(headings)}. Correct it"
        table.require(
            count.isin([*range(2, len(headings) + 1), np.nan]), options["count"], complaint
        )
        shown[~(np.arange(len(headings)) < count.to_numpy()[:, None])] = np.nan
    if by_value:
        merit = _merit(table, options, shown[..., 0])
    else:
        target = _coordinates(table, options["target"])
        merit = -np.hypot(*(shown - target[:, None]).transpose(2, 0, 1))
    order = np.argsort(-merit, axis=1, kind="stable")  # NaN goes last.
    ranked = np.take_along_axis(merit, order, axis=1)
    alternatives = np.isfinite(merit).sum(axis=1).astype(float)
    if not (alternatives > 1).any():
        raise InputError(f"{table.path}: no trial has two options. Check the columns in 'options'.")
    if by_value:
        stimuli = pd.DataFrame(ranked[:, :1] - ranked[:, 1:], columns=GAPS[: len(headings) - 1])
    else:
        centres = np.take_along_axis(shown, order[..., None], axis=1)
        stimuli = _geometry(table, options, centres, target)
    stimuli.insert(0, "alternatives", np.where(alternatives > 1, alternatives, np.nan))
    stimuli = _merged(stimuli.where(stimuli["alternatives"].notna(), axis="index"))
    stimuli["choice"] = _choice(table, options, order, alternatives, correct)
    return stimuli.set_index(table.cells.index).add_prefix(PREFIX)


def typical_lead(stimuli: pd.DataFrame) -> float:
    """How far apart the two best options usually are, which sets the scale of sensory noise."""
    lead = stimuli[GAPS[0] if GAPS[0] in stimuli else "centre2_x"]
    if not (lead > 0).any():
        raise InputError("The two best options are equal on every trial. Check 'options'.")
    return float(lead[lead > 0].median())


def _merged(stimuli: pd.DataFrame) -> pd.DataFrame:
    """Few enough conditions, on a grid that is finest where the two best options are close.

    The trials of a condition take their mean, and `moved` says how far that is from each.
    """
    scaled = stimuli.iloc[:, 1:] / typical_lead(stimuli)
    if GAPS[0] in stimuli:
        scaled = np.arcsinh(scaled) / [1, 2, 4, 4][: scaled.shape[1]]
    else:  # What matters most is the target's distance from the border of the two nearest.
        scaled["target_x"] -= scaled["centre2_x"] / 2
        scaled /= [2, 1, 4, 2, 4, 4]
    for step in (EXACT, *np.geomspace(1e-3, 100, 64)):
        grid = (scaled / step).round().assign(alternatives=stimuli["alternatives"])
        condition = grid.groupby(list(grid), dropna=False).ngroup()
        if condition.max() < MOST_CONDITIONS:
            break
    merged = stimuli.groupby(condition).transform("mean")
    return merged.assign(moved=(merged - stimuli).abs().max(axis="columns") * (step > EXACT))


def _coordinates(table: TextTable, headings: Sequence[str]) -> np.ndarray:
    """(trials, 2). A value, or a position on a line, has a second coordinate of zero."""
    columns = [numbers(table, heading).to_numpy() for heading in headings]
    return np.column_stack([*columns, np.zeros(len(table.cells))])[:, :2]


def _merit(table: TextTable, options: Mapping[str, Any], values: np.ndarray) -> np.ndarray:
    if options.get("noise") == "proportional":
        for heading, column in zip(options["values"], values.T, strict=True):
            complaint = "is not above zero. Leave an absent option empty, or use 'noise: constant'"
            table.require(pd.Series(~(column <= 0), table.cells.index), heading, complaint)
        values = values / np.fmax.reduce(values, axis=1, keepdims=True)
    return -values if options.get("best") == "smallest" else values


def _geometry(
    table: TextTable, options: Mapping[str, Any], centres: np.ndarray, target: np.ndarray
) -> pd.DataFrame:
    """With the nearest centre at the origin, the second on the x axis and the third above it."""
    spread = options["spread"]
    if isinstance(spread, str):
        spread = numbers(table, spread)
        table.require(spread > 0, options["spread"], "is not a spread above zero. Correct it")
    points = (np.concatenate([target[:, None], centres], axis=1) - centres[:, :1]) @ [1, 1j]
    apart = pd.Series(points[:, 2] != 0, table.cells.index)
    table.require(apart, options["positions"][1][0], "puts two options in one place. Correct it")
    with np.errstate(invalid="ignore"):
        points *= np.abs(points[:, 2:3]) / points[:, 2:3]
    third = points[:, 3] if centres.shape[1] > 2 else np.full(len(points), np.nan * 1j)
    two = np.isnan(third)
    # Between two centres, a step across the line that joins them changes nothing.
    across = np.where(two, 0, points[:, 0].imag * np.where(third.imag < 0, -1, 1))
    columns = (spread, points[:, 0].real, across, points[:, 2].real, third.real, abs(third.imag))
    return pd.DataFrame(dict(zip(GEOMETRY, np.broadcast_arrays(*columns), strict=True)))


def _choice(
    table: TextTable,
    options: Mapping[str, Any],
    order: np.ndarray,
    alternatives: np.ndarray,
    correct: pd.Series | None,
) -> np.ndarray:
    if "choice" not in options and correct is not None:  # Every error chose the runner-up.
        return 2 - correct.to_numpy()
    chosen = numbers(table, options["choice"])
    place = np.argmax(order == chosen.to_numpy()[:, None] - 1, axis=1)
    unknown = chosen.isna() | (alternatives < 2)
    valid = chosen.isin(np.arange(1.0, order.shape[1] + 1)) & (place < alternatives)
    complaint = "is not the number of an option that was shown, counting from 1. Use 'recode'"
    table.require(valid | unknown, options["choice"], complaint)
    return np.where(unknown, np.nan, np.minimum(place + 1, 3))
