"""Do people's confidence boundaries have the optimal shape?

Straight boundaries are fitted to people, and to optimal observers that were simulated at those
people's estimates. The second set shows what the fits would have found had the answer been yes,
with the same number of trials and parameters, and the same search.
"""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from conflab.fitting.participants import by_participant
from conflab.models.stopping.layout import INSTRUCTIONS, PRESSURES
from conflab.models.stopping.observer import with_practice
from conflab.stats.evidence import SkewedDifference
from conflab.tables import matching

Models = Mapping[str, Any]

OPTIMAL, FREE = "optimal", "free_boundaries"
# Whose boundaries a row describes.
PEOPLE_OPTIMAL, PEOPLE, STAND_INS = "optimal_for_people", "free_for_people", "free_for_optimal"
LINES, ELAPSED = ("upper", "lower", "decision"), np.linspace(0, 1, 21).round(2)
# The quantiles of a person's decision times after which boundaries are shown.
SPEEDS = {"quick": 0.1, "typical": 0.5}
MEASURES = ("aic_lead", "upper_distance", "lower_distance", "collapse_rate")


def fitted_boundaries(
    trials: pd.DataFrame, fits: pd.DataFrame, refits: pd.DataFrame, models: Models
) -> pd.DataFrame:
    """Quartiles across people of each boundary, after each one's quick and typical decisions."""
    rows = []
    for (source, name, own), speed in product(_sources(fits, refits), SPEEDS):
        if own.empty:
            continue
        curves = []
        for setup in _decisions(trials, own, models[name], SPEEDS[speed]):
            upper, lower = models[name].boundaries(setup, ELAPSED[:, None])
            lines = np.array([upper, lower, np.broadcast_to(setup["y"], upper.shape)])
            # The mean over the two instructions for the decision.
            curves.append(lines.reshape(len(LINES), len(ELAPSED), 2, 2).mean(axis=2))
        quartiles, simulated = (
            np.quantile(curves, [0.25, 0.5, 0.75], axis=0),
            own["simulated"].any(),
        )
        for line, time, told in np.ndindex(quartiles.shape[1:]):
            labels = source, speed, INSTRUCTIONS[told], LINES[line], ELAPSED[time], len(curves)
            rows.append((*labels, *quartiles[:, line, time, told], simulated))
    columns = ["source", "decision", "instruction", "line", "elapsed", "n"]
    columns += ["first_quartile", "median", "third_quartile", "simulated"]
    return pd.DataFrame(rows, columns=columns)


def boundary_measures(
    trials: pd.DataFrame, fits: pd.DataFrame, refits: pd.DataFrame, models: Models
) -> pd.DataFrame:
    """The free boundaries of each person and each simulated optimal observer, and their lead."""
    rows, people = [], {name: with_practice(own) for name, own in by_participant(trials).items()}
    for source, table in ((PEOPLE, fits), (STAND_INS, _of_optimal(refits))):
        # Each data set has one fit of each model, in the same order.
        each = (matching(table, model=name).to_dict("records") for name in (FREE, OPTIMAL))
        for free, optimal in zip(*each, strict=False):
            lead, own = optimal["aic"] - free["aic"], people[free["participant"]]
            if np.isnan(lead):
                continue
            setup = models[FREE].setup(models[FREE].values_from(free), own)
            row = {"source": source, "participant": free["participant"], "aic_lead": lead}
            row |= {name: setup[name].mean() for name in MEASURES[1:]}
            if source == PEOPLE:
                setup = models[OPTIMAL].at_decision(models[OPTIMAL].values_from(optimal), own)
                upper, _ = models[OPTIMAL].boundaries(setup, np.zeros(1))
                row["two_stage"] = np.mean(setup["y"] < upper)
            rows.append(row | {"simulated": free["simulated"]})
    return pd.DataFrame(
        rows, columns=["source", "participant", *MEASURES, "two_stage", "simulated"]
    )


def shape_tests(measures: pd.DataFrame) -> pd.DataFrame:
    """Each measure in people less that in the optimal observers simulated from the same people."""
    people, stand_ins = (
        matching(measures, source=source).groupby("participant")[list(MEASURES)].mean()
        for source in (PEOPLE, STAND_INS)
    )
    rows = []
    for measure in MEASURES if len(stand_ins) else ():
        own, expected = people.loc[stand_ins.index, measure], stand_ins[measure]
        difference = SkewedDifference.from_zero(own - expected)
        means = {"measure": measure, "people": own.mean(), "if_optimal": expected.mean()}
        rows.append(means | difference.described() | difference.t_test())
    columns = [
        "measure",
        "people",
        "if_optimal",
        "n",
        "estimate",
        "ci_low",
        "ci_high",
        "t",
        "df",
        "p",
    ]
    return pd.DataFrame(rows, columns=columns)


def _of_optimal(refits: pd.DataFrame) -> pd.DataFrame:
    return matching(refits, generating_model=OPTIMAL)


def _sources(fits: pd.DataFrame, refits: pd.DataFrame) -> Iterator[tuple[str, str, pd.DataFrame]]:
    for source, model, table in (
        (PEOPLE_OPTIMAL, OPTIMAL, fits),
        (PEOPLE, FREE, fits),
        (STAND_INS, FREE, _of_optimal(refits)),
    ):
        yield source, model, matching(table, model=model).dropna(subset="log_likelihood")


def _decisions(
    trials: pd.DataFrame, fits: pd.DataFrame, model: Any, quantile: float
) -> Iterator[dict[str, np.ndarray]]:
    """For each fit, a decision at a quantile of the times under each pair of instructions."""
    pairs = pd.MultiIndex.from_product([(0, 1), (0, 1)], names=PRESSURES)
    design = {name: pairs.get_level_values(name).to_numpy() for name in PRESSURES}
    times = trials.groupby(["participant", *PRESSURES])["decision_rt"].quantile(quantile)
    for fit in fits.to_dict("records"):
        own = times[fit["participant"]]
        own = own.reindex(pairs, fill_value=own.mean()).to_numpy()
        decisions = design | {"decision_rt": own, "practice": np.zeros(len(own))}
        yield model.at_decision(model.values_from(fit), decisions)
