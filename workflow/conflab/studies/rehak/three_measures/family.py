"""The stopping observers beside 2DSD and dynaViTE, on the choice, its time and the rating.

The diffusion models predict no confidence time, so the observers' is integrated out. Both kinds get
the same lapses, drift variability and effects of the two instructions, and neither gets practice or
a bias towards one answer. They then differ only in what they assume about sampling and confidence.
"""

from collections.abc import Sequence

from conflab.models.base import Model
from conflab.models.dynamic import family as dynamic
from conflab.models.family import Family, Lookups
from conflab.models.stopping import family as stopping
from conflab.studies.rehak.design import COHERENCES

FACTORS = {"coherence": COHERENCES, "time_pressure": (0, 1), "confidence_pressure": (0, 1)}
VARY = {"drift": ["coherence"], "bound": ["time_pressure"], "second_stage": ["confidence_pressure"]}


def build(
    names: Sequence[str], tables: Lookups, ratings: int, lapse_rate: float
) -> dict[str, Model]:
    observers = stopping.build(
        [name for name in names if name in stopping.OBSERVERS],
        tables,
        ratings=ratings,
        lapse_rate=lapse_rate,
        drift_variability=True,
        confidence_times=False,
    )
    diffusions = dynamic.build(
        [name for name in names if name not in observers],
        ratings=ratings,
        lapse=lapse_rate,
        long_lapses=False,
        factors=FACTORS,
        vary=VARY,
    )
    return {name: {**observers, **diffusions}[name] for name in names}


FAMILY = Family(
    title="the stopping and diffusion models",
    models={**stopping.ABOUT, **dynamic.FAMILY.models},
    build=build,
    tabulate=stopping.tabulate,
)
