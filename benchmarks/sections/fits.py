"""Fits and solvers that have targets for their speed and for their accuracy."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
import pandas as pd
from numpy.random import Generator

from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.models.alternatives import continuous
from conflab.models.base import Model
from conflab.models.dual_decision import observers
from conflab.models.dual_decision.responses import Traits
from conflab.models.dual_decision.task import draw_strengths, run_session
from conflab.models.stopping import boundaries
from conflab.models.stopping.problem import Problem
from conflab.tables import read_table
from inputs import FOUR_RULES, STUDIES, demo_trials
from table import Check, Row
from timing import LIBRARY, WORKFLOW, Folder, cost_of, have_public_data

VARIANTS = STUDIES["comay2023"]["fits"]
SECONDS = {"as_run": 10, "as_described": 10, "trial_level": 15, "trial_level_wide": 15}
PRINTED = Problem(decision_cost=0.02, confidence_cost=0.007, noise=2, prior_scale=1.8)


def fits(rng: Generator) -> Iterator[Row]:
    """The dud experiment's fits beside a longer search, and how fits grow with the data."""
    yield from _dud_experiment(rng)
    yield from _growth(rng)
    fitter = Fitter(observers.build(["ideal", "bias", "noise", "bias_noise"]))
    for jitter, stimuli in ((0, "5 levels"), (0.2, "all distinct")):
        costs = []
        for count in (900, 9000):
            strengths = draw_strengths([0.2, 0.6, 1, 1.4, 1.8], count, rng, jitter)
            session = run_session(Traits(1, 2, 0.5), strengths, rng)
            costs.append(cost_of(partial(fitter.fit, session, 0)))
        data = f"900 / 9,000 trials, {stimuli}"
        yield Row("Fits: 4 dual-decision observers", LIBRARY, data, costs, loops=[0.25])


def stopping(_: Generator) -> Iterator[Row]:
    """The stopping boundaries beside a finer grid."""
    error = np.abs(_both_boundaries() - _both_boundaries(boundaries.SPACING / 3)).max()
    check = Check(f"{error:.4f} from a grid 3 times as fine", "within 0.005", error <= 0.005)
    costs, data = [cost_of(_both_boundaries)], "the printed costs"
    yield Row("Both stopping boundaries", LIBRARY, data, costs, check=check, loops=[0.1])


def _dud_experiment(rng: Generator) -> Iterator[Row]:
    """Each variant has a folder of its own, and so pays for its own tables and compilation."""
    real = have_public_data("comay2023")
    study = f"{'' if real else 'demo/'}comay2023"
    data = "public data, 99 people" if real else "99 people"
    settings = {
        "demo": {"experiments": {"1": {"simulate": {"participants": 101}}}},
        "fits": {name: {"models": FOUR_RULES} for name in VARIANTS},
    }
    seed = int(rng.integers(2**31))
    for variant, seconds in SECONDS.items():
        folder = Folder(seed=seed, studies={"comay2023": settings})
        results = f"results/{study}/experiments/1"
        files = f"{results}/trials.csv", f"{results}/{variant}/fits.csv"
        folder.build(files[0])
        costs = [folder.build(files[1], "--cores", "1").cost]
        check = None
        if variant.startswith("trial_level"):
            check = _beside_longer_search(variant, *(read_table(folder.path / f) for f in files))
        feature = f"Fits: `{variant}`, 4 rules, with tables, on one core"
        yield Row(feature, WORKFLOW, data, costs, check=check, loops=[seconds], megabytes=500)


def _beside_longer_search(variant: str, trials: pd.DataFrame, usual: pd.DataFrame) -> Check:
    longer = Fitter(_rules(variant, trials), MaximumLikelihood(random_starts=24)).fit_table(trials)
    both = longer.merge(usual, on=["participant", "model"], how="outer", suffixes=("", "_usual"))
    close = np.mean(both["log_likelihood"] - both["log_likelihood_usual"] < 0.1)
    return Check(f"{close:.1%} within 0.1 of a search with 24 more starts", "99%", close >= 0.99)


def _growth(rng: Generator) -> Iterator[Row]:
    def generated(people: int, per_cell: int) -> pd.DataFrame:
        changes = {
            "simulate": {"participants": people + 2},
            "design": {"trials_per_cell": per_cell},
        }
        trials = demo_trials("comay2023", "1", rng, changes)
        # The last two are the ones that the exclusions remove.
        return trials[trials["participant"].isin(trials["participant"].unique()[:people])]

    few = generated(4, 12)
    search = MaximumLikelihood(**VARIANTS["trial_level"]["search"])
    fit = Fitter(_rules("trial_level", few), search).fit_table
    small = cost_of(partial(fit, few))
    for data, trials in (
        ("4 / 40 people × 120", generated(40, 12)),
        ("4 people × 120 / 1,200", generated(4, 120)),
    ):
        costs = [small, cost_of(partial(fit, trials), warm=True)]
        yield Row("Fits: `trial_level`, 4 rules, without tables", LIBRARY, data, costs)


def _rules(variant: str, trials: pd.DataFrame) -> Mapping[str, Model]:
    options = VARIANTS[variant].get("options", {})
    columns = {name: column.to_numpy() for name, column in trials.items()}
    tables = continuous.tabulate(columns, FOUR_RULES, **options)
    return continuous.build(FOUR_RULES, tables, **options)


def _both_boundaries(spacing: float = boundaries.SPACING) -> np.ndarray:
    """Solved afresh, past the solvers' caches."""
    ages = PRINTED.prior_time + np.linspace(0, 50, 1001)
    solvers = boundaries.decision_boundary, boundaries.confidence_boundary
    stages = zip(solvers, (PRINTED.decision, PRINTED.confidence), strict=True)
    return np.array([solve.__wrapped__(spacing=spacing)(s.rate * ages) for solve, s in stages])
