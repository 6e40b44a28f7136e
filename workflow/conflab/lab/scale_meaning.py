"""What the ends of a confidence scale mean as probabilities of being right."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

UNKNOWN = "unknown"
MOST_STEPS = 10
MOST_CHOICES = 10


def probabilities(trials: pd.DataFrame, study: Mapping[str, Any]) -> list[float] | None:
    """As the study file states them, or else as far as they are evident."""
    if stated := study.get("metacognition", {}).get("probabilities"):
        return None if UNKNOWN in stated else list(stated)
    if "confidence" not in trials or not (choices := _choices(trials)):
        return None
    return evident_probabilities(study["confidence_scale"], trials["confidence"].dropna(), choices)


def evident_probabilities(
    scale: Sequence[float], confidence: ArrayLike, choices: int = 2
) -> list[float] | None:
    """From chance to 1, for a few numbered steps or for percentages that start at chance.

    On a slider from 0, that end may mean "a guess" or "surely wrong", so the answer is None.
    """
    (low, high), chance = scale, 1 / choices
    if high in (1, 100) and abs(low / high - chance) < 0.01:
        return [low / high, 1]
    whole = not np.any(np.append(confidence, scale) % 1)
    # People read 0 to 10 as they read 0 to 100.
    return [chance, 1] if whole and high - low <= MOST_STEPS and (low, high) != (0, 10) else None


def _choices(trials: pd.DataFrame) -> int | None:
    """The number of answers on a trial: two unless the trials show more, and None if it varies."""
    if "options:alternatives" in trials:
        counts = trials["options:alternatives"].dropna().unique()
        return int(counts[0]) if len(counts) == 1 else None
    answers = max((trials[c].nunique() for c in ("stimulus", "response") if c in trials), default=2)
    return max(answers, 2) if answers <= MOST_CHOICES else 2
