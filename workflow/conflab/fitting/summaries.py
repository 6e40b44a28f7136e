"""The tables that show any variant's fit: what its models are, and what they predict.

Each fitted participant is simulated on their own trials, and the family's summaries are applied to
the simulations exactly as to the data.
"""

from collections.abc import Iterable
from dataclasses import asdict
from fnmatch import fnmatchcase
from math import ceil

import numpy as np
import pandas as pd

from conflab.fitting.predictions import Fitted, fitted_people, simulated
from conflab.fitting.variant import Variant
from conflab.models.base import Trials, trial_count
from conflab.models.family import plain_label
from conflab.models.summaries import Measure, Summary
from conflab.seeds import stable_rng

# Each model simulates at least this many trials, so that the group's curves are smooth.
SIMULATED_TRIALS = 100_000
# An x with more values is cut into equal widths for a histogram, or equal counts for a curve.
MOST_VALUES, HISTOGRAM_BINS, CURVE_BINS = 22, 20, 6
COLUMNS = ["summary", "title", "x_label", "y_label", "source", "model", "x", "mean", "sem", "n"]
# The data stand where a model's name would.
OBSERVED = ""


def describe_models(fits: pd.DataFrame, models: Variant) -> pd.DataFrame:
    fitted = fits.groupby("model")["log_likelihood"].count()
    rows, nuisance = [], models.family.nuisance
    for name, model in models.items():
        main = [p for p in model.names if not any(fnmatchcase(p, own) for own in nuisance)]
        rows.append({"model": name, **asdict(models.family.about(name))})
        rows[-1] |= {"free_parameters": len(model.names), "main_parameters": "; ".join(main)}
    return pd.DataFrame(rows).assign(participants_fitted=lambda table: table["model"].map(fitted))


def fit_summaries(
    trials: pd.DataFrame, fits: pd.DataFrame, models: Variant, seed: int
) -> pd.DataFrame:
    """Means and standard errors across the participants whom every model fitted."""
    whole = fits["log_likelihood"].notna().groupby(fits["participant"]).transform("all")
    people = fitted_people(trials, fits[whole], models)
    if not people:
        return pd.DataFrame(columns=COLUMNS)
    first = next(iter(people))
    data = {person.participant: models.prepare(person.trials) for person in people[first]}
    summaries = _predicted_summaries(models, first, people[first][0])
    axes = {summary: _axis(summary, data.values()) for summary in summaries}
    # With a single value of x there is no curve to draw.
    axes = {summary: axis for summary, axis in axes.items() if len(axis) > 1}
    replicates = ceil(SIMULATED_TRIALS / sum(map(trial_count, data.values())))
    points: dict[Summary, dict[tuple[str, str], np.ndarray]] = {summary: {} for summary in axes}

    def record(model: str, participant: str, own: Trials) -> None:
        for summary, axis in axes.items():
            points[summary][model, participant] = _curve(summary, axis, own)

    for participant, own in data.items():
        record(OBSERVED, participant, own)
    for name, fitted in people.items():
        for participant, _, values in fitted:
            person, rng = (
                Fitted(participant, data[participant], values),
                stable_rng(seed, name, participant),
            )
            record(name, participant, simulated(models[name], person, replicates, rng))
    parts = [
        _across_people(summary, axes[summary], curves).assign(summary=number)
        for number, (summary, curves) in enumerate(points.items(), 1)
    ]
    table = pd.concat(parts)[COLUMNS] if parts else pd.DataFrame(columns=COLUMNS)
    demo = trials["simulated"].any() if "simulated" in trials else False
    return table.assign(simulated=demo | (table["source"] == "predicted"))


def _predicted_summaries(models: Variant, name: str, person: Fitted) -> list[Summary]:
    """Without those of a column that the models do not simulate, which would only copy the data."""
    own = models.prepare(person.trials)
    responses = models[name].simulate(person.values, own, np.random.default_rng(0))
    numeric = [column for column, values in responses.items() if values.dtype.kind in "biuf"]
    histograms = [Summary(Measure(plain_label(column), column)) for column in numeric]
    return [
        summary
        for summary in models.family.summaries(models[name]) or histograms
        if callable(shown := (summary.y or summary.x).of) or shown in responses
    ]


def _axis(summary: Summary, people: Iterable[Trials]) -> np.ndarray:
    """The values of x at which the summary is taken. Each trial counts towards the nearest."""
    x = np.concatenate([summary.x(trials) for trials in people])
    distinct = np.unique(x := x[np.isfinite(x)])
    if not np.any(distinct % 1) and np.ptp(distinct) < MOST_VALUES:
        return np.arange(distinct[0], distinct[-1] + 1)
    if len(distinct) <= MOST_VALUES:
        return distinct
    if summary.y is None:
        # A few very long times must not take up the whole axis.
        low, high = np.quantile(x, [0.005, 0.995], method="nearest")
        # Each bin holds equally many of a slider's steps, or the data would zigzag.
        step = np.diff(distinct).min()
        width = step * (np.floor((high - low) / HISTOGRAM_BINS / step) + 1)
        return np.arange(low, high + step / 2, width) + (width - step) / 2
    return np.unique(np.quantile(x, (np.arange(CURVE_BINS) + 0.5) / CURVE_BINS))


def _curve(summary: Summary, axis: np.ndarray, trials: Trials) -> np.ndarray:
    """One participant's summary at each value of the axis, or NaN where they have no trial."""
    x = summary.x(trials)
    chosen = np.isfinite(x) & (summary.among(trials) != 0 if summary.among else True)
    place = np.searchsorted((axis[1:] + axis[:-1]) / 2, x[chosen])
    counts = np.bincount(place, minlength=len(axis))
    if summary.y is None:
        return counts / (counts.sum() or np.nan)
    y = summary.y(trials)[chosen]
    if summary.quantile is None:
        return np.bincount(place, y, len(axis)) / np.where(counts, counts, np.nan)
    quantiles = np.full(len(axis), np.nan)
    for index in np.flatnonzero(counts >= summary.fewest):
        quantiles[index] = np.quantile(y[place == index], summary.quantile)
    return quantiles


def _across_people(
    summary: Summary, axis: np.ndarray, curves: dict[tuple[str, str], np.ndarray]
) -> pd.DataFrame:
    """A model's point is over those who have that point in the data, so that the two compare."""
    each = pd.DataFrame(list(curves.values()), pd.MultiIndex.from_tuples(curves), axis)
    observed = each.loc[OBSERVED].notna().loc[each.index.get_level_values(1)]
    values = each.where(observed.to_numpy()).rename_axis(index=["model", None], columns="x").stack()
    table = values.dropna().groupby(["model", "x"]).agg(mean="mean", sem="sem", n="count")
    return table.reset_index().assign(
        source=lambda rows: np.where(rows["model"] == OBSERVED, "observed", "predicted"),
        title=summary.among.label if summary.among else "",
        x_label=summary.x.label,
        y_label=summary.y.label if summary.y else "Share of trials",
    )
