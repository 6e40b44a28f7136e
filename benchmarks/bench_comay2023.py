"""The dud experiments: each variant's fits from cold, and each likelihood beside simulation."""

import time
from collections.abc import Iterator

import numpy as np
import pandas as pd

import simulation
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter, by_participant
from conflab.models.alternatives import continuous
from conflab.planning.settings import load_settings
from conflab.studies.comay2023 import two_stage
from conflab.tables import read_table
from timing import Row, Workflow, have_public_data

FOUR = ["max", "difference", "average_residual", "contrast"]
VALUES = np.array([0.07, 20, 0.3, 0.7, 0.15, 0.02])
FITS = load_settings()["studies"]["comay2023"]["fits"]


def measurements() -> Iterator[Row]:
    real = have_public_data("comay2023")
    folder = f"results/{'' if real else 'demo/'}comay2023/experiments/1"
    people = "99 people" if real else "99 simulated people"
    workflow = Workflow(
        {
            "studies": {
                "comay2023": {
                    "experiments": {"1": {"simulate": {"participants": 101}}},
                    "fits": {name: {"models": FOUR} for name in FITS},
                }
            }
        }
    )
    workflow.run(f"{folder}/trials.csv")
    for variant, target in (
        ("as_run", 10),
        ("as_described", 10),
        ("trial_level", 15),
        ("trial_level_wide", 15),
    ):
        usage = workflow.run(f"{folder}/{variant}/fits.csv")
        yield Row(
            f"`{variant}`, {people} × 4 rules, tables included",
            str(usage),
            f"{target} CPU s, 500 MB",
        )
    trials = read_table(workflow.folder / folder / "trials.csv")
    yield from _likelihoods(trials)
    yield from _searches(trials)


def _likelihoods(trials: pd.DataFrame) -> Iterator[Row]:
    first, options = next(iter(by_participant(trials).values())), FITS["as_run"]["options"]
    model = two_stage.build(["max"], two_stage.tabulate(first, ["max"], **options), **options)[
        "max"
    ]
    result = simulation.against(simulation.two_stage_choices, model.choices, first, VALUES[:2])
    yield Row("One likelihood of choices, stage 1", result, "1,000 times")
    model = continuous.build(["difference"], continuous.tabulate(first, ["difference"]))[
        "difference"
    ]
    result = simulation.against(simulation.continuous, model, first, VALUES)
    yield Row("One trial-level likelihood, with its gradient", result, "1,000 times")


def _searches(trials: pd.DataFrame) -> Iterator[Row]:
    columns = {name: column.to_numpy() for name, column in trials.items()}
    for variant in ("trial_level", "trial_level_wide"):
        settings = FITS[variant]
        options = settings.get("options", {})
        models = continuous.build(FOUR, continuous.tabulate(columns, FOUR, **options), **options)
        fitter = Fitter(models, MaximumLikelihood(**settings["search"]))
        usual = fitter.fit_table(trials)
        longer = Fitter(models, MaximumLikelihood(random_starts=24)).fit_table(trials)
        close = np.mean(longer["log_likelihood"] - usual["log_likelihood"] < 0.1)
        yield Row(
            f"`{variant}` fits within 0.1 of a search with 24 more starts", f"{close:.1%}", "99%"
        )
    few = trials[trials["participant"].isin(trials["participant"].unique()[:10])]
    copies = [few.assign(participant=few["participant"] + f"-{n}") for n in range(10)]
    seconds = []
    for table in (few, pd.concat(copies), pd.concat([few] * 10)):
        started = time.process_time()
        fitter.fit_table(table)
        seconds.append(time.process_time() - started)
    result = f"{seconds[1] / seconds[0]:.1f} and {seconds[2] / seconds[0]:.1f} times as long"
    yield Row("Ten times the people; ten times the trials", result, "linear")
