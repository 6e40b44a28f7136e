"""What two-choice and dynamic models take beyond the common codes: a strength, and conditions."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.lab.conditions import BINS, DIFFICULTY, MOST_STEPS
from conflab.lab.levels import level_code, ordered
from conflab.lab.names import factor_names
from conflab.models.base import Trials
from conflab.models.offer import Settings
from conflab.stats.strata import as_condition, gives_away_the_answer

MOST_CONDITIONS = 24
_HEADINGS = {"type": "array", "items": {"type": "string"}, "uniqueItems": True}
# The keys under `models` that mean the same for both families.
KEYS: dict[str, Settings] = {
    "lapse": {"type": ["number", "boolean"], "minimum": 0, "exclusiveMaximum": 1},
    "symmetric": {"type": "boolean"},
    "vary": {"type": "object", "additionalProperties": _HEADINGS},
}


def difficulty_options(trials: pd.DataFrame, level_count: int) -> dict[str, Any]:
    """The common levels, unless the column is a signed or a many-valued strength.

    Its `ease` is then its distance from a `centre`, with the `levels` that it has or the `unit` in
    which it scales the sensitivity. Sensitivity cannot be proportional to noise or to a logarithm.
    """
    usual = {"level_count": level_count}
    found = as_condition(trials, DIFFICULTY) if DIFFICULTY in trials else None
    if found is None or found.groupby(trials["participant"]).nunique().max() < 2:
        return usual
    column = trials[DIFFICULTY]
    signed = not found.equals(column)
    centre = float(column.max() - found[column.idxmax()]) if signed else 0.0
    ease = (found if signed else 0 - column).dropna()
    # People who each have a few values of their own get those as levels, which assumes less.
    own = ease.groupby(trials["participant"]).nunique().median()
    if ease.nunique() > MOST_STEPS and ease.min() >= 0 and (signed or own > BINS):
        return {"scaled": True, "ease": {"centre": centre, "unit": float(ease.mean())}}
    if signed:
        levels = np.unique(ease).tolist()
        return {"level_count": len(levels), "ease": {"centre": centre, "levels": levels}}
    return usual


def condition_options(trials: pd.DataFrame, study: Settings) -> dict[str, Any]:
    """The levels of each factor under `models.vary`, and its column in the trial table.

    The choice and the boundaries `follow` all of them but difficulty, which the levels cover.
    """
    asked, names, factors = study.get("models", {}).get("vary", {}), factor_names(study), {}
    difficulty = study.get("difficulty", {}).get("column")
    for group in ("sensitivity", "drift"):
        if difficulty in asked.get(group, ()):
            raise InputError(f"'models.vary': {group} varies with difficulty already. Remove it.")
    for heading in dict.fromkeys(heading for headings in asked.values() for heading in headings):
        if heading not in study["within"]:
            raise InputError(
                f"'models.vary' names '{heading}', which is not under 'within'. "
                f"{suggestion(heading, study['within'])}"
            )
        if gives_away_the_answer(trials, trials[names[heading]]):
            raise InputError(f"'models.vary': '{heading}' tells the answer. Remove it there.")
        order = [level_code(level) for level in study.get("levels", {}).get(heading, [])]
        factors[heading] = ordered(trials[names[heading]], order)
    if prod(map(len, factors.values())) > MOST_CONDITIONS:
        raise InputError(f"'models.vary' has over {MOST_CONDITIONS} conditions. Remove a factor.")
    return {
        "factors": factors,
        "columns": {heading: names[heading] for heading in factors},
        "follow": [heading for heading in factors if heading != difficulty],
    }


def adapt(trials: Trials, options: Settings, also: Sequence[str] = ()) -> Trials:
    """Only the columns that the models take and `also` names, for the trials that can be fitted."""
    ease, columns = options.get("ease"), options["columns"]
    needed = ["rating", *columns.values(), *[DIFFICULTY] * bool(ease)]
    complete = np.logical_and.reduce([pd.notna(trials[name]) for name in needed])
    common = (name for name in ("stimulus", "response", "rating", "level", *also) if name in trials)
    own = {name: trials[name][complete] for name in common if name != "level" or not ease}
    if ease:
        distance = np.abs(trials[DIFFICULTY][complete].astype(float) - ease["centre"])
        if "unit" in ease:
            own["strength"] = distance / ease["unit"]
        else:
            own["level"] = np.abs(distance[:, None] - ease["levels"]).argmin(axis=1)
    for heading, levels in options["factors"].items():
        which, found = pd.factorize(trials[columns[heading]][complete])
        codes = [level_code(level) for level in levels]
        index = np.array([codes.index(level_code(level)) for level in found], int)[which]
        own["condition"] = own.get("condition", 0) * len(levels) + index
    return own
