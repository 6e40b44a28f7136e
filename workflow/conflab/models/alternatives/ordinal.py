"""The families of models for choice with a rating.

A model is a rule's name, alone or followed by `_sensory_only` or `_dirichlet_only`, or one of the
distance heuristics. This family is for three clouds and a target anywhere; `ordinal_conditions` is
for any task with a modest number of distinct stimuli.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from conflab.models.alternatives.cloud_task import CloudTask
from conflab.models.alternatives.ratings.by_target import PRECISION, ByTarget, tabulate_ratings
from conflab.models.alternatives.ratings.model import OrdinalModel, Responses
from conflab.models.alternatives.ratings.noiseless import HEURISTICS, Noiseless
from conflab.models.alternatives.ratings.source import Source
from conflab.models.alternatives.rules import RULES, Rule
from conflab.models.base import Parameter, require_known

SENSORY_ONLY, DIRICHLET_ONLY = "_sensory_only", "_dirichlet_only"
# Choices are the same under every rule, so a fit to choices alone goes by this name.
ANY_RULE = "any_rule"


def tabulate_shared() -> dict[str, np.ndarray]:
    """The readout for every rule. It depends on no stimulus, so all experiments use one table."""
    return tabulate_ratings(
        list({rule.statistic: rule for rule in reversed(RULES.values())}.values())
    )


def build(
    names: Sequence[str],
    tables: Mapping[str, np.ndarray],
    cloud_sd: float,
    ratings: int,
    responses: Responses = "joint",
) -> dict[str, OrdinalModel]:
    """`cloud_sd` sets the bounds of sensory noise, in the unit of the positions."""
    sources = {name: _source(name, tables, cloud_sd) for name in names}
    return {name: OrdinalModel(CloudTask(), s, ratings, responses) for name, s in sources.items()}


def _source(name: str, tables: Mapping[str, np.ndarray], cloud_sd: float) -> Source:
    if name in HEURISTICS:
        return Noiseless.of_heuristic(name, cloud_sd)
    if name.endswith(SENSORY_ONLY):
        return Noiseless.of_rule(_rule(name.removesuffix(SENSORY_ONLY)), cloud_sd)
    if name.endswith(DIRICHLET_ONLY):
        return ByTarget(_rule(name.removesuffix(DIRICHLET_ONLY)), tables, (PRECISION,))
    # On a linear scale, since the likelihood is flat in the logarithm of a small noise.
    noise = Parameter(
        "sensory_noise", (1e-4 * cloud_sd, cloud_sd), (0.1 * cloud_sd, 0.3 * cloud_sd)
    )
    return ByTarget(_rule(name), tables, (noise, PRECISION))


def _rule(name: str) -> Rule:
    rules = {name: rule for name, rule in RULES.items() if not rule.towards}
    rules[ANY_RULE] = RULES["max"]
    require_known("ordinal model", name, [*rules, *HEURISTICS])
    return rules[name]
