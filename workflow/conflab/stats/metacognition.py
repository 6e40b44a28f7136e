"""How well confidence tracks accuracy, for each participant and condition.

A measure that the trials cannot support is left empty, and `flag` says why.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from conflab.stats.meta_d import fit_meta_d

# A scale with more steps than this is cut into bins. Eleven, so that 0 to 10 stays as it is.
MOST_RATINGS = 11
FEWEST_TRIALS = 20
FEWEST_OF_EACH_OUTCOME = 3
# Below this, c / d′ and meta-d′ / d′ are mostly noise.
SMALLEST_D_PRIME = 0.2
CALIBRATION_BINS = 10
# A slider's values as ratings from 1, where the study file gives its cut points.
CUT_RATING = "confidence:rating"


def rating_levels(trials: pd.DataFrame, scale: Sequence[float], bins: int = 4) -> pd.Series:
    """Confidence as a category from 0. A finer scale is cut at each participant's quantiles."""
    confidence, (low, high) = trials["confidence"], scale
    used = np.sort(confidence.dropna().unique())
    if CUT_RATING in trials:
        level, count = trials[CUT_RATING] - 1, max(int(trials[CUT_RATING].max()), 2)
    elif not np.any(np.append(used, scale) % 1) and 1 <= high - low < MOST_RATINGS:
        level, count = confidence - low, int(high - low) + 1
    elif len(used) <= MOST_RATINGS:
        level, count = confidence.rank(method="dense") - 1, max(len(used), 2)
    else:
        own = confidence.groupby(trials["participant"])
        level, count = (own.rank() - 0.5) * bins // own.transform("count"), bins
    return pd.Series(pd.Categorical(level, np.arange(count, dtype=float)), trials.index)


def has_two_answers(trials: pd.DataFrame) -> bool:
    """Whether there are two stimuli, and no response besides them."""
    if not {"stimulus", "response"} <= set(trials):
        return False
    stimuli = set(trials["stimulus"].dropna().unique())
    return len(stimuli) == 2 and set(trials["response"].dropna().unique()) <= stimuli


def metacognition(
    trials: pd.DataFrame,
    by: Sequence[str],
    scale: Sequence[float],
    probabilities: Sequence[float] | None,
    bins: int = 4,
    padding: float | None = None,
) -> pd.DataFrame:
    """A row for each participant and level of `by`.

    `probabilities` are what the ends of the `scale` mean, if known. Signal detection needs two
    answers. `padding` is added to every count; by default it is 1 / (2 × ratings).
    """
    trials = trials.assign(
        _level=rating_levels(trials, scale, bins),
        _rating=trials.get(CUT_RATING, trials["confidence"]),
    )
    keys = ["participant", *by]
    trials = trials.dropna(subset=[*keys, "confidence", "correct"])
    groups = trials.groupby(keys)
    cell = groups.ngroup().to_numpy()
    table = groups.agg(
        trials=("correct", "size"), accuracy=("correct", "mean"), confidence=("confidence", "mean")
    ).reset_index()
    right, n = groups["correct"].sum().to_numpy(float), table["trials"].to_numpy()
    faults = _common_faults(n, right, groups["_rating"].nunique().to_numpy())
    rank_sum = np.bincount(cell, groups["_rating"].rank() * trials["correct"], len(table))
    area = (rank_sum - right * (right + 1) / 2) / np.maximum(right * (n - right), 1)
    type_2 = ~np.logical_or.reduce(list(faults.values()))
    if has_two_answers(trials):
        measures, own_faults = _signal_detection(_counts(trials, cell, len(table)), padding)
        table = table.assign(**measures)
        faults |= {
            reason: found | faults.get(reason, False) for reason, found in own_faults.items()
        }
    table["auroc2"] = np.where(type_2, area, np.nan)
    if probabilities:
        probability = np.interp(trials["confidence"], scale, probabilities)
        for name, values in _calibration(trials, probability, cell, len(table)).items():
            table[name] = np.where(n >= FEWEST_TRIALS, values, np.nan)
    return table.assign(flag=_flags(faults))


def signal_detection(counts: np.ndarray, padding: float | None = None) -> pd.DataFrame:
    """A row for each table of `counts`, which are (tables, stimulus, response, rating)."""
    measures, faults = _signal_detection(counts, padding)
    return pd.DataFrame(measures).assign(flag=_flags(faults))


def _common_faults(n: np.ndarray, right: np.ndarray, ratings: np.ndarray) -> dict[str, np.ndarray]:
    """Where there are too few trials, outcomes or ratings to relate confidence to accuracy."""
    few = np.minimum(right, n - right) < FEWEST_OF_EACH_OUTCOME
    return {
        f"fewer than {FEWEST_TRIALS} trials": n < FEWEST_TRIALS,
        f"fewer than {FEWEST_OF_EACH_OUTCOME} errors": few & (right >= n / 2),
        f"fewer than {FEWEST_OF_EACH_OUTCOME} correct trials": few & (right < n / 2),
        "confidence does not vary": ratings < 2,
    }


def _flags(faults: dict[str, np.ndarray]) -> list[str | None]:
    reasons = np.array(list(faults))
    return ["; ".join(reasons[row]) or None for row in np.column_stack(list(faults.values()))]


def _counts(trials: pd.DataFrame, cell: np.ndarray, cells: int) -> np.ndarray:
    """(cells, stimulus, response, rating). The second stimulus in sorted order is the signal."""
    stimuli = pd.Index(sorted(trials["stimulus"].dropna().unique()))
    shown, chosen = (stimuli.get_indexer(trials[column]) for column in ("stimulus", "response"))
    level, known = trials["_level"].cat, (shown >= 0) & (chosen >= 0)
    counts = np.zeros((cells, 2, 2, len(level.categories)))
    np.add.at(counts, tuple(i[known] for i in (cell, shown, chosen, level.codes.to_numpy())), 1)
    return counts


def _signal_detection(
    counts: np.ndarray, padding: float | None
) -> tuple[dict[str, np.ndarray], dict[str, np.ndarray]]:
    """The measures, and where each fault of the counts rules some out."""
    fit = fit_meta_d(counts + (1 / (2 * counts.shape[-1]) if padding is None else padding))
    choices = counts.sum(axis=-1)
    n, right = choices.sum(axis=(1, 2)), np.trace(choices, axis1=1, axis2=2)
    faults = {
        "one stimulus was never shown": (choices.sum(axis=2) == 0).any(axis=1),
        "one response was never given": (choices.sum(axis=1) == 0).any(axis=1),
    }
    # With no errors at all, d′ would be a function of the padding alone.
    type_1 = ~np.logical_or.reduce([*faults.values(), n < FEWEST_TRIALS, right == n, right == 0])
    faults |= _common_faults(n, right, (counts.sum(axis=(1, 2)) > 0).sum(axis=1))
    usable = ~np.logical_or.reduce(list(faults.values()))
    for reason, found in (
        (f"d′ is below {SMALLEST_D_PRIME}", fit.d_prime < SMALLEST_D_PRIME),
        ("meta-d′ did not converge", ~fit.converged),
    ):
        faults[reason], usable = usable & found, usable & ~found
    meta_d = np.where(usable, fit.meta_d, np.nan)
    d_prime, criterion = (np.where(type_1, v, np.nan) for v in (fit.d_prime, fit.criterion))
    measures = {"d_prime": d_prime, "criterion": criterion, "meta_d": meta_d}
    return measures | {"m_ratio": meta_d / d_prime}, faults


def _calibration(
    trials: pd.DataFrame, probability: np.ndarray, cell: np.ndarray, cells: int
) -> dict[str, np.ndarray]:
    """The Brier score, and Murphy's (1973) terms over the ratings or tenths of probability."""
    level = np.unique(probability, return_inverse=True)[1]
    if level.max(initial=0) >= MOST_RATINGS:
        level = np.minimum(probability * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    pair = pd.DataFrame({"said": probability, "right": trials["correct"].to_numpy(float)})
    binned, overall = (pair.groupby(keys).transform("mean") for keys in ([cell, level], cell))
    terms = {
        "overconfidence": pair["said"] - pair["right"],
        "brier": (pair["said"] - pair["right"]) ** 2,
        "calibration": (binned["said"] - binned["right"]) ** 2,
        "resolution": (binned["right"] - overall["right"]) ** 2,
    }
    sizes = np.bincount(cell, minlength=cells)
    return {name: np.bincount(cell, term, cells) / sizes for name, term in terms.items()}
