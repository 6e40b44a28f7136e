"""The dynamic models, with targets in loops."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import yaml
from numpy.random import Generator

from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.models.dynamic.catalogue import MODELS
from conflab.models.dynamic.family import build
from table import Baseline, Check, Row
from timing import COMMAND_JOBS, LIBRARY, Cost, Folder, cost_of, loop

# A default fit of dynaViTE in dynConfiR is extrapolated to at least 7.2 hours, with loops of 4.1 s.
PEERS_LOOPS = 6300
DYNAVITE_LOOPS, MOST_LOOPS, MOST_MEGABYTES = 0.3, 0.6, 500
PEOPLE, TRIALS = 4, 1600
OPTIONS: dict[str, Any] = {"ratings": 5, "level_count": 5, "sides": True, "one_response": True}
SEARCH = MaximumLikelihood(random_starts=0, borrowed_starts=0)
# A dynaViTE observer like those of Hellmann et al. (2023). Thresholds follow these.
USUAL = [0.1, 0.3, 0.7, 1.8, 2.3, 1.8, 0.55, 0.3, 0.6, 0.6, 0.35, 0.05, 0.4, 0.8, 0.8, 0.6]
THRESHOLDS = [0.6, 0.2, 0.2, 0.25]


def dynamic(rng: Generator) -> Iterator[Row]:
    """A fit of each dynamic model, its growth with the trials, and a lab's jobs."""
    trials, size = _people(PEOPLE, TRIALS, rng), f"each of {PEOPLE} people, {TRIALS:,} trials"
    for name, own in MODELS.items():
        fitter = Fitter(models := build([name], **OPTIONS), SEARCH)
        longer = Fitter(models, MaximumLikelihood(random_starts=3)).fit_table(trials)
        gap = (longer["log_likelihood"] - fitter.fit_table(trials)["log_likelihood"]).max()
        peer = Baseline(f"dynConfiR, extrapolated to {PEERS_LOOPS:,} loops", [PEERS_LOOPS * loop()])
        yield Row(
            f"Fit: {own.label}",
            LIBRARY,
            size,
            [_each(fitter, trials)],
            baseline=peer if name == "dynavite" else None,
            check=Check(f"{gap:.2f} below a search with 3 more starts", "within 0.5", gap <= 0.5),
            loops=[DYNAVITE_LOOPS if name == "dynavite" else MOST_LOOPS],
            ratio=20_000 if name == "dynavite" else None,
        )
    fitter = Fitter(build(["dynavite"], **OPTIONS), SEARCH)
    for count in (400, TRIALS):
        costs = [_each(fitter, _people(PEOPLE, n, rng)) for n in (count, 10 * count)]
        yield Row("Fit: dynaViTE", LIBRARY, f"{count:,} / {10 * count:,} trials", costs, growth=3)
    timed = Fitter(
        build(["dynavite"], **OPTIONS | {"one_response": False}, confidence_time=True), SEARCH
    )
    waits = trials.assign(confidence_rt=rng.lognormal(-0.5, 0.3, len(trials)))
    feature = "Fit: dynaViTE, with each trial's confidence time"
    yield Row(feature, LIBRARY, size, [_each(timed, waits)], loops=[MOST_LOOPS])
    yield _jobs(trials)


def _each(fitter: Fitter, trials: pd.DataFrame) -> Cost:
    whole = cost_of(partial(fitter.fit_table, trials))
    return Cost(whole.seconds / PEOPLE, whole.megabytes, traced=True)


def _jobs(trials: pd.DataFrame) -> Row:
    folder = Folder()
    response = np.where(trials["correct"], trials["stimulus"], 1 - trials["stimulus"])
    trials.assign(response=response).to_csv(folder.path / "trials.csv", index=False)
    roles = ("participant", "stimulus", "response", "confidence", "decision_rt")
    study = {"name": "study", "data": "trials.csv", "simulated": True, "one_response": True}
    study |= {"columns": {role: role for role in roles}, "confidence_scale": [1, 5], "rt_unit": "s"}
    study["difficulty"] = {"column": "level", "harder": "lower"}
    study["models"] = {"names": list(MODELS), "recovery": {"replicates": 0}}
    (folder.path / "study.yaml").write_text(yaml.safe_dump(study))
    tables = [f"results/study/{name}.csv" for name in ("dynamic_adequacy", "fit_summaries")]
    cost = folder.conflab("run", "study.yaml", *tables).jobs("study/*dynamic*")
    feature = "All ten models: fits, adequacy and predictions, cold"
    return Row(feature, COMMAND_JOBS, f"{PEOPLE} people", [cost], megabytes=MOST_MEGABYTES)


def _people(people: int, count: int, rng: Generator) -> pd.DataFrame:
    model, tables = build(["dynavite"], **OPTIONS)["dynavite"], []
    for person in range(people):
        shown = {"stimulus": rng.integers(2, size=count), "level": rng.integers(5, size=count)}
        values = np.array(USUAL + 2 * THRESHOLDS) * rng.uniform(0.8, 1.2, len(model.names))
        responses = model.simulate(values, shown, rng)
        tables.append(pd.DataFrame({"participant": person, **shown, **responses}))
    return pd.concat(tables, ignore_index=True)
