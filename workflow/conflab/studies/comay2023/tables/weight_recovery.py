"""Whether an experiment's own trials can tell one weight on the duds from another."""

from itertools import product
from typing import Any

import pandas as pd

from conflab.fitting.curves import curves_table, scales_table
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter, by_participant
from conflab.fitting.variant import Variant
from conflab.seeds import stable_rng
from conflab.stats.group.parameters import group_parameters
from conflab.studies.comay2023.design import WEIGHTED
from conflab.tables import matching, stack

MODEL = WEIGHTED["model"]
WANTED = {MODEL: ["dud_weight"]}
ESTIMATE = ["n", "estimate", "ci_low", "ci_high"]


def weight_recovery(
    models: Variant,
    trials: pd.DataFrame,
    fits: pd.DataFrame,
    design: dict[str, Any],
    search: dict[str, int] | None,
    seed: int,
) -> pd.DataFrame:
    """A row for each simulated experiment. Its fits know nothing of the true values."""
    fits, weights, rows = matching(fits, model=MODEL).dropna(subset="aic"), design["weights"], []
    for weight, replicate in product(weights * bool(len(fits)), range(1, design["replicates"] + 1)):
        fitter = Fitter({MODEL: models[MODEL]}, MaximumLikelihood(**search or {}))
        simulated = _simulated(models, trials, fits.assign(dud_weight=weight), seed, replicate)
        curves = curves_table(models, WANTED, simulated, fitter.fit_table(simulated, seed))
        group = group_parameters(curves, scales_table(models, WANTED))
        for mean in matching(group, kind="mean")[ESTIMATE].itertuples(index=False):
            inside = [own for own in weights if mean.ci_low <= own <= mean.ci_high]
            rows.append((weight, replicate, *mean, weight in inside, set(inside) <= {weight}))
    columns = ["true_weight", "replicate", *ESTIMATE, "covers", "excludes_others"]
    return pd.DataFrame(rows, columns=columns)


def _simulated(
    models: Variant, trials: pd.DataFrame, truths: pd.DataFrame, seed: int, replicate: int
) -> pd.DataFrame:
    model, own_trials, parts = models[MODEL], by_participant(trials), []
    for truth in truths.to_dict("records"):
        own = own_trials[truth["participant"]]
        rng = stable_rng(seed, truth["participant"], truth["dud_weight"], replicate)
        parts.append(pd.DataFrame({**own, **model.simulate(model.values_from(truth), own, rng)}))
    return stack(parts)
