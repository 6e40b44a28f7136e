"""Correlations of participants' measures with covariates."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import Generator

from calibration.harness import Outcome, any_rejects, check, misses, rejects
from conflab.stats.correlations import FEWEST, correlations

# The correlation of the normal scores behind the trait and each related measure.
RELATED = {"moderate": 0.4, "strong": 0.8}


@dataclass(frozen=True)
class People:
    count: int

    def __str__(self) -> str:
        return f"{self.count} people"


@check([People(FEWEST), People(20), People(100)], covers=["lab/correlations"], quick=40)
def rank_correlations(scenario: People, rng: Generator) -> Iterator[Outcome]:
    """The trait is skewed. Of the unrelated measures, one is a wild ratio and one has ties."""
    trait, *noise = rng.normal(size=(5, scenario.count))
    covariates = pd.DataFrame({"trait": np.exp(trait)})
    unrelated = pd.DataFrame({"ratio": noise[0] / noise[1], "tied": np.round(noise[0])})
    table = correlations(covariates, unrelated)
    yield any_rejects("Correlations, with Holm's correction", table["p_holm"])
    for row in table.itertuples():
        yield rejects("Correlations", row.p, row.measure)
    related = {
        name: r * trait + np.sqrt(1 - r**2) * own
        for (name, r), own in zip(RELATED.items(), noise[2:], strict=True)
    }
    for row in pd.concat([table, correlations(covariates, pd.DataFrame(related))]).itertuples():
        truth = 6 / np.pi * np.arcsin(RELATED.get(row.measure, 0) / 2)
        yield misses("Correlations", row.ci_low, row.ci_high, truth, row.measure)
