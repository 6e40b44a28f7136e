"""The dynamic models as they are offered to labs, who ask for them by name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.lab import model_strata
from conflab.lab.conditions import BINS
from conflab.models.base import Trials
from conflab.models.dynamic import family
from conflab.models.dynamic.catalogue import MODELS
from conflab.models.dynamic.model import DynamicModel
from conflab.models.offer import Defaults, Design, Offer, Settings
from conflab.tables import quantile_bins

KEYS = {
    **model_strata.KEYS,
    "confidence_time": {"type": "boolean"},
    "motor_delay": {"type": "number", "minimum": 0, "maximum": 5, "description": "seconds"},
}
PRESSURE = "time_pressure"
# Before a factor's heading in the models' trials, where it could clash with a column of their own.
FACTOR = "factor:"


def build(
    names: Sequence[str],
    columns: Mapping[str, str],
    ease: object = None,
    pressure: Sequence[str] = (),
    vary: Settings | None = None,
    **options: Any,
) -> dict[str, DynamicModel]:
    """`columns` and `ease` only say how the trials are adapted.

    Unless `vary` says otherwise, the bound differs by the factor of time `pressure`.
    """
    options["vary"] = {"bound": pressure, **(vary or {})}
    return family.build(
        names, columns={heading: FACTOR + heading for heading in columns}, **options
    )


def _defaults(lab: Design) -> Defaults:
    asked, trials = lab.study.get("models", {}), lab.trials
    named = [name.removeprefix("dynamic.") for name in asked.get("names", ())]
    if not (named := [name for name in named if name in MODELS]):
        return Defaults()
    _check_times(lab)
    table = pd.DataFrame(trials)
    options: dict[str, Any] = {"ratings": lab.counts["rating"], "sides": "stimulus" in lab.counts}
    options["one_response"] = lab.study.get("one_response", False)
    options |= model_strata.difficulty_options(table, lab.counts.get("level", 1))
    if options.pop("scaled", False):  # A table for each of many strengths would be slow.
        options["level_count"] = BINS
    options |= model_strata.condition_options(table, lab.study)
    del options["follow"]
    if PRESSURE in lab.counts:
        heading = lab.study[PRESSURE]["column"]
        options["pressure"] = [heading if heading in options["factors"] else PRESSURE]
        options["factors"].setdefault(options["pressure"][0], [0, 1])
        options["columns"].setdefault(options["pressure"][0], PRESSURE)
    models = build(named, **options, **{key: asked[key] for key in KEYS if key in asked})
    conditions = len(models[named[0]].design.conditions)
    return Defaults(
        options=options,
        groups=[group for model in models.values() for group in model.layout.groups],
        search={"random_starts": 0, "borrowed_starts": 0},
        seconds_per_participant=0.1
        * len(named)
        * (5 if asked.get("confidence_time") else conditions),
    )


def _check_times(lab: Design) -> None:
    asked = lab.study["models"]
    if "motor_delay" in asked and "confidence_rt" not in lab.trials:
        raise InputError(
            "'models.motor_delay' needs 'columns.confidence_rt'. Add it, or remove this."
        )
    if not asked.get("confidence_time"):
        return
    if lab.study.get("one_response"):
        raise InputError(
            "With 'one_response' there is no confidence time. Remove it, or "
            "'models.confidence_time'."
        )
    if pd.isna(lab.trials.get("confidence_rt", [np.nan])).all():
        raise InputError(
            "'models.confidence_time' needs times in 'columns.confidence_rt'. Add that column, or "
            "remove the key."
        )


def _adapt(trials: Trials, options: Settings) -> Trials:
    if options.get("confidence_time"):
        timed = pd.notna(trials["confidence_rt"])
        trials = {name: column[timed] for name, column in trials.items()}
    own = dict(model_strata.adapt(trials, options, ("correct", "decision_rt", "confidence_rt")))
    own.pop("response", None)  # The models take it from `stimulus` and `correct`.
    own["confidence"] = own.pop("rating")
    if "strength" in own:
        strength = pd.Series(own.pop("strength"))
        own["level"] = quantile_bins(strength, np.zeros(len(strength)), BINS).to_numpy(int)
    if factors := options["factors"]:
        places = np.unravel_index(own.pop("condition"), [*map(len, factors.values())])
        for (heading, levels), place in zip(factors.items(), places, strict=True):
            own[FACTOR + heading] = np.array(levels, object)[place]
    return own


FAMILY = replace(
    family.FAMILY,
    build=build,
    offer=Offer(
        needs=("correct", "rating", "decision_rt"),
        uses=("stimulus", "level", PRESSURE),
        lacks=lambda design: "a choice between two answers" * (design.answers > 2),
        defaults=_defaults,
        adapt=_adapt,
        keys=KEYS,
    ),
)
