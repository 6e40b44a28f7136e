"""The order of a factor's levels, and the texts that figures show for them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError, suggestion
from conflab.trials.delimited import folded, to_number
from conflab.trials.rows import code

# A longer name would take more room than the panel that it labels.
MOST_LETTERS = 80
# Tukey's test is run on a factor with up to this many levels, unless the study file lists effects.
MOST_MEANS = 12


def level_code(level: Any) -> str:
    """One spelling for each level. As a level, `null` or `NA` is a name like any other."""
    return code(level) or folded(str(level))


def ordered(column: pd.Series, order: Sequence[str] = ()) -> list[Any]:
    """By `order`, which holds codes. Without it, numbers rise and words follow them."""
    places = {name: place for place, name in enumerate(order)}

    def rank(level: Any) -> tuple[int, float, str]:
        number = np.nan_to_num(to_number(str(level)), nan=np.inf)
        return places.get(level_code(level), len(places)), number, str(level)

    return sorted(column.dropna().unique().tolist(), key=rank)


def level_texts(levels: Sequence[Any]) -> list[str]:
    """Numbers get more digits if it takes more to tell them apart."""
    for digits in (6, 10, 17):
        texts = [f"{v:.{digits}g}" if isinstance(v, float) else str(v) for v in levels]
        if len(set(texts)) == len(texts):
            break
    return texts


def levels_named(column: pd.Series, heading: str, wanted: Sequence[str]) -> list[Any]:
    """The column's own values that the study file's texts stand for."""
    known = {level_code(level): level for level in column.dropna().unique().tolist()}
    for value in wanted:
        if level_code(value) not in known:
            hint = suggestion(value, list(known.values())[:30])
            raise InputError(f"No analysed trial has '{value}' in column '{heading}'. {hint}")
    return [known[level_code(value)] for value in wanted]


def stand_ins(levels: Mapping[str, Sequence[Any]], measures: Sequence[str]) -> dict[str, str]:
    """A numbered name for each name that is too long to draw, or needs an installed font."""
    kinds = {
        "Factor": list(levels),
        "Level": [level for own in levels.values() for level in own if isinstance(level, str)],
        "Measure": list(measures),
    }
    everything = {name for names in kinds.values() for name in names}
    found: dict[str, str] = {}
    for kind, names in kinds.items():
        free = (f"{kind} {n}" for n in range(1, 2 * len(everything) + 1))
        for name in dict.fromkeys(names):
            if name not in found and (len(name) > MOST_LETTERS or _needs_a_font(name)):
                found[name] = next(text for text in free if text not in everything)
    return found


def _needs_a_font(name: str) -> bool:
    if name.isascii():
        return False
    from conflab.plots.lettering import lacking_letters  # Planning seldom needs matplotlib.

    return bool(lacking_letters(name))
