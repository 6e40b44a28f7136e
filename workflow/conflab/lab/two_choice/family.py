"""The two-choice models as a family, with their defaults for a lab's trials."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from conflab.lab import model_strata
from conflab.models import offer
from conflab.models.base import Trials
from conflab.models.family import About, Family
from conflab.models.summaries import LEVEL, Measure, Summary
from conflab.models.two_choice.catalogue import MODELS
from conflab.models.two_choice.design import Design
from conflab.models.two_choice.model import TwoChoiceModel, build_models

# One model for each account of confidence. With one level, the task may well be recognition.
USUAL = ("sdt", "gn", "pda", "ig", "wev", "rce", "itgcm", "logn")
WITH_ONE_LEVEL = ("sdt_unequal",)
BASICS = ("sensitivity", "criterion", "boundaries")
# Models that are always the same share a colour.
COLOURS = {
    **{"sdt": "#000000", "gn": "#56B4E9", "pda": "#009E73", "ig": "#E69F00", "rce": "#CC79A7"},
    **{"wev": "#D55E00", "logwev": "#D55E00", "logn": "#0072B2", "cas": "#0072B2"},
    **{"itgcm": "#999933", "itgc": "#117733", "pe_flex": "#882255", "decay": "#44AA99"},
    **{"bch": "#332288", "sdt_unequal": "#AA4499"},
}
KEYS = {"padding": {"type": "number", "minimum": 0, "maximum": 10}, **model_strata.KEYS}


def build(names: Sequence[str], **options: Any) -> dict[str, TwoChoiceModel]:
    return build_models(names, design_from(**options))


def design_from(
    ease: object = None,
    columns: object = None,
    follow: Sequence[str] = (),
    vary: offer.Settings | None = None,
    **options: Any,
) -> Design:
    """`ease` and `columns` only say how the trials are adapted.

    Unless `vary` says otherwise, the `BASICS` vary by the factors in `follow`. Held equal, they
    would pass a change in accuracy or in the use of the scale on to the parameter under test.
    """
    return Design(vary={**dict.fromkeys(BASICS, follow), **(vary or {})}, **options)


def _defaults(lab: offer.Design) -> offer.Defaults:
    asked, trials = lab.study.get("models", {}), pd.DataFrame(lab.trials)
    options = {
        "ratings": lab.counts["rating"],
        **model_strata.difficulty_options(trials, lab.counts.get("level", 1)),
        **model_strata.condition_options(trials, lab.study),
    }
    design = design_from(**options, **{key: asked[key] for key in KEYS if key in asked})
    usual = [*USUAL, *(() if design.graded else WITH_ONE_LEVEL)]
    named = [name.removeprefix("two_choice.") for name in asked.get("names", ())]
    models = build_models([name for name in named if name in MODELS] or usual, design)
    return offer.Defaults(
        options=options,
        models=list(build_models(usual, design)),
        groups=[term.group for model in models.values() for term in model.layout.terms],
        search={"random_starts": 0, "borrowed_starts": 0},
        recovery=_recovery(trials),
        seconds_per_participant=0.2 if design.scaled or design.factors else 0.02,
    )


def _recovery(trials: pd.DataFrame) -> dict[str, int]:
    """A person who always gave one answer or one rating cannot be fitted."""
    varied = trials.groupby("participant")[["stimulus", "response", "rating"]].nunique() > 1
    fitted = int(varied.all(axis="columns").sum())
    return offer.enough_recovery(fitted, len(varied) - fitted)


def summaries(model: TwoChoiceModel) -> list[Summary]:
    """Confidence by difficulty and the use of the ratings, for correct trials and for errors."""
    rating, accuracy = Measure("Rating", "rating"), Measure("Accuracy", _right)
    ease = Measure("Strength over its mean", "strength") if model.design.scaled else LEVEL
    outcomes = Measure("Correct trials", _right), Measure("Errors", lambda own: ~_right(own))
    curves = [Summary(ease, accuracy), *(Summary(ease, rating, among) for among in outcomes)]
    graded = model.design.scaled or model.design.level_count > 1
    return [*curves * graded, *(Summary(rating, among=among) for among in outcomes)]


def _right(trials: Trials) -> np.ndarray:
    return trials["response"] == trials["stimulus"]


FAMILY = Family(
    title="the two-choice models",
    models={name: About(own.label, own.assumes, COLOURS[name]) for name, own in MODELS.items()},
    build=build,
    summaries=summaries,
    nuisance=["sensitivity_*", "distance*", "width*"],
    offer=offer.Offer(
        needs=("stimulus", "response", "rating"),
        uses=("level",),
        defaults=_defaults,
        adapt=model_strata.adapt,
        keys=KEYS,
    ),
)
