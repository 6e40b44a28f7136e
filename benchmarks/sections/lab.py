"""A lab's trials, through the command line and through the Python API."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO

import pandas as pd
import yaml
from numpy.random import Generator

import inputs
from conflab import api
from table import Baseline, Check, Row, sizes
from timing import API, COMMAND, COMMAND_JOBS, Folder, Run, costs_of_steps

NAME = "lab"
PEOPLE, TRIALS = (100, 1000), 500
FITTED_PEOPLE, FITTED_TRIALS = (4, 40), 240
EVERYTHING_IN_PYTHON = """\
from conflab.api import Study
study = Study.from_file("study.yaml")
for name in study.tables:
    study.table(name)
for name in study.figures:
    study.figure(name)
"""


@dataclass(frozen=True)
class Feature:
    name: str
    tables: Sequence[str]
    # Patterns of its logs, unless each table is a job of the same name.
    jobs: Sequence[str] = ()

    def logs(self) -> list[str]:
        return [f"*{job}" for job in self.jobs] or [f"*/tables/{table}" for table in self.tables]


READING = Feature("Reading, checking and exclusions", ["trials"], ["1/read", "1/clean"])
FIGURES = Feature("Every figure, saved", [], ["figures/*"])
ANALYSES = (
    READING,
    Feature("ANOVA and Tukey, 4 measures", ["anova", "tukey"], ["1/analyse"]),
    Feature("Means and medians", ["participant_means", "descriptives"]),
    Feature("Simple effects and t tests", ["simple_effects", "contrasts"]),
    Feature("Mixed models", ["mixed_model"]),
    Feature(
        "Metacognition and meta-d′, in each cell",
        ["metacognition", "metacognition_summary", "metacognition_anova", "calibration"],
    ),
    Feature(
        "ROC, and confidence against difficulty",
        ["roc", "confidence_by_difficulty", "difficulty_slopes"],
    ),
    Feature("Dominance tests and their curves", ["dominance", "rating_curves"]),
    Feature("Patterns", ["patterns"]),
    Feature(
        "The default models, with recovery and adequacy",
        [
            "fits",
            "comparison",
            "model_recovery",
            "parameter_recovery",
            "adequacy",
            "predicted_cells",
        ],
        ["1/two_choice/*", "tables/adequacy", "tables/predicted_cells"],
    ),
    Feature("All measures, and their reliability", ["all_measures", "reliability"]),
    Feature("The group's M-ratio", ["group_m_ratio", "group_m_ratio_linear", "shrunken_m_ratios"]),
    FIGURES,
)
FITS = Feature("Fits", ["fits"], ["1/*/fit"])
TABULATED_FITS = Feature("Fits", ["fits"], ["tabulate*", "1/*/fit"])
RECOVERY = Feature(
    "Comparison and recovery",
    ["comparison", "recovery_fits", "parameter_recovery", "model_recovery"],
    ["1/*/compare", "1/*/recover"],
)


def first_run(rng: Generator) -> Iterator[Row]:
    """A lab's first run with every default, a second study elsewhere, and the same in Python."""
    first, second = (_folder(*inputs.two_choices(30, TRIALS, rng)) for _ in range(2))
    data, second.compiled = f"30 people × {TRIALS}", first.compiled
    run = first.conflab("run", "study.yaml")
    yield Row("A first run, from the file to the report", COMMAND, data, [run.cost], loops=[12])
    yield Row("The same, summed over the cores", COMMAND, data, [run.cpu])
    compiled = set(first.compiled.rglob("*"))
    cost = second.conflab("run", "study.yaml").cost
    new = len(set(first.compiled.rglob("*")) - compiled)
    check = Check(f"{new} more compiled files", "compiles nothing", bool(compiled) and not new)
    yield Row("A second study in another folder", COMMAND, data, [cost], check=check, loops=[12])
    yield Row("The same, nothing to do", COMMAND, data, [second.conflab("run", "study.yaml").cost])
    cost = second.command(sys.executable, "-c", EVERYTHING_IN_PYTHON).cost
    yield Row("Its tables and figures, with start-up, on one core", API, data, [cost])


def analyses(rng: Generator) -> Iterator[Row]:
    """A lab's analyses, figures, report and archive, with init and verify."""
    folders = [_folder(*inputs.two_choices(people, TRIALS, rng)) for people in PEOPLE]
    data = sizes(PEOPLE, f"people × {TRIALS}")
    costs = [folder.conflab("init", "trials.csv", "-o", "guessed.yaml").cost for folder in folders]
    yield Row("`conflab init`", COMMAND, data, costs)
    runs = [folder.conflab("run", "study.yaml") for folder in folders]
    costs, targets = [run.cost for run in runs], {"loops": [30], "megabytes": 2000, "growth": 10}
    yield Row("`conflab run`, from the file to the report", COMMAND, data, costs, **targets)
    yield from _both_ways(ANALYSES, data, folders, runs)
    yield Row("The report", COMMAND_JOBS, data, [run.jobs("*page", "*/draft") for run in runs])

    costs = [folder.conflab("verify", "--study", "study.yaml").cost for folder in folders]
    checksums = "find", "results", "-type", "f", "-exec", "shasum", "-a256", "{}", "+"
    shasum = Baseline("`shasum` alone", [f.command(*checksums).cost.seconds for f in folders])
    yield Row("`conflab verify`, which rereads the trials", COMMAND, data, costs, baseline=shasum)
    runs = [folder.conflab("run", "study.yaml", "results/archive.zip") for folder in folders]
    yield Row("The archive", COMMAND_JOBS, data, [run.jobs("*/pack") for run in runs])


def models(rng: Generator) -> Iterator[Row]:
    """A lab's fits of each kind, with comparison and recovery."""
    for kind, generate, features in (
        ("3 rules on a slider", partial(inputs.options, top=100), [TABULATED_FITS]),
        ("3 rules on 4 ratings", partial(inputs.options, top=4), [TABULATED_FITS]),
        ("6 dual-decision observers", inputs.dual_decisions, [FITS, RECOVERY]),
    ):
        folders = []
        for people in FITTED_PEOPLE:
            trials, study = generate(people, FITTED_TRIALS, rng)
            study.setdefault("models", {})["recovery"] = {"participants": people // 4}
            folders.append(_folder(trials, study))
        files = [f"results/{NAME}/{table}.csv" for f in features for table in f.tables]
        runs = [folder.conflab("run", "study.yaml", *files) for folder in folders]
        data = f"{sizes(FITTED_PEOPLE, 'people')} × {FITTED_TRIALS}, {kind}"
        yield from _both_ways(features, data, folders, runs)


def _folder(trials: pd.DataFrame, study: dict) -> Folder:
    folder = Folder()
    trials.to_csv(folder.path / "trials.csv", index=False)
    keys = {"name": NAME, "data": "trials.csv", "simulated": True} | study
    (folder.path / "study.yaml").write_text(yaml.safe_dump(keys))
    return folder


def _both_ways(
    features: Sequence[Feature], data: str, folders: list[Folder], runs: list[Run]
) -> Iterator[Row]:
    list(_through_api(features, folders[0]))  # Imports and compiles.
    calls = [costs_of_steps(partial(_through_api, features, folder)) for folder in folders]
    for feature in features:
        yield Row(feature.name, COMMAND_JOBS, data, [run.jobs(*feature.logs()) for run in runs])
        yield Row(feature.name, API, data, [costs[feature.name] for costs in calls])


def _through_api(features: Sequence[Feature], folder: Folder) -> Iterator[str]:
    """A study keeps its tables, so each step costs only what the earlier ones left to do."""
    study = api.Study.from_file(folder.path / "study.yaml")
    if READING not in features:
        yield READING.name
    for feature in features:
        for table in feature.tables:
            study.table(table)
        if feature is FIGURES:
            for name in study.figures:
                figure = study.figure(name)
                for kind in ("pdf", "png"):
                    figure.savefig(BytesIO(), format=kind, dpi=200)
        yield feature.name
