"""Regressions of single trials, beside lme4's time and in growing samples."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas as pd
from numpy.random import Generator

from calibration.checks.regression import Trials
from conflab import api
from conflab.stats.regression import regress
from table import Baseline, Row, sizes
from timing import API, LIBRARY, MIRRORS, cost_of, loop

FILE = "confidence_database/data_Maniscalco_2017_expt2.csv"
FORMULAS = {
    "linear": "Confidence ~ correct * level + log(RT_dec)",
    "logistic": "correct ~ level + Confidence",
}
# lmerTest took 46.7 s and glmer 9.9 s, where a loop took 3.7 s.
PEERS_LOOPS, TARGET_LOOPS = 15.3, 1.5
PEOPLE, TRIALS = (1000, 10_000), 40


def regressions(rng: Generator) -> Iterator[Row]:
    """Two regressions of real trials beside lme4, and each kind with up to 10,000 people."""
    for path in [path for mirror in MIRRORS if (path := Path(mirror) / FILE).exists()][:1]:
        raw = pd.read_csv(path).dropna(subset=["Response", "Confidence"]).query("RT_dec > 0")
        cost = cost_of(partial(_both, raw.assign(level=raw["ContrastLevel"] - 2)))
        yield Row(
            "A linear and a logistic regression",
            *(API, f"41 people, {len(raw):,} trials", [cost]),
            baseline=Baseline(f"lme4, {PEERS_LOOPS} loops", [PEERS_LOOPS * loop()]),
            loops=[TARGET_LOOPS],
        )
    for family in ("linear", "logistic", "ordinal"):
        designs = [Trials(family, (n // 2, n // 2), (TRIALS, TRIALS + 1)).draw(rng) for n in PEOPLE]
        costs = [cost_of(partial(regress, design), warm=True) for design in designs]
        yield Row(f"Regression, {family}", LIBRARY, sizes(PEOPLE, f"people × {TRIALS}"), costs)


def _both(trials: pd.DataFrame) -> pd.DataFrame:
    """From the raw rows, so that reading and checking them is timed too."""
    columns = {name.lower(): name for name in ("Stimulus", "Response", "Confidence")}
    columns |= {"participant": "Subj_idx", "decision_rt": "RT_dec"}
    keys = {"confidence_scale": [1, 4], "rt_unit": "s", "regressions": FORMULAS}
    return api.Study.from_frame(trials, columns=columns, **keys).table("regression")
