"""A variant: some of a family's models, with the options that a study gives them.

Its settings are the family's `source`, `models`, `options` and, for a lab's trials, `coding`.
"""

import pandas as pd

from conflab.fitting.coding import coded
from conflab.models.base import Model, Trials
from conflab.models.family import Family, Lookups, load_family
from conflab.models.offer import Settings


class Variant(dict[str, Model]):
    """The built models by name, with their family."""

    def __init__(self, settings: Settings, lookups: Lookups | None) -> None:
        self.settings, self.family = settings, load_family(settings["source"])
        tables = {"tables": lookups} if self.family.tabulate or self.family.tabulate_shared else {}
        super().__init__(self.family.build(settings["models"], **settings["options"], **tables))

    def prepare(self, trials: Trials) -> Trials:
        """From one participant's rows of the trial table to the trials that the models take."""
        return self.family.prepare(_adapted(self.family, self.settings, trials))


def tabulate(settings: Settings, trials: pd.DataFrame, shared_lookups: Lookups | None) -> Lookups:
    """What a family computes once for all participants of an experiment, if anything."""
    family = load_family(settings["source"])
    if not family.tabulate:
        return {}
    columns = _adapted(family, settings, {name: trials[name].to_numpy() for name in trials})
    shared = {"shared": shared_lookups} if family.tabulate_shared else {}
    return dict(family.tabulate(columns, settings["models"], **settings["options"], **shared))


def _adapted(family: Family, settings: Settings, trials: Trials) -> Trials:
    if family.offer is None or not settings["coding"]:
        return trials
    return family.offer.adapt(coded(trials, settings["coding"]), settings["options"])
