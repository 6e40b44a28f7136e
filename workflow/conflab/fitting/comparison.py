"""Compare models across participants."""

import numpy as np
import pandas as pd

from conflab.fitting.selection import select_models
from conflab.significance import DECISIVE
from conflab.skewed import mean_interval

# Scores closer than this are a tie: the optimiser does not resolve them.
TIE = 0.02
# Models whose scores differ by less than this on average are one model as far as the data go.
SAME_MODEL = 0.25
COLUMNS = (
    *("criterion", "model", "reference", "n", "log_likelihood", "total"),
    *("difference", "ci_low", "ci_high", "mean_difference", "sem_difference"),
    *("winners", "frequency", "exceedance", "protected_exceedance", "same_as", "note"),
    *("above_best", "above_best_low", "above_best_high"),
)
ALONE = "only one model was fitted, so there is no comparison"


def compare_models(fits: pd.DataFrame, reference: str | None = None) -> pd.DataFrame:
    """A row for each criterion and model, on the participants whom every model fitted.

    `difference` is the summed criterion less the reference's (by default the best model's), so
    larger is worse. Its 95% interval is across participants. A tie shares a win equally.
    `above_best` is the same against the best model, which tells the models that tie with it.
    A single model wins nothing, and gets only its totals.
    """
    criteria = {"aic": _wide(fits, "aic"), "bic": _wide(fits, "bic")}
    if "cv_log_likelihood" in fits:
        criteria["cv_deviance"] = -2 * _wide(fits, "cv_log_likelihood")
    likelihoods = _wide(fits, "log_likelihood")
    parameters = (criteria["aic"] / 2 + likelihoods).mean()
    tables = [
        _compare(scores, parameters, reference).assign(
            criterion=name, log_likelihood=likelihoods.loc[scores.index].sum().to_numpy()
        )
        for name, scores in criteria.items()
        if not scores.empty
    ]
    table = pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()
    return table.reindex(columns=COLUMNS)


def difference_interval(differences: np.ndarray, extra_parameters: np.ndarray) -> np.ndarray:
    """The low and high limits of each model's sum, from differences shaped (people, models).

    Even needless parameters make a score vary between people, as a chi-square does. A sample that
    varies less has missed the few people in whom those parameters leave their bounds. A small
    sample may also lack anyone who clearly favours one model, so each limit allows for one such.
    """
    limits = mean_interval(differences, np.sqrt(2 * np.abs(extra_parameters)))
    mean = differences.mean(axis=0)
    # Models that are the same for everyone have no such person.
    unseen = DECISIVE * (np.abs(differences).mean(axis=0) >= SAME_MODEL)
    low = mean_interval(np.vstack([differences, mean - unseen]))[0]
    high = mean_interval(np.vstack([differences, mean + unseen]))[1]
    return len(differences) * np.array([np.minimum(limits[0], low), np.maximum(limits[1], high)])


def win_shares(scores: np.ndarray) -> np.ndarray:
    """For each row of scores, 1 at the lowest and 0 elsewhere, or shared among ties."""
    best = scores <= scores.min(axis=1, keepdims=True) + TIE
    return best / best.sum(axis=1, keepdims=True)


def _wide(fits: pd.DataFrame, column: str) -> pd.DataFrame:
    scores = fits.pivot(index="participant", columns="model", values=column)
    return scores[fits["model"].unique()].astype(float).dropna()


def _twins(scores: np.ndarray) -> np.ndarray:
    """Which group each model is in: (models, groups). Most groups have one model."""
    close = np.abs(scores[:, :, None] - scores[:, None]).mean(axis=0) < SAME_MODEL
    first_twin = close.argmax(axis=1)
    return first_twin[:, None] == np.unique(first_twin)


def _compare(scores: pd.DataFrame, parameters: pd.Series, reference: str | None) -> pd.DataFrame:
    if len(scores.columns) == 1:
        alone = {"n": len(scores), "total": scores.sum(), "note": ALONE}
        return pd.DataFrame(alone).rename_axis("model").reset_index()
    best = scores.sum().idxmin()
    reference = reference or best
    differences = scores.sub(scores[reference], axis="index")
    n, values = len(scores), differences.to_numpy()
    low, high = difference_interval(values, (parameters - parameters[reference]).to_numpy())
    gaps = scores.sub(scores[best], axis="index")
    gap_limits = difference_interval(gaps.to_numpy(), (parameters - parameters[best]).to_numpy())
    # Left apart, twins would take each other's wins by chance, and selection would crown one.
    twins = _twins(values)
    share = twins / twins.sum(axis=0)
    selection = select_models(-values @ share / 2)
    others = (twins @ twins.T) & ~np.eye(len(twins), dtype=bool)
    table = {
        "reference": reference,
        "n": n,
        "total": scores.sum(),
        "difference": differences.sum(),
        "ci_low": low,
        "ci_high": high,
        "mean_difference": differences.mean(),
        "sem_difference": differences.sem(),
        "winners": share @ win_shares(values @ share).sum(axis=0),
        "frequency": share @ selection.frequency,
        "exceedance": share @ selection.exceedance,
        "protected_exceedance": share @ selection.protected_exceedance,
        "same_as": [";".join(scores.columns[row]) for row in others],
        "above_best": gaps.sum(),
        "above_best_low": gap_limits[0],
        "above_best_high": gap_limits[1],
    }
    return pd.DataFrame(table).rename_axis("model").reset_index()
