"""The observers that sample on after deciding, as the fitting layer asks for them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from conflab.errors import InputError
from conflab.models.base import Model, Trials, require_known
from conflab.models.family import About, Family, Lookups
from conflab.models.offer import Defaults, Design, Offer
from conflab.models.stopping.densities import stage_lookups
from conflab.models.stopping.observer import Observer, with_practice
from conflab.models.stopping.second_stages import FixedTime, FreeBoundaries, Optimal
from conflab.models.summaries import ACCURACY, LEVEL, OUTCOMES, Measure, Summary

OBSERVERS: dict[str, type[Observer]] = {
    "optimal": Optimal,
    "fixed_time": FixedTime,
    "free_boundaries": FreeBoundaries,
}
ABOUT = {
    "optimal": About("Optimal", "Sampling goes on after the choice while it is worth its cost."),
    "fixed_time": About("Fixed time", "Sampling goes on after the choice for a fixed time."),
    "free_boundaries": About(
        "Free boundaries",
        "Sampling goes on after the choice until it meets a fitted boundary, flat or collapsing.",
    ),
}
# What every observer has for a lab's trials, unless the study file turns it off.
ADDITIONS = ("drift_variability", "practice", "delay_by_instruction", "delay_by_decision_time")


def build(names: Sequence[str], tables: Lookups, **options: Any) -> dict[str, Model]:
    for name in names:
        require_known("stopping model", name, OBSERVERS)
    return {name: OBSERVERS[name](tables, **options) for name in names}


def tabulate(trials: Trials, names: Sequence[str], **options: Any) -> Lookups:
    if not np.isin(trials["confidence"], np.arange(options["ratings"]) + 1).all():
        raise InputError(
            f"The fit's option 'ratings' is {options['ratings']}, but the ratings run from "
            f"{trials['confidence'].min()} to {trials['confidence'].max()}. Set it to the top of "
            "confidence_scale."
        )
    return stage_lookups()


def summaries(observer: Observer) -> list[Summary]:
    rating = Measure("Rating", "confidence")
    decision = Measure("Decision time (s)", "decision_rt")
    found = [Summary(rating, among=outcome) for outcome in OUTCOMES]
    found += [Summary(decision), Summary(Measure("Confidence time (s)", "confidence_rt"))]
    found.append(Summary(rating, Measure("Median confidence time (s)", "confidence_rt"), None, 0.5))
    found.append(Summary(decision, Measure("Mean rating", "confidence")))
    if observer.levels != 1:
        x = LEVEL if observer.levels else Measure("Coherence", "coherence")
        found += [Summary(x, ACCURACY), Summary(x, Measure("Mean rating", "confidence"))]
    if "time_pressure" in observer.pressures:
        found.append(Summary(decision, among=Measure("Under time pressure", "time_pressure")))
    return found


def _defaults(design: Design) -> Defaults:
    """A lab's levels may be in any unit, so each gets a sensitivity of its own."""
    options: dict[str, Any] = {"ratings": design.counts["rating"], "lapse_rate": 0.02}
    options["levels"] = design.counts.get("level", 1)
    options["pressures"] = ["time_pressure"] if "time_pressure" in design.trials else []
    options |= dict.fromkeys(ADDITIONS, True)
    search = {"random_starts": 0, "borrowed_starts": 0}
    return Defaults(
        options=options, reference="optimal", search=search, seconds_per_participant=0.4
    )


FAMILY = Family(
    title="the stopping models",
    models=ABOUT,
    build=build,
    tabulate=tabulate,
    prepare=with_practice,
    summaries=summaries,
    nuisance=["middle_criterion", "width_*"],
    offer=Offer(
        needs=("correct", "rating", "decision_rt", "confidence_rt"),
        uses=("level", "time_pressure"),
        lacks=lambda design: "a choice between two answers" * (design.answers > 2),
        defaults=_defaults,
        adapt=lambda trials, options: {**trials, "confidence": trials["rating"]},
        keys={name: {"type": "boolean"} for name in ADDITIONS},
    ),
)
