"""Intervals of fitted parameters, and tests of how well a model fits."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from numpy.random import Generator

from calibration.fitted import LEVELS, SEARCH
from calibration.harness import Outcome, check, misses, rejects
from conflab.fitting.participants import Fitter
from conflab.models.dual_decision.observers import ASSUMED_LAPSE, build
from conflab.models.dual_decision.responses import Traits, variance_from_cv
from conflab.models.dual_decision.task import Staircase, draw_strengths, run_session
from conflab.models.stopping.second_stages import Optimal
from conflab.seeds import stable_rng
from conflab.studies.rehak.design import COHERENCES
from conflab.studies.rehak.simulate import RATING_RANGE, TYPICAL
from conflab.studies.rehak.tables.predictions import fit_checks
from conflab.studies.rehak.tables.shape import MEASURES, PEOPLE, STAND_INS, shape_tests

PROFILED = ("confidence_bias", "confidence_variance")


@dataclass(frozen=True)
class Session:
    """One person of the dual-decision task, fitted with the model that they follow."""

    model: str
    trials: int
    staircase: bool = False

    def __str__(self) -> str:
        return f"{self.model} observer, {self.trials} trials{' on a staircase' * self.staircase}"


@check(
    [
        Session("bias_noise", 150),
        Session("bias_noise", 900),
        Session("bias", 150, staircase=True),
        Session("noise", 250),
    ],
    covers=["dual_decision/fits", "dual_decision/participants"],
    quick=60,
)
def profile(session: Session, rng: Generator) -> Iterator[Outcome]:
    truth = Traits(
        rng.lognormal(0, 0.3),
        1.5 * rng.lognormal(0, 0.5) if "bias" in session.model else 1,
        variance_from_cv(0.6 * rng.lognormal(0, 0.6)) if "noise" in session.model else 0,
        lapse=rng.uniform(0, 2 * ASSUMED_LAPSE),
    )
    staircase = Staircase(start=1.5, factor=1.25, down=3) if session.staircase else None
    strengths = draw_strengths([1] if staircase else LEVELS, session.trials, rng)
    models = build([session.model], ASSUMED_LAPSE)
    profiled = [name for name in PROFILED if name in models[session.model].names]
    (fit,) = Fitter(models, SEARCH, profiled).fit(run_session(truth, strengths, rng, staircase), 0)
    for name in profiled:
        limits = fit.get(f"{name}_low"), fit.get(f"{name}_high")
        yield misses("Profile-likelihood intervals", *limits, getattr(truth, name), name)


@check(["the true parameters, 200 trials"], covers=["rehak/fit_quality"], quick=50)
def fit_quality(_: str, rng: Generator) -> Iterator[Outcome]:
    """Fitting would cost a second a data set, and could only bring the model closer to the data."""
    pool = _stopping_trials()
    observed, predicted = (pool.take(rng.integers(len(pool), size=n)) for n in (200, 800))
    for name, (_, p) in fit_checks(observed, predicted):
        yield rejects("Checks of the stopping model's fit", p, name)


@check(["20 people, with long tails"], covers=["rehak/shape_tests"], data_sets=2000, quick=300)
def boundary_shape(_: str, rng: Generator) -> Iterator[Outcome]:
    """People are as optimal as their stand-ins, and a measure's size differs between people."""
    values = rng.lognormal(0, 0.7, (20, 1)) * rng.lognormal(0, 0.5, (2, 20, len(MEASURES)))
    measures = pd.DataFrame(np.concatenate(values), columns=MEASURES).assign(
        source=np.repeat([PEOPLE, STAND_INS], 20), participant=np.tile(np.arange(20), 2)
    )
    test = shape_tests(measures).iloc[0]
    yield rejects("People against simulated optimal observers", test["p"])
    yield misses("Interval of that difference", test["ci_low"], test["ci_high"], 0)


@cache
def _stopping_trials(count: int = 20_000) -> pd.DataFrame:
    rng, observer = stable_rng("stopping"), Optimal(lookups={}, ratings=6, lapse_rate=0.02)
    values = np.array([TYPICAL.get(name, RATING_RANGE / 6) for name in observer.names])
    design = {
        name: rng.integers(2, size=count) for name in ("time_pressure", "confidence_pressure")
    }
    design["coherence"] = rng.choice(COHERENCES, count)
    return pd.DataFrame(design | observer.simulate(values, design, rng))
