"""A family: models of the same responses, with all that the shared code needs to know of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from conflab.engine.own_module import PREFIX, import_module
from conflab.models.base import Model, Trials
from conflab.models.offer import Offer
from conflab.models.summaries import Summary

# Arrays that a family computes ahead of its fits, by name.
Lookups = Mapping[str, np.ndarray]
# A module may define these functions in place of a FAMILY.
FUNCTIONS = ("build", "tabulate", "tabulate_shared", "prepare", "estimate")


@dataclass(frozen=True)
class About:
    """How figures and pages present one model."""

    label: str  # as its authors spell it
    assumes: str = ""  # one sentence
    # Left empty for a model that the papers' figures draw, whose colour is in plots/style.py.
    colour: str = ""


@dataclass(frozen=True, kw_only=True)
class Family:
    # `build(names, **options)` gives the models by name. With lookups, it also takes `tables`.
    build: Callable[..., Mapping[str, Model]]
    # As it reads within a sentence: "the stopping models".
    title: str = "the models"
    models: Mapping[str, About] = field(default_factory=dict)
    # `tabulate_shared()` depends on no trials, so it runs once for all experiments.
    tabulate_shared: Callable[[], Lookups] | None = None
    # `tabulate(trials, names, **options)` runs once for all participants. It takes the result of
    # `tabulate_shared`, if there is one, as `shared`.
    tabulate: Callable[..., Lookups] | None = None
    # From one participant's columns to those that the models take.
    prepare: Callable[[Trials], Trials] = dict
    # `estimate(models, trials, seed)` takes the place of maximum likelihood.
    estimate: Callable[..., Any] | None = None
    # From any one of the built models to the panels that show the fit. Without any, each response
    # gets a histogram.
    summaries: Callable[[Any], Sequence[Summary]] = lambda model: ()
    # Patterns, such as `width_*`, of the parameters that the figure of recovery leaves out.
    nuisance: Sequence[str] = ()
    # Without one, the family is for built-in studies only.
    offer: Offer | None = None
    # The `family:` string by which jobs find it again. `load_family` fills it in.
    source: str = ""

    def about(self, model: str) -> About:
        return self.models.get(model) or About(plain_label(model))


def plain_label(name: str) -> str:
    """`average_residual` as `Average residual`."""
    return name.replace("_", " ").capitalize()


def load_family(source: str) -> Family:
    """The family that a `family:` string names, such as `models.stopping.family`."""
    module = f"conflab.{source}"
    if module.startswith(PREFIX):  # A lab's own file, followed by the family's variable in it.
        module, _, variable = module.rpartition(".")
        return replace(getattr(import_module(module), variable), source=source)
    defined = vars(import_module(module))
    functions = {name: defined[name] for name in FUNCTIONS if name in defined}
    return replace(defined.get("FAMILY") or Family(**functions), source=source)
