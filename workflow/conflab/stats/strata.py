"""Sets of trials that are equally difficult, within which confidence is compared with accuracy."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from conflab.tables import quantile_bins

# Levels stay apart if there are few enough, with this many trials each on average.
MOST_LEVELS, FEWEST_IN_A_LEVEL = 24, 10
# Otherwise neighbours are merged into bins of this many trials or more.
MOST_BINS, FEWEST_IN_A_BIN = 10, 20
# A strength is signed if this share of the trials has its mirror image in the other stimulus.
PAIRED = 0.9
ANSWERS = ("stimulus", "response")


def has_two_answers(trials: pd.DataFrame) -> bool:
    """Whether there are two stimuli, and no response besides them."""
    if not set(ANSWERS) <= set(trials):
        return False
    stimuli, responses = (set(filter(pd.notna, trials[c].unique())) for c in ANSWERS)
    return len(stimuli) == 2 and responses <= stimuli


def gives_away_the_answer(trials: pd.DataFrame, levels: pd.Series) -> bool:
    """Whether these levels tell the outcome, the response or, on most trials, the stimulus.

    Within such a level, there are no correct trials and errors of one response to compare.
    """
    limits = {"correct": 0.99}
    limits |= {"response": 0.99, "stimulus": 0.5} if has_two_answers(trials) else {}
    level, names = pd.factorize(levels)
    for column, limit in limits.items():
        value, kinds = pd.factorize(trials[column])
        cell = (level * len(kinds) + value)[(level >= 0) & (value >= 0)]
        shape = len(names), len(kinds)
        counts = np.bincount(cell, minlength=shape[0] * shape[1]).reshape(shape)
        if counts[(counts > 0).sum(axis=1) == 1].sum() > limit * counts.sum():
            return True
    return False


def as_condition(trials: pd.DataFrame, column: str) -> pd.Series | None:
    """The column, if its levels can be strata. A signed strength, as in −2 to 2, loses its sign."""
    values = trials[column]
    numeric = pd.api.types.is_numeric_dtype(values) and not pd.api.types.is_bool_dtype(values)
    if not gives_away_the_answer(trials, coarse(values) if numeric else values):
        return values
    if numeric and has_two_answers(trials):
        ranges = values.groupby(trials["stimulus"]).agg(["min", "max"])
        distance = (values - (ranges["max"].min() + ranges["min"].max()) / 2).abs().round(9)
        # In detection only the signal varies, and most distances would still have one stimulus.
        paired = trials["stimulus"].groupby(coarse(distance)).transform("nunique") == 2
        if distance.nunique() > 1 and paired[distance.notna()].mean() > PAIRED:
            return distance
    return None


def stratify(
    trials: pd.DataFrame, owner: np.ndarray, difficulty: str | None, factors: Sequence[str]
) -> np.ndarray:
    """Each trial's stratum, numbered in the order of `owner`, the participant or cell it is in.

    Trials are split by `difficulty` first, and then by the cells of `factors`, since any of them
    may change difficulty too. Where trials are too few, cells of similar accuracy are merged.
    """
    strata = owner
    if difficulty and (levels := as_condition(trials, difficulty)) is not None:
        strata = _split(strata, levels.fillna(np.inf).to_numpy())
    if conditions := [c for f in factors if (c := as_condition(trials, f)) is not None]:
        cell = trials.groupby(conditions, dropna=False).ngroup()
        strata = _split(strata, _accuracy_of_others(trials, cell) + 1e-9 * cell.to_numpy())
    return strata


def coarse(values: pd.Series) -> pd.Series:
    """A value that occurs once tells everything about its trial, so many values are binned."""
    if values.nunique() <= MOST_LEVELS:
        return values
    return quantile_bins(values, np.zeros(len(values)), MOST_BINS)


def _accuracy_of_others(trials: pd.DataFrame, cell: pd.Series) -> np.ndarray:
    """In each trial's cell. Merging by a person's own accuracy would select on their errors."""
    everyone, own = (trials["correct"].groupby(k) for k in (cell, [cell, trials["participant"]]))
    right, count = (everyone.transform(how) - own.transform(how) for how in ("sum", "count"))
    return (right / count).fillna(0).to_numpy()


def _split(group: np.ndarray, score: np.ndarray) -> np.ndarray:
    """Each group by its distinct scores, or by bins of them."""
    scores, size = pd.Series(score), np.bincount(group)[group]
    level = scores.groupby(group).rank(method="dense")
    levels = level.groupby(group).transform("max")
    apart = (levels <= MOST_LEVELS) & (levels * FEWEST_IN_A_LEVEL <= size)
    if not apart.all():
        bins = np.clip(size // FEWEST_IN_A_BIN, 1 + (size >= 2 * FEWEST_IN_A_LEVEL), MOST_BINS)
        level = level.where(apart, quantile_bins(scores, group, bins))
    return pd.factorize(group * (MOST_LEVELS + 1) + level.to_numpy(int), sort=True)[0]
