"""Parameter and model recovery: simulate fitted participants, and fit them again."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from conflab.fitting.comparison import ALONE, win_shares
from conflab.fitting.participants import Fitter, by_participant
from conflab.fitting.progress import with_progress
from conflab.models.base import Model
from conflab.seeds import stable_rng, stable_seed
from conflab.shares import share_interval

DATA_SET = ["generating_model", "participant", "replicate"]


@dataclass(frozen=True)
class Recovery:
    replicates: int = 1
    # A random sample of this many participants lends its trials and estimates. None takes all.
    participants: int | None = None
    generating: Sequence[str] | None = None

    def sample(self, participants: Iterable[str], seed: int) -> list[str]:
        return sorted(participants, key=lambda name: stable_seed(seed, name))[: self.participants]

    def refit(
        self, fitter: Fitter, trials: pd.DataFrame, fits: pd.DataFrame, seed: int, label: str = ""
    ) -> pd.DataFrame:
        """Every model's fit to each simulated data set, beside the `true_` values."""
        own_trials = by_participant(trials)
        chosen = self.sample(own_trials, seed)
        wanted = fits["participant"].isin(chosen) & fits["log_likelihood"].notna()
        wanted &= fits["model"].isin(self.generating or list(fitter.models))
        data_sets = [
            (fit, replicate)
            for fit in fits[wanted].to_dict("records")
            for replicate in range(1, self.replicates + 1)
        ]
        records, prepared = [], cache(lambda name: fitter.prepare(own_trials[name]))
        for fit, replicate in with_progress(data_sets, label):
            model = fitter.models[fit["model"]]
            original = prepared(fit["participant"])
            key = (fit["model"], fit["participant"], replicate)
            responses = model.simulate(model.values_from(fit), original, stable_rng(seed, *key))
            truth = {f"true_{name}": fit[name] for name in model.names}
            refits = fitter.fit({**original, **responses}, stable_seed(seed, *key, "fit"))
            records += [dict(zip(DATA_SET, key, strict=True)) | refit | truth for refit in refits]
        table = fitter.table(records)
        return table.reindex(columns=list(dict.fromkeys([*DATA_SET, *table])))


def parameter_recovery(refits: pd.DataFrame, models: Mapping[str, Model]) -> pd.DataFrame:
    """Estimates against true values under the generating model.

    `r` and `rank_r` are Pearson's and Spearman's correlations, empty if either side is constant.
    `r`, `bias` and `rmse` are of logarithms where `scale` says so; `r_linear` never is.
    """
    rows = []
    own = refits[(refits["model"] == refits["generating_model"]) & refits["log_likelihood"].notna()]
    for name, fits in own.groupby("model", sort=False):
        names, logged = models[name].names, [p.log_scale for p in models[name].parameters]
        # The true values in the first half of the columns, and the estimates in the second.
        values = fits[[*(f"true_{each}" for each in names), *names]].to_numpy(float)
        scaled = pd.DataFrame(np.log(values, out=values.copy(), where=logged * 2))
        tables = scaled, scaled.rank(), pd.DataFrame(values)
        correlations = [table.corr().to_numpy().diagonal(len(names)) for table in tables]
        true, found = np.hsplit(scaled.to_numpy(), 2)
        error = pd.DataFrame(found - true)
        scales, errors = np.where(logged, "log", "linear"), (error.mean(), (error**2).mean() ** 0.5)
        for parameter, scale, *numbers in zip(names, scales, *correlations, *errors, strict=True):
            rows.append((name, parameter, str(scale), len(fits), *numbers))
    columns = ["model", "parameter", "scale", "n", "r", "rank_r", "r_linear", "bias", "rmse"]
    return pd.DataFrame(rows, columns=columns)


def model_recovery(refits: pd.DataFrame) -> pd.DataFrame:
    """The confusion matrix: each model's `share` of wins by AIC, for each generating model.

    The interval is of the share that endless data sets from the same participants would give.
    """
    rows = []
    models = refits["model"].unique()
    for generating, fits in refits.groupby("generating_model", sort=False):
        scores = fits.pivot(index=DATA_SET, columns="model", values="aic")[models].dropna()
        if not scores.empty:
            shares = win_shares(scores.to_numpy(float)).mean(axis=0)
            excess = scores.sub(scores[generating], axis="index").mean()
            for model, share in zip(models, shares, strict=True):
                rows.append((generating, model, len(scores), share, excess[model]))
    columns = ["generating_model", "model", "n", "share", "mean_aic_difference"]
    table = pd.DataFrame(rows, columns=columns)
    if len(models) == 1:
        table = table.assign(share=np.nan, mean_aic_difference=np.nan, note=ALONE)
    low, high = share_interval(table["share"], table["n"].to_numpy(float))
    table.insert(4, "ci_low", low)
    table.insert(5, "ci_high", high)
    return table
