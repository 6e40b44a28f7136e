"""Statistics beside other libraries, on the same input."""

import json
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from math import nan
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.random import Generator

import inputs
from conflab import api
from conflab.stats.dominance import dominance_tests
from table import Baseline, Check, Row, sizes
from timing import API, LIBRARY, cost_of, seconds_of

METADPY = ["--with", "metadpy==0.1.2", "--with", "arviz<1"]
FACTORS = ["contrast", "instruction"]
# The ANOVA's measures, and their columns in the trial table.
MEASURES = {"confidence": "confidence", "accuracy": "correct"}
TRIALS = 480


def statistics(rng: Generator) -> Iterator[Row]:
    """ANOVA beside pingouin and statsmodels, meta-d′ beside metadpy, and permutation tests."""
    yield from _anova(rng)
    yield from _meta_d(rng)
    people = (97, 970)
    tables = [_guessers(count, rng) for count in people]
    costs = [cost_of(partial(dominance_tests, table, permutations=2000)) for table in tables]
    data = sizes(people, f"guessers × {TRIALS}")
    yield Row("4 dominance tests, 2,000 permutations", LIBRARY, data, costs, loops=[5])


def _anova(rng: Generator) -> Iterator[Row]:
    """All start from the checked trials. The libraries get cell means, which is their fast way."""
    people, makers = (30, 300), []  # statsmodels' time grows with the cube of this.
    for count in people:
        trials, keys = inputs.two_choices(count, TRIALS, rng)
        columns = {k: v for k, v in keys["columns"].items() if not k.endswith("_rt")}
        design = {"columns": columns, "confidence_scale": [1, 4], "within": FACTORS, "tukey": []}
        makers.append(partial(api.Study.from_frame, trials, **design))
    costs = [cost_of(lambda study: study.table("anova"), lambda m=m: (m(),)) for m in makers]
    studies = [make() for make in makers]
    ours = [study.table("anova").set_index("measure").loc[[*MEASURES], "F"] for study in studies]
    for name, f_ratios in (("pingouin", _pingouin), ("statsmodels", _statsmodels)):
        calls = [partial(_each_measure, f_ratios, study.table("trials")) for study in studies]
        gap = np.max(
            [np.abs(call() / f.to_numpy() - 1) for call, f in zip(calls, ours, strict=True)]
        )
        yield Row(
            *("ANOVA, 3 × 2 within, 2 measures", API, sizes(people, f"people × {TRIALS}"), costs),
            baseline=Baseline(name, [seconds_of(call) for call in calls]),
            check=Check(f"F differs by a relative {gap:.0e}", "within 1e-06", gap <= 1e-6),
        )


def _each_measure(f_ratios: Callable[..., pd.Series], trials: pd.DataFrame) -> np.ndarray:
    cells = trials.groupby(["participant", *FACTORS], as_index=False)[[*MEASURES.values()]].mean()
    return np.concatenate([f_ratios(cells, column) for column in MEASURES.values()])


def _pingouin(cells: pd.DataFrame, measure: str) -> pd.Series:
    import pingouin

    with warnings.catch_warnings(action="ignore"):
        return pingouin.rm_anova(cells, dv=measure, within=FACTORS, subject="participant")["F"]


def _statsmodels(cells: pd.DataFrame, measure: str) -> pd.Series:
    from statsmodels.stats.anova import AnovaRM

    return AnovaRM(cells, measure, "participant", FACTORS).fit().anova_table["F Value"]


def _meta_d(rng: Generator) -> Iterator[Row]:
    people = (10, 100)
    trials, _ = inputs.two_choices(people[1], TRIALS, rng)
    rating = np.where(trials["response"] == "R", 4 + trials["confidence"], 5 - trials["confidence"])
    counts = pd.crosstab([trials["subject"], trials["stimulus"]], rating).to_numpy()
    first, second = counts[::2], counts[1::2]
    theirs, seconds = _metadpy(np.stack([first, second], axis=1) + 1 / 8)
    # Where metadpy gives up, it is charged its mean time for the others.
    baseline = Baseline("metadpy 0.1.2", [n * seconds[:n].mean() for n in people])
    gaps = (api.meta_d(first, second)["meta_d"] - theirs).abs()
    found = f"{gaps.count()} fits differ by at most {gaps.max():.0e}"
    check = Check(found, "within 0.01", gaps[theirs.notna()].max(skipna=False) <= 0.01)

    def one_by_one(a: np.ndarray, b: np.ndarray) -> list[pd.DataFrame]:
        return list(map(api.meta_d, a, b))

    for how, fit in (("in one call", api.meta_d), ("a call each", one_by_one)):
        costs = [cost_of(partial(fit, first[:n], second[:n])) for n in people]
        data = sizes(people, "tables of counts")
        yield Row(f"Meta-d′, {how}", API, data, costs, baseline=baseline, check=check, ratio=20)


def _metadpy(counts: np.ndarray) -> tuple[pd.Series, pd.Series]:
    """Each table's meta-d′ and CPU seconds. uv installs metadpy into a passing environment."""
    command = [sys.executable, "-m", "uv", "run", "--quiet", "--isolated", "--no-project", *METADPY]
    script = Path(__file__).resolve().parents[1] / "metadpy_fits.py"
    text = json.dumps(counts.tolist())
    done = subprocess.run([*command, script], input=text, stdout=subprocess.PIPE, text=True)
    fits = [[nan, nan]] * len(counts) if done.returncode else json.loads(done.stdout)
    return tuple(map(pd.Series, np.array(fits, dtype=float).T))


def _guessers(people: int, rng: Generator) -> pd.DataFrame:
    """The slowest case, as only a sample with a violation needs permutations."""
    columns = {
        "participant": np.repeat(np.arange(people), TRIALS),
        "stimulus": np.resize(["A", "B"], people * TRIALS),
        "rating": rng.integers(1, 7, people * TRIALS),
    }
    return pd.DataFrame(columns)
