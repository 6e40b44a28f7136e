"""Perception against knowledge: model comparison and tests across participants."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from conflab.fitting.comparison import compare_models
from conflab.stats.evidence import SkewedDifference
from conflab.studies.dual_decision.design import by_person, split_by_design
from conflab.tables import labelled

# The value that each measure has if there is no effect. Noise cannot be negative, so it has none.
NULL_VALUES = {
    "accuracy_gain": 0,
    "right_excess": 0,
    "log_bias": 0,
    "log_joint_bias": 0,
    "noise": None,
    "joint_noise": None,
    "efficiency": 1,
    "error_share_bias": 0,
    "error_share_noise": 0,
}
SCORES = ("log_likelihood", "aic", "bic")
COLUMNS = ("measure", "contrast", "group", "n", "estimate", "ci_low", "ci_high", "t", "df", "p")


def domain_comparison(participants: pd.DataFrame) -> pd.DataFrame:
    """The shared model comparison in each domain. A person's data sets there are added up."""
    scores = participants.filter(regex=f"^({'|'.join(SCORES)})_")
    totals = by_person(participants, list(scores), "sum").reset_index()
    totals = totals.assign(participant=totals.index).drop(columns="cohort")
    fits = pd.wide_to_long(totals, SCORES, "participant", "model", "_", r"\w+").reset_index()
    tables = {
        domain: compare_models(own, "ideal") for domain, own in fits.groupby("domain", sort=False)
    }
    return labelled(tables, "domain")


def domain_tests(participants: pd.DataFrame) -> pd.DataFrame:
    """Two-sided t tests that allow for skew. Differences are knowledge less perception."""
    measures = with_measures(participants)
    rows = [{"measure": name, **row} for name in NULL_VALUES for row in _tests(measures, name)]
    return pd.DataFrame(rows, columns=COLUMNS)


def with_measures(participants: pd.DataFrame) -> pd.DataFrame:
    return participants.assign(
        accuracy_gain=participants["accuracy_2"] - participants["accuracy_1"],
        right_excess=participants["right_observed"] - participants["right_optimal"],
        log_bias=np.log(participants["bias"]),
        log_joint_bias=np.log(participants["joint_bias"]),
    )


def _tests(measures: pd.DataFrame, name: str) -> Iterator[dict[str, Any]]:
    people = by_person(measures, name)
    for contrast, values in (
        ("experiment", measures.set_index("experiment")[name]),
        ("domain", people),
    ):
        for group, own in values.groupby(contrast, sort=False):
            yield {
                "contrast": contrast,
                "group": group,
                **_tested(SkewedDifference.from_zero(own), NULL_VALUES[name]),
            }
    between, within = split_by_design(people)
    difference = {"group": "knowledge - perception"}
    samples = between["knowledge"].dropna(), between["perception"].dropna()
    if all(map(len, samples)):
        yield {"contrast": "between", **difference, **_tested(SkewedDifference.between(*samples))}
    if len(within):
        changes = within["knowledge"] - within["perception"]
        yield {"contrast": "within", **difference, **_tested(SkewedDifference.from_zero(changes))}


def _tested(difference: SkewedDifference, null: float | None = 0) -> dict[str, float]:
    return difference.described() | ({} if null is None else difference.t_test(null))
