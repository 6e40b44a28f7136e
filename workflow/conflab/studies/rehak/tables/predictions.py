"""What the fitted models predict, beside what people did."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from scipy.special import kolmogorov, ndtr

from conflab.errors import InputError
from conflab.fitting.predictions import fitted_people, fitted_trials, simulated
from conflab.models.base import Model
from conflab.models.stopping.observer import with_practice
from conflab.seeds import stable_rng
from conflab.stats.patterns import pattern_table
from conflab.studies.rehak.design import INSTRUCTIONS

Models = Mapping[str, Model]

TIME_EDGES = np.linspace(0, 5, 51)
DESIGN = ["participant", "coherence", "difficulty", *INSTRUCTIONS.values()]
# A fit is poor if any of a person's checks fails at this level, divided among the checks.
POOR_FIT_LEVEL = 0.01


def predicted_trials(
    trials: pd.DataFrame, fits: pd.DataFrame, models: Models, replicates: int, seed: int
) -> Iterator[tuple[str, pd.DataFrame]]:
    """For each model, its responses to every fitted person's trials, several times over.

    Data end at a deadline, so a trial with a time beyond the longest observed is left out.
    """
    fitted = fitted_people(trials[DESIGN], fits, models)
    if not fitted:
        raise InputError(f"Nobody could be fitted: {fits['failure'].iloc[0]}. Check the trials.")
    for name, own in fitted.items():
        people = (
            pd.DataFrame(
                simulated(
                    models[name],
                    p._replace(trials=with_practice(p.trials)),
                    replicates,
                    stable_rng(seed, name, p.participant),
                )
            )
            for p in own
        )
        table, times = pd.concat(people, ignore_index=True), list(INSTRUCTIONS)
        yield name, table[(table[times] <= trials[times].max()).all(axis="columns")]


def distributions(
    trials: pd.DataFrame, fits: pd.DataFrame, models: Models, replicates: int, seed: int
) -> pd.DataFrame:
    """Curves pooled over the fitted participants: `observed`, and one `source` for each model."""
    sources = dict(predicted_trials(trials, fits, models, replicates, seed))
    labels = {"observed": {"simulated": trials["simulated"].any()}}
    return pd.concat(
        pd.DataFrame({"source": source, "curve": curve, "x": y.index, "y": y.to_numpy()}).assign(
            **labels.get(source, {"simulated": True})
        )
        for source, table in ({"observed": fitted_trials(trials, fits)} | sources).items()
        for curve, y in _curves(table)
    )


def _curves(trials: pd.DataFrame) -> Iterator[tuple[str, pd.Series]]:
    centres = ((TIME_EDGES[1:] + TIME_EDGES[:-1]) / 2).round(12)
    for time, instruction in INSTRUCTIONS.items():
        for level, times in trials.groupby(instruction)[time]:
            density = np.histogram(times, TIME_EDGES)[0] / (len(times) * np.diff(TIME_EDGES))
            yield f"{time}_{'fast' if level else 'accurate'}", pd.Series(density, centres)
    for correct, ratings in trials.groupby("correct")["confidence"]:
        shares = ratings.value_counts(normalize=True).sort_index()
        yield f"rating_{'correct' if correct else 'error'}", shares
    yield "accuracy_by_coherence", trials.groupby("coherence")["correct"].mean()
    yield "confidence_rt_by_rating", trials.groupby("confidence")["confidence_rt"].mean()
    ranks = trials.groupby(["participant", *INSTRUCTIONS.values()])["decision_rt"].rank(pct=True)
    yield "confidence_rt_by_decision_rt", trials.groupby(np.ceil(5 * ranks))["confidence_rt"].mean()


def fit_quality(
    trials: pd.DataFrame, fits: pd.DataFrame, models: Models, replicates: int, seed: int
) -> pd.DataFrame:
    """Tests of each person's trials against each model's: lenient, as it was fitted to them."""
    observed, rows = dict(list(trials.groupby("participant"))), []
    for model, table in predicted_trials(trials, fits, models, replicates, seed):
        for participant, predicted in table.groupby("participant", sort=False):
            checks = dict(fit_checks(observed[participant], predicted))
            failed = {check: p < POOR_FIT_LEVEL / len(checks) for check, (_, p) in checks.items()}
            verdict = "poor" if any(failed.values()) else "adequate"
            rows += [(participant, model, c, *checks[c], failed[c], verdict) for c in checks]
    columns = ["participant", "model", "check", "discrepancy", "p", "failed", "fit"]
    return pd.DataFrame(rows, columns=columns)


def fit_checks(
    observed: pd.DataFrame, predicted: pd.DataFrame
) -> Iterator[tuple[str, tuple[float, float]]]:
    """Kolmogorov-Smirnov distances, and observed less predicted rank correlations."""
    for measure in ("decision_rt", "confidence_rt", "confidence"):
        yield measure, _distance(observed[measure], predicted[measure])
    for time, instruction in INSTRUCTIONS.items():
        fast = (table.loc[table[instruction] == 1, time] for table in (observed, predicted))
        yield f"{time}_when_fast", _distance(*fast)
    measures = ["decision_rt", "confidence_rt", "confidence", "correct"]
    ranks = [table[measures].rank() for table in (observed, predicted)]
    seen, expected = (table.corr() for table in ranks)
    for pair in (
        ("confidence", "correct"),
        *((t, "confidence") for t in INSTRUCTIONS),
        measures[:2],
    ):
        r = np.clip([seen.at[*pair], expected.at[*pair]], -0.999, 0.999)
        variance = _trial_variance(ranks[1][list(pair)].dropna().to_numpy(), r[1])
        error = np.sqrt(variance / (len(observed) - 3) + variance / (len(predicted) - 3))
        yield ":".join(pair), (r[0] - r[1], 2 * ndtr(-abs(np.diff(np.arctanh(r))[0]) / error))


def _trial_variance(ranks: np.ndarray, r: float) -> float:
    """The variance of Fisher's z of a rank correlation, times the number of trials.

    It is about 1.06 for continuous measures. With rare errors or few ratings, the delta method
    gives more. `ranks` is shaped (trials, 2).
    """
    x, y = ((ranks - ranks.mean(axis=0)) / np.maximum(ranks.std(axis=0), 1e-12)).T
    return max(np.var(x * y - r * (x**2 + y**2) / 2) / (1 - r**2) ** 2, 1.06)


def _distance(first: pd.Series, second: pd.Series) -> tuple[float, float]:
    both = np.r_[first, second]
    shares = [np.searchsorted(np.sort(x), both, side="right") / len(x) for x in (first, second)]
    distance = np.abs(shares[0] - shares[1]).max()
    return distance, kolmogorov(distance * np.sqrt(len(first) * len(second) / len(both)))


def fitted_patterns(
    trials: pd.DataFrame, fits: pd.DataFrame, models: Models, replicates: int, seed: int
) -> pd.DataFrame:
    sources = predicted_trials(trials, fits, models, replicates, seed)
    return pd.concat(pattern_table(table).assign(model=name) for name, table in sources)
