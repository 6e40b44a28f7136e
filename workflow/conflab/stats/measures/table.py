"""All the measures that counts give without a model of the whole task, and their reliability."""

import numpy as np
import pandas as pd
from scipy.special import ndtri

from conflab.stats.measures.association import association_measures
from conflab.stats.measures.information import DRAWS, information_measures
from conflab.stats.metacognition import SMALLEST_D_PRIME, efficiency, rating_counts

FEWEST_PEOPLE = 5
RELIABILITY = ("measure", "n", "r", "reliability", "rank_reliability", "ci_low", "ci_high")


def measures(
    counts: np.ndarray, owner: np.ndarray, padding: float | None = None, draws: int = DRAWS
) -> pd.DataFrame:
    """A row for each owner. What the trials cannot support is empty, and `flag` says why.

    `padding` is that of meta-d′. `_fleming` marks its variant with the choice's own criterion.
    """
    table = efficiency(counts, owner, padding)
    fleming = efficiency(counts, owner, padding, fixed_criterion=True)
    for end, fit in {"": table, "_fleming": fleming}.items():
        table[f"meta_d{end}"], table[f"m_ratio{end}"] = fit["meta_d"], fit["m_ratio"]
        table[f"m_difference{end}"] = fit["meta_d"] - fit["d_prime"]
    further = pd.DataFrame(
        association_measures(counts, owner) | information_measures(counts, owner, draws)
    )
    further.loc[~table.pop("measurable")] = np.nan
    # These are divided by a value that vanishes with d′.
    unsteady = further.filter(regex="_ratio$|_i1r").columns
    further.loc[table["d_prime"] < SMALLEST_D_PRIME, unsteady] = np.nan
    flag = table.pop("flag")
    return table.join(further.where(np.isfinite(further))).assign(flag=flag)


def halves(trials: pd.DataFrame, levels: pd.Series, stratum: np.ndarray) -> np.ndarray:
    """The counts of alternate trials of each stimulus in each stratum: (half, strata, ...)."""
    half = (trials.groupby([stratum, trials["stimulus"]], dropna=False).cumcount() + stratum) % 2
    counts = rating_counts(trials, levels, 2 * stratum + half.to_numpy())
    whole = np.pad(counts, [(0, len(counts) % 2), (0, 0), (0, 0), (0, 0)])
    return np.stack([whole[::2], whole[1::2]])


def split_half_reliability(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    """A row for each measure, from its values in the two halves of each person's trials.

    `r` correlates the halves, and `reliability` is its Spearman-Brown value for all the trials.
    One wild ratio can make or break those, so `rank_reliability` does the same with ranks. The 95%
    interval is for that one. Its variance on Fisher's scale, (1 + r²) / (n − 3), was set by
    simulation with heavy tails, where the usual 1 + r² / 2 covered only 92%.
    """
    rows = []
    for name in first.select_dtypes("number"):
        pair = pd.concat([first[name], second[name]], axis="columns").dropna()
        r, rank_r = (x.corr(min_periods=FEWEST_PEOPLE).iat[0, 1] for x in (pair, pair.rank()))
        margin = ndtri(0.975) * np.sqrt((1 + rank_r**2) / max(len(pair) - 3, 1))
        limits = np.tanh(np.arctanh(np.clip(rank_r, -0.9999, 0.9999)) + np.array([-margin, margin]))
        rows.append((name, len(pair), r, *_spearman_brown(np.array([r, rank_r, *limits]))))
    return pd.DataFrame(rows, columns=RELIABILITY)


def _spearman_brown(r: np.ndarray) -> np.ndarray:
    """A reliability is a share of variance, so halves that disagree give 0."""
    r = np.maximum(r, 0)
    return 2 * r / (1 + r)
