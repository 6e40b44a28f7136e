"""The built-in studies' jobs on simulated participants, through the workflow."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.random import Generator

from inputs import FOUR_RULES
from table import Row, sizes
from timing import WORKFLOW, WORKFLOW_JOBS, Folder, Run

SCALES = (1, 10)


@dataclass(frozen=True)
class Feature:
    name: str
    # The size of the small input.
    count: int
    # Within results/demo/.
    files: Sequence[str]
    # The ends of their logs' names.
    jobs: Sequence[str]
    unit: str = "people"


def _fits(name: str, count: int, variant: str, *tables: str, unit: str = "people") -> Feature:
    """`variant` is STUDY/EXPERIMENT/VARIANT, and `tables` are the jobs that tabulate for it."""
    file = f"{variant.replace('/', '/experiments/', 1)}/fits.csv"
    name = f"Fits: {name}{', with tables' if tables else ''}"
    return Feature(name, count, [file], [f"{variant}/fit*", *tables], unit)


def _table(name: str, count: int, study: str, table: str) -> Feature:
    return Feature(name, count, [f"{study}/{table}.csv"], [f"{study}/tables/{table}"])


FEATURES = (
    _fits("`as_run`, 4 rules", 5, "comay2023/1/as_run", "as_run/tabulate"),
    _fits(
        *("`trial_level`, 4 rules", 5, "comay2023/1/trial_level"),
        *("trial_level/tabulate", "tabulate/*continuous"),
    ),
    _fits("Li & Ma's 4 rules", 336, "lima2020/1/joint", "tabulate/*ordinal", unit="trials × 2"),
    _fits("3 rating observers", 10, "balakrishnan1996/pratte2010/ratings"),
    _fits("3 stopping observers", 240, "rehak/herregods/main", "main/tabulate", unit="trials × 2"),
    _table("Mixed models of 5 experiments", 25, "comay2023", "mixed_models"),
    _table(
        "Dominance tests, with the paper's simulated people", 12, "balakrishnan1996", "dominance"
    ),
    _table("Patterns in the dud experiments, and one more", 25, "rehak", "patterns"),
    Feature("One figure", 5, ["comay2023/figures/fig03.pdf"], ["figures/fig03"]),
)
DUDS = "comay2023/experiments/1"
AT_SCALE = (
    Feature("Reading and exclusions", 1000, [f"{DUDS}/trials.csv"], ["/1/read", "/1/clean"]),
    Feature("ANOVA and Tukey, 10 analyses", 1000, [f"{DUDS}/anova.csv"], ["/1/analyse"]),
    _fits("2 dual-decision observers, in batches", 1000, "dual_decision/study1_gdp/joint"),
    Feature(
        "Comparison, and recovery of a tenth",
        1000,
        ["dual_decision/comparison.csv", "dual_decision/model_recovery.csv"],
        ["joint/compare", "joint/recover*"],
    ),
)


def workflow(rng: Generator) -> Iterator[Row]:
    """Fits of each family, tests and a figure, as jobs of the built-in studies."""
    folders = [_folder(_few_people(scale), rng) for scale in SCALES]
    boundaries = "results/demo/rehak/boundaries.csv"
    runs = [folder.build(*_files(FEATURES), boundaries) for folder in folders]
    yield from _rows(FEATURES, runs)
    cost = runs[0].jobs("demo/rehak/tables/boundaries")
    yield Row("Stopping boundaries", WORKFLOW_JOBS, "the printed costs", [cost])


def scale(rng: Generator) -> Iterator[Row]:
    """1,000 and 10,000 people, from raw trials through ANOVA, fits and recovery."""
    folders = [_folder(_many_people(1000 * scale), rng) for scale in SCALES]
    data, files = sizes((1000 * scale for scale in SCALES), "people"), _files(AT_SCALE)
    runs = [folder.build(*files) for folder in folders]
    costs = [run.cost for run in runs]
    yield Row("The next four rows, and simulating their input", WORKFLOW, data, costs)
    yield from _rows(AT_SCALE, runs)
    costs = [folder.idle(*files) for folder in folders]
    yield Row("The same, nothing to do", WORKFLOW, data, costs, loops=[3, 3])


def _few_people(scale: int) -> dict[str, Any]:
    # The exclusions remove two of the dud experiments' simulated people.
    duds = {number: _people(5 * scale + 2) for number in "12345"}
    two_files = {"source": "lima2020/EXP1/S[12]_log.mat", "simulate": {"trials_each": 84 * scale}}
    stopping = {"participants": 2, "trials_per_cell": 20 * scale}
    return {
        "comay2023": {"experiments": duds, "fits": {"trial_level": {"models": FOUR_RULES}}},
        "lima2020": {"experiments": {"1": two_files}},
        "balakrishnan1996": {
            "experiments": {"pratte2010": _people(10 * scale), "adler2018": _people(2 * scale)}
        },
        "rehak": {"experiments": {"herregods": {"simulate": stopping}}},
    }


def _many_people(count: int) -> dict[str, Any]:
    recovery = {"replicates": 1, "participants": count // 10, "generating": ["ideal"]}
    fit = {"experiments": ["study1_gdp"], "models": ["ideal", "bias"], "profile": False}
    return {
        "comay2023": {"experiments": {"1": _people(count)}},
        "dual_decision": {
            "experiments": {"study1_gdp": _people(count)},
            "fits": {"joint": fit | {"recovery": recovery}},
        },
    }


def _people(count: int) -> dict[str, Any]:
    return {"simulate": {"participants": count}}


def _folder(demos: Mapping[str, Any], rng: Generator) -> Folder:
    studies = {study: {"demo": settings} for study, settings in demos.items()}
    return Folder(seed=int(rng.integers(2**31)), studies=studies)


def _files(features: Sequence[Feature]) -> list[str]:
    return [f"results/demo/{file}" for feature in features for file in feature.files]


def _rows(features: Sequence[Feature], runs: list[Run]) -> Iterator[Row]:
    for feature in features:
        data = sizes((feature.count * scale for scale in SCALES), feature.unit)
        costs = [run.jobs(*(f"*{job}" for job in feature.jobs)) for run in runs]
        yield Row(feature.name, WORKFLOW_JOBS, data, costs)
