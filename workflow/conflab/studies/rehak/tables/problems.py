"""The stopping problems that the study's settings describe."""

from typing import Any

from conflab.models.stopping.problem import Problem

Settings = dict[str, Any]


def problems(model: Settings, costs: Settings) -> list[Problem]:
    """One for each printed cost of confidence, then the one for three intervals."""
    distinct = dict.fromkeys([*costs["printed"], costs["three_intervals"]])
    return [Problem(confidence_cost=cost, **model) for cost in distinct]
