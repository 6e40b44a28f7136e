"""How well confidence tracks accuracy, for each participant and condition.

A measure that the trials cannot support is left empty, and `flag` says why.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from conflab.stats.m_ratio import joint_m_ratio
from conflab.stats.meta_d import fit_meta_d, type_1
from conflab.stats.strata import has_two_answers, stratify
from conflab.stats.zroc import zroc_slope
from conflab.tables import quantile_bins

# A scale with more steps than this is cut into bins. Eleven, so that 0 to 10 stays as it is.
MOST_RATINGS = 11
BINS = 4
FEWEST_TRIALS = 20
FEWEST_OF_EACH_OUTCOME = 3
# Below this, c / d′ and meta-d′ / d′ are mostly noise.
SMALLEST_D_PRIME = 0.2
CALIBRATION_BINS = 10
# A slider's values as ratings from 1, where the study file gives its cut points.
CUT_RATING = "confidence:rating"
# Each reason for leaving values empty, with the rows to which it applies.
Faults = dict[str, np.ndarray]


def rating_steps(trials: pd.DataFrame, scale: Sequence[float]) -> np.ndarray | None:
    """The values that a rating can have, or None for a slider that is yet to be cut."""
    if CUT_RATING in trials:
        return np.arange(max(trials[CUT_RATING].max(), 2)) + 1
    used, (low, high) = np.sort(trials["confidence"].dropna().unique()), scale
    if not np.any(np.append(used, scale) % 1) and 1 <= high - low < MOST_RATINGS:
        return np.arange(low, high + 1)
    return used if len(used) <= MOST_RATINGS else None


def rating_levels(trials: pd.DataFrame, scale: Sequence[float], bins: int = BINS) -> pd.Series:
    """Confidence as a category from 0. A finer scale is cut at each participant's quantiles."""
    ratings = trials.get(CUT_RATING, trials["confidence"])
    if (steps := rating_steps(trials, scale)) is None:
        level, count = quantile_bins(ratings, trials["participant"], bins), bins
    else:
        level = ratings.map(dict(zip(steps, np.arange(len(steps), dtype=float), strict=True)))
        count = max(len(steps), 2)
    return pd.Series(pd.Categorical(level, np.arange(count, dtype=float)), trials.index)


def metacognition(
    trials: pd.DataFrame,
    by: Sequence[str],
    scale: Sequence[float],
    probabilities: Sequence[float] | None,
    bins: int = BINS,
    padding: float | None = None,
    difficulty: str | None = None,
    conditions: Sequence[str] = (),
) -> pd.DataFrame:
    """A row for each participant and level of `by`.

    The M-ratio and the type-2 ROC area are computed within strata of the columns `difficulty` and
    `conditions`, and combined. `probabilities` are what the ends of the `scale` mean, if known.
    `padding` is added to every count; by default it is 1 / (2 × ratings).
    """
    trials = trials.assign(_rating=trials.get(CUT_RATING, trials["confidence"]))
    trials, stratum, owner = stratified(trials, by, scale, bins, difficulty, conditions)
    groups, cell = trials.groupby(["participant", *by]), owner[stratum]
    table = groups.agg(
        trials=("correct", "size"), accuracy=("correct", "mean"), confidence=("confidence", "mean")
    ).reset_index()
    table["strata"] = np.bincount(owner)
    right, n = groups["correct"].sum().to_numpy(float), table["trials"].to_numpy()
    faults = _common_faults(n, right, groups["_rating"].nunique().to_numpy())
    area = _type_2_area(trials, stratum, owner)
    faults["no stratum has both correct trials and errors"] = np.isnan(area) & ~_any(faults)
    area[_any(faults)] = np.nan
    if has_two_answers(trials):
        counts = rating_counts(trials, trials["_level"], stratum)
        measures, faults = _signal_detection(counts, owner, padding, faults)
        table = table.assign(**measures)
    table["auroc2"] = area
    if probabilities:
        probability = np.interp(trials["confidence"], scale, probabilities)
        for name, values in _calibration(trials, probability, cell, len(table)).items():
            table[name] = np.where(n >= FEWEST_TRIALS, values, np.nan)
    return table.assign(flag=_flags(faults))


def stratified(
    trials: pd.DataFrame,
    by: Sequence[str],
    scale: Sequence[float],
    bins: int,
    difficulty: str | None,
    conditions: Sequence[str],
) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    """The usable trials with ratings as `_level`, each one's stratum, and each stratum's cell."""
    keys = ["participant", *by]
    trials = trials.assign(_level=rating_levels(trials, scale, bins))
    trials = trials.dropna(subset=[*keys, "confidence", "correct"])
    cell = trials.groupby(keys).ngroup().to_numpy()
    stratum = stratify(trials, cell, difficulty, [name for name in conditions if name not in by])
    return trials, stratum, pd.Series(cell).groupby(stratum).first().to_numpy()


def signal_detection(counts: np.ndarray, padding: float | None = None) -> pd.DataFrame:
    """A row for each table of `counts`, which are (tables, stimulus, response, rating)."""
    measures, faults = _meta_d(
        counts, counts, np.arange(len(counts)), _padding(counts, padding), {}
    )
    table, choices = pd.DataFrame(measures).assign(flag=_flags(faults)), counts.sum(axis=-1)
    right = np.trace(choices, axis1=1, axis2=2)
    table.loc[(right == 0) | (right == choices.sum(axis=(1, 2))), ["d_prime", "criterion"]] = np.nan
    return table


def efficiency(
    counts: np.ndarray, owner: np.ndarray, padding: float | None, fixed_criterion: bool = False
) -> pd.DataFrame:
    """A row for each owner of strata. `measurable` says whether it has enough of everything."""
    pooled = _pooled(counts, owner)
    measures, faults = _meta_d(
        counts, pooled, owner, _padding(counts, padding), {}, fixed_criterion
    )
    lacking = {reason: rows for reason, rows in faults.items() if "d′" not in reason}
    return pd.DataFrame(measures).assign(measurable=~_any(lacking), flag=_flags(faults))


def rating_counts(trials: pd.DataFrame, levels: pd.Series, group: np.ndarray) -> np.ndarray:
    """(groups, stimulus, response, rating). The second stimulus in sorted order is the signal."""
    stimuli = pd.Index(sorted(trials["stimulus"].dropna().unique()))
    shown, chosen = (stimuli.get_indexer(trials[column]) for column in ("stimulus", "response"))
    rating = levels.cat.codes.to_numpy()
    known = (shown >= 0) & (chosen >= 0) & (rating >= 0)
    counts = np.zeros((group.max(initial=-1) + 1, 2, 2, len(levels.cat.categories)))
    np.add.at(counts, tuple(index[known] for index in (group, shown, chosen, rating)), 1)
    return counts


def bipolar_counts(counts: np.ndarray) -> np.ndarray:
    """(groups, stimulus, rating), from "surely the first stimulus" to "surely the second"."""
    return np.concatenate([counts[:, :, 0, ::-1], counts[:, :, 1]], axis=-1)


def _type_2_area(trials: pd.DataFrame, stratum: np.ndarray, owner: np.ndarray) -> np.ndarray:
    """The strata's areas, weighted by their precision as in van Elteren's test."""
    n, right = np.bincount(stratum), np.bincount(stratum, trials["correct"])
    rank_sum = np.bincount(stratum, trials["_rating"].groupby(stratum).rank() * trials["correct"])
    won, pairs = rank_sum - right * (right + 1) / 2, right * (n - right)
    won, pairs = (np.bincount(owner, each / (n + 1)) for each in (won, pairs))
    return won / np.where(pairs > 0, pairs, np.nan)


def _padding(counts: np.ndarray, stated: float | None) -> float:
    return 1 / (2 * counts.shape[-1]) if stated is None else stated


def _pooled(counts: np.ndarray, owner: np.ndarray) -> np.ndarray:
    return np.add.reduceat(counts, np.flatnonzero(np.diff(owner, prepend=-1)))


def _any(faults: Faults) -> np.ndarray:
    return np.logical_or.reduce(list(faults.values()))


def _common_faults(n: np.ndarray, right: np.ndarray, ratings: np.ndarray) -> Faults:
    """Where there are too few trials, outcomes or ratings to relate confidence to accuracy."""
    few = np.minimum(right, n - right) < FEWEST_OF_EACH_OUTCOME
    return {
        f"fewer than {FEWEST_TRIALS} trials": n < FEWEST_TRIALS,
        f"fewer than {FEWEST_OF_EACH_OUTCOME} errors": few & (right >= n / 2),
        f"fewer than {FEWEST_OF_EACH_OUTCOME} correct trials": few & (right < n / 2),
        "confidence does not vary": ratings < 2,
    }


def _flags(faults: Faults) -> list[str | None]:
    reasons = np.array(list(faults))
    return ["; ".join(reasons[row]) or None for row in np.column_stack(list(faults.values()))]


def _signal_detection(
    counts: np.ndarray, owner: np.ndarray, padding: float | None, faults: Faults
) -> tuple[dict[str, np.ndarray], Faults]:
    """The measures of each owner of strata, with the faults that rule some out.

    The usual fit of a single table is biased by its even padding. `m_ratio_repadded` is biased
    the other way, so a test can ask for an effect in both.
    """
    padding = _padding(counts, padding)
    pooled = _pooled(counts, owner)
    measures, faults = _meta_d(counts, pooled, owner, padding, faults)
    repadded = measures["m_ratio"].copy()
    single = np.isfinite(repadded) & (np.bincount(owner) == 1)
    repadded[single] = joint_m_ratio(pooled[single], np.arange(single.sum()), padding, evenly=0)
    choices = pooled.sum(axis=-1)
    shown = choices.sum(axis=-1)
    false_alarms, hits = (choices[..., 1] / np.where(shown > 0, shown, np.nan)).T
    enough = shown.sum(axis=1) >= FEWEST_TRIALS
    slope = np.where(enough, zroc_slope(bipolar_counts(pooled)), np.nan)
    faults["too few points for a zROC"] = np.isnan(slope) & ~_any(faults)
    rates = {"hit_rate": hits, "false_alarm_rate": false_alarms}
    return rates | measures | {"m_ratio_repadded": repadded, "zroc_slope": slope}, faults


def _meta_d(
    counts: np.ndarray,
    pooled: np.ndarray,
    owner: np.ndarray,
    padding: float,
    known: Faults,
    fixed_criterion: bool = False,
) -> tuple[dict[str, np.ndarray], Faults]:
    """d′ and the criterion of `pooled` counts, and meta-d′ as that d′ times the M-ratio."""
    choices = pooled.sum(axis=-1)
    n, right = choices.sum(axis=(1, 2)), np.trace(choices, axis1=1, axis2=2)
    faults = {
        "one stimulus was never shown": (choices.sum(axis=2) == 0).any(axis=1),
        "one response was never given": (choices.sum(axis=1) == 0).any(axis=1),
    }
    lacking = _any(faults) | (n < FEWEST_TRIALS)
    d_prime, criterion = np.where(lacking, np.nan, type_1((pooled + padding).sum(axis=-1)))
    faults |= _common_faults(n, right, pooled.any(axis=(1, 2)).sum(axis=1))
    faults |= {reason: found | faults.get(reason, False) for reason, found in known.items()}
    faults[f"d′ is below {SMALLEST_D_PRIME}"] = (d_prime < SMALLEST_D_PRIME) & ~_any(faults)
    usable, several = ~_any(faults), np.bincount(owner) > 1
    single, joint = usable & ~several, usable & several
    meta_d, fit = (
        np.full(len(pooled), np.nan),
        fit_meta_d(pooled[single] + padding, fixed_criterion),
    )
    meta_d[single] = np.where(fit.converged, fit.meta_d, np.nan)
    owners = pd.factorize(owner[joint[owner]])[0]
    ratios = joint_m_ratio(counts[joint[owner]], owners, padding, fixed_criterion=fixed_criterion)
    meta_d[joint] = d_prime[joint] * ratios
    faults["meta-d′ did not converge"] = usable & np.isnan(meta_d)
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
