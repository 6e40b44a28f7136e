"""The table of bipolar ratings that the dominance and context tests read.

It has a row for each trial: `participant`; `stimulus`, which is "A" or the name of a kind of B;
`rating`, from 1 (surest A) to K (surest B); and, for the context test, `block`.
"""

from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.tables import require_columns

A = "A"
# A finer scale of confidence, such as a slider, is cut at quantiles into this many levels.
MAX_LEVELS = 10
MAX_RATINGS = 1000


def bipolar(chose_b: Any, level: Any, levels: int) -> np.ndarray:
    """Ratings 1 to 2J from a choice and a confidence of 1 to J."""
    return np.where(chose_b, levels + level, levels + 1 - level)


def from_choices(
    trials: pd.DataFrame, a: object = None, strength: str | None = None
) -> pd.DataFrame:
    """A table of ratings from `stimulus`, `response` and `confidence`, on any rising scale.

    `a` is the stimulus that counts as A, by default the first when sorted. `strength` names a
    column that tells the kinds of B apart. Trials that lack a value are left out.
    """
    needed = ["stimulus", "response", "confidence"]
    require_columns(trials, ["participant", *needed, *([strength] if strength else [])])
    trials = trials.dropna(subset=needed)
    categories = sorted(trials["stimulus"].unique().tolist())
    if len(categories) != 2:
        raise InputError(
            f"Bipolar ratings need two stimuli, and column 'stimulus' has {len(categories)}. "
            "Select the trials of two, or recode them as two categories."
        )
    a = categories[0] if a is None else a
    for name, values in (("response", trials["response"].unique().tolist()), ("stimulus A", [a])):
        for value in values:
            if value not in categories:
                raise InputError(
                    f"The {name} {value!r} is neither of the stimuli, {categories[0]!r} and "
                    f"{categories[1]!r}. Give stimuli and responses the same codes."
                )
    level = _levels(trials["confidence"])
    kind = "B " + trials[strength].astype(str) if strength else "B"
    return trials.assign(
        stimulus=np.where(trials["stimulus"] == a, A, kind),
        rating=bipolar(trials["response"] != a, level, level.max()),
    )


def scale_length(trials: pd.DataFrame) -> int:
    """K, taken as the highest rating, after checking that this is a table of ratings."""
    require_columns(trials, ["participant", "stimulus", "rating"])
    if trials.empty:
        raise InputError("There are no trials to analyse.")
    rating = pd.to_numeric(trials["rating"], errors="coerce").astype(float)
    wrong = ~rating.isin(np.arange(1.0, MAX_RATINGS + 1))
    if wrong.any():
        raise InputError(
            f"Column 'rating', row {wrong.idxmax()}: '{trials['rating'][wrong].iloc[0]}' is not a "
            f"whole number from 1 to {MAX_RATINGS}. Number the ratings from 1, the surest A."
        )
    if trials["stimulus"].isna().any() or not (trials["stimulus"] == A).any():
        raise InputError(f"Column 'stimulus' must be '{A}' or the name of a B, on every trial.")
    return max(int(rating.max()), 2)


def tally(ratings: pd.Series, length: int) -> np.ndarray:
    """How often each rating, 1 to `length`, was given."""
    return np.bincount(ratings.to_numpy(dtype=int) - 1, minlength=length)


def ab_counts(trials: pd.DataFrame, length: int) -> tuple[list[Any], np.ndarray]:
    """The participants, and their counts shaped (participants, A or B, ratings)."""
    person, participants = pd.factorize(trials["participant"], use_na_sentinel=False)
    is_b = (trials["stimulus"] != A).to_numpy(dtype=int)
    counts = np.zeros((len(participants), 2, length), dtype=int)
    np.add.at(counts, (person, is_b, trials["rating"].to_numpy(dtype=int) - 1), 1)
    return list(participants), counts


def cumulative_gap(first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """H_second(k) − H_first(k) for k < K, and its variance if both share one distribution.

    The last axis of each holds the counts of the K ratings.
    """
    below_first, below_second = first.cumsum(axis=-1), second.cumsum(axis=-1)
    n, m = below_first[..., -1:], below_second[..., -1:]
    pooled = (below_first + below_second)[..., :-1] / (n + m)
    variance = pooled * (1 - pooled) * (1 / n + 1 / m) * (n + m) / (n + m - 1)
    return (below_second / m - below_first / n)[..., :-1], variance


def standardised(gap: np.ndarray, variance: np.ndarray) -> np.ndarray:
    """z scores. Where all ratings lie on one side there is no gap and no variance: z is 0."""
    return gap / np.sqrt(np.where(variance > 0, variance, 1))


def _levels(confidence: pd.Series) -> np.ndarray:
    if not pd.api.types.is_numeric_dtype(confidence):
        raise InputError("Column 'confidence' holds text. Recode it as numbers that rise with it.")
    values = confidence.to_numpy(dtype=float)
    # Eleven, so that a scale of 0 to 10 stays as it is.
    if len(np.unique(values)) > MAX_LEVELS + 1:
        edges = np.quantile(values, np.arange(1, MAX_LEVELS) / MAX_LEVELS)
        # Values tied with an edge, such as a slider's ends, are a level of their own.
        heavy = np.unique(edges[1:][np.diff(edges) == 0])
        values = np.searchsorted(edges, values) + np.searchsorted(heavy, values, side="right")
    return 1 + np.unique(values, return_inverse=True)[1]
