"""The dynamic models as a family. Its options are the fields of `Design`."""

from collections.abc import Sequence
from typing import Any

from conflab.models.base import require_known
from conflab.models.dynamic.catalogue import MODELS
from conflab.models.dynamic.design import Design
from conflab.models.dynamic.model import DynamicModel
from conflab.models.family import About, Family
from conflab.models.summaries import ACCURACY, LEVEL, OUTCOMES, Measure, Summary

COLOURS = {
    **{"2dsd": "#0072B2", "2dsdt": "#56B4E9", "dynwev": "#D55E00", "dynavite": "#E69F00"},
    **{"irm": "#009E73", "irmt": "#117733", "pcrm": "#CC79A7", "pcrmt": "#882255"},
    **{"ddconf": "#999933", "mtlnr": "#332288"},
}
QUANTILES = {0.1: "10th percentile of time (s)", 0.5: "Median time (s)"}
QUANTILES |= {0.9: "90th percentile of time (s)"}
# The outer quantiles of fewer trials lie too far inwards to be set beside a model's.
FEWEST_TRIALS = 10


def build(names: Sequence[str], **options: Any) -> dict[str, DynamicModel]:
    for name in names:
        require_known("dynamic model", name, MODELS)
    design = Design(**options)
    return {name: DynamicModel(name, design) for name in names}


def summaries(model: DynamicModel) -> list[Summary]:
    rating = Measure("Rating", "confidence")
    found = [Summary(Measure("Decision time (s)", "decision_rt"))]
    found += [Summary(rating, among=outcome) for outcome in OUTCOMES]
    if model.design.level_count > 1:
        mean = Measure("Mean rating", "confidence")
        found += [Summary(LEVEL, ACCURACY), *(Summary(LEVEL, mean, among) for among in OUTCOMES)]
    return found + [
        Summary(rating, Measure(label, "decision_rt"), outcome, quantile, FEWEST_TRIALS)
        for outcome in OUTCOMES
        for quantile, label in QUANTILES.items()
    ]


FAMILY = Family(
    title="the dynamic models",
    models={name: About(own.label, own.assumes, COLOURS[name]) for name, own in MODELS.items()},
    build=build,
    summaries=summaries,
    nuisance=["threshold*", "width*", "drift_[0-9]*"],
)
