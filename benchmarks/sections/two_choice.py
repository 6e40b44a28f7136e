"""The two-choice models and the further measures, with targets in loops."""

import shutil
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import yaml
from numpy.random import Generator

from conflab import api
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.meta_noise import noise_measures
from conflab.fitting.participants import Fitter
from conflab.fitting.search import Scale
from conflab.models.two_choice.catalogue import MODELS
from conflab.models.two_choice.design import Design
from conflab.models.two_choice.model import TwoChoiceModel, build_models
from conflab.stats.measures.table import measures
from table import Baseline, Check, Row
from timing import (
    API,
    COMMAND,
    COMMAND_JOBS,
    LIBRARY,
    MIRRORS,
    Cost,
    Folder,
    cost_of,
    have_public_data,
    loop,
)

PEERS_ELEVEN = list(MODELS)[:11]
# For one person of Hellmann et al. (2023), measured and in part extrapolated, at the low end.
PEERS_LOOPS = 2000
TARGET_LOOPS, EXAMPLE_LOOPS = 0.05, 15
LEVELS = Design(ratings=5, level_count=5, padding=0.1)
PEOPLE, TRIALS = 8, 1620
SEARCH = MaximumLikelihood(random_starts=0, borrowed_starts=0)
STUDY: dict[str, Any] = {
    "columns": {x: x for x in ("participant", "stimulus", "response")} | {"confidence": "rating"},
    "confidence_scale": [1, LEVELS.ratings],
    "difficulty": {"column": "level", "harder": "lower"},
    "models": {"names": PEERS_ELEVEN, "padding": LEVELS.padding},
}


def two_choice(rng: Generator) -> Iterator[Row]:
    """statConfR's eleven models through each interface, a staircase, the measures, the example."""
    trials, models = _people(LEVELS, PEOPLE, TRIALS, rng), build_models(PEERS_ELEVEN, LEVELS)
    whole = cost_of(lambda study: study.table("fits"), lambda: (_study(trials),))
    longer = Fitter(models, MaximumLikelihood(random_starts=12)).fit_table(trials)
    each = Cost(whole.seconds / PEOPLE, whole.megabytes, traced=True)
    gap = (longer["log_likelihood"] - _study(trials).table("fits")["log_likelihood"]).max()
    yield Row(
        "Fits: statConfR's 11 models",
        API,
        f"each person, {TRIALS:,} trials, 5 levels, 5 ratings",
        [each],
        baseline=Baseline(f"statConfR, {PEERS_LOOPS:,} loops", [PEERS_LOOPS * loop()]),
        check=Check(f"{gap:.4f} below a search with 12 more starts", "within 0.01", gap <= 0.01),
        loops=[TARGET_LOOPS],
    )
    staircase = Design(ratings=4, scaled=True)
    fitter = Fitter(build_models(PEERS_ELEVEN, staircase), SEARCH)
    costs = [cost_of(partial(fitter.fit_table, _people(staircase, 2, n, rng))) for n in (300, 3000)]
    yield Row("Fits: the same, every strength distinct", LIBRARY, "2 people × 300 / 3,000", costs)
    costs = [cost_of(partial(_measures, _people(LEVELS, n, TRIALS, rng))) for n in (10, 100)]
    yield Row("All measures of metacognition", LIBRARY, "10 / 100 people, 5 levels", costs)
    yield from _commands(rng)
    if have_public_data("hellmann2023"):
        yield from _example()


def _commands(rng: Generator) -> Iterator[Row]:
    """The workflow's fitting job and the whole command, at two sizes. The first run compiles."""
    folder, runs = Folder(), []
    for number, people in enumerate((16, 16, 160)):
        name = f"study{number}"
        _people(LEVELS, people, TRIALS, rng).to_csv(folder.path / f"{name}.csv", index=False)
        keys = {"name": name, "data": f"{name}.csv", "simulated": True} | STUDY
        (folder.path / f"{name}.yaml").write_text(yaml.safe_dump(keys))
        target = [f"results/{name}/fits.csv"] * (number == 0)
        run = folder.conflab("run", f"{name}.yaml", *target)
        fitting = run.jobs(f"{name}/1/two_choice/fit*")
        runs.append((Cost(fitting.seconds / people, fitting.megabytes), run.cost))
    each, whole = zip(*runs, strict=True)
    for state, people, costs in (("cold", "16", each[:1]), ("warm", "16 / 160", each[1:])):
        yield Row(
            f"Fits: statConfR's 11 models, {state}",
            COMMAND_JOBS,
            f"each of {people} people",
            costs,
            loops=[TARGET_LOOPS] * len(costs),
        )
    feature = "From such a file to its report, warm"
    yield Row(feature, COMMAND, "16 / 160 people", whole[1:])


def _example() -> Iterator[Row]:
    folder = Folder()
    folder.conflab("example", "hellmann2023", *(f"--mirror={mirror}" for mirror in MIRRORS))
    for state in ("cold", "warm"):
        run = folder.conflab("run", "hellmann2023.yaml")
        feature = f"The worked example, from file to report, {state}"
        for cost in (run.cost, run.cpu):
            yield Row(feature, COMMAND, "public data, 16 people", [cost], loops=[EXAMPLE_LOOPS])
        for made in ("results", "cache", "logs", ".snakemake"):
            shutil.rmtree(folder.path / made)


def _study(trials: pd.DataFrame) -> api.Study:
    return api.Study.from_frame(trials, **STUDY)


def _people(design: Design, people: int, count: int, rng: Generator) -> pd.DataFrame:
    model, tables = TwoChoiceModel("wev", design), []
    for person in range(people):
        shown = {
            "stimulus": rng.integers(2, size=count),
            "level": rng.integers(design.level_count, size=count),
            "strength": rng.lognormal(0, 0.4, count),
        }
        values = Scale(model).values(rng.uniform(0.1, 0.9, len(model.names)))
        responses = model.simulate(values, shown, rng)
        tables.append(pd.DataFrame({"participant": person, **shown, **responses}))
    return pd.concat(tables, ignore_index=True)


def _measures(trials: pd.DataFrame) -> pd.DataFrame:
    stratum = trials["participant"] * LEVELS.level_count + trials["level"]
    counts = np.zeros((stratum.max() + 1, 2, 2, LEVELS.ratings))
    np.add.at(counts, (stratum, trials["stimulus"], trials["response"], trials["rating"] - 1), 1)
    owner = np.arange(len(counts)) // LEVELS.level_count
    return measures(counts, owner).assign(**noise_measures(counts, owner))
