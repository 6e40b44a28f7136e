"""The family for choice with a rating, among three clouds and with a target anywhere.

`ordinal_conditions` is for any task with a modest number of distinct stimuli.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from conflab.models.alternatives.cloud_task import CloudTask
from conflab.models.alternatives.ordinal_report import by_target
from conflab.models.alternatives.ordinal_report.model import OrdinalModel, Responses
from conflab.models.alternatives.ordinal_report.noiseless import Noiseless
from conflab.models.alternatives.ordinal_report.rugged import RuggedModel
from conflab.models.alternatives.ordinal_report.source import Source
from conflab.models.alternatives.rules import RULES, about_rules
from conflab.models.alternatives.summaries import summaries
from conflab.models.base import Parameter, require_known
from conflab.models.family import About, Family, Lookups, plain_label


class Definition(NamedTuple):
    about: About
    # From the name below, the lookups and the clouds' SD to the observer.
    source: Callable[[str, Lookups, float], Source]
    # The rule or the heuristic.
    rule: str


def _both_noises(rule: str, lookups: Lookups, sd: float) -> Source:
    # On a linear scale, since the likelihood is flat in the logarithm of a small noise.
    noise = Parameter("sensory_noise", (1e-4 * sd, sd), (0.1 * sd, 0.3 * sd))
    return by_target.ByTarget(RULES[rule], lookups, (noise, by_target.PRECISION))


def _sensory_only(rule: str, lookups: Lookups, sd: float) -> Source:
    return Noiseless.of_rule(RULES[rule], sd)


def _dirichlet_only(rule: str, lookups: Lookups, sd: float) -> Source:
    return by_target.ByTarget(RULES[rule], lookups, (by_target.PRECISION,))


def _heuristic(name: str, lookups: Lookups, sd: float) -> Source:
    return Noiseless.of_heuristic(name, sd)


def _definitions() -> dict[str, Definition]:
    found = {}
    for name, meaning in {
        "nearest_distance": "how near the target is to the nearest centre",
        "distance_difference": "how much nearer the target is to one centre than to the next",
        "boundary_distance": "how far the target is from the nearest boundary between clouds",
    }.items():
        about = About(plain_label(name), f"Confidence is {meaning}.")
        found[name] = Definition(about, _heuristic, name)
    # Choices are the same under every rule, so a fit to choices alone goes by this name.
    both = About("Both noises", "Choices have sensory and Dirichlet noise.")
    found["any_rule"] = Definition(both, _both_noises, "max")
    plain = {rule: about for rule, about in about_rules().items() if not RULES[rule].towards}
    found |= {rule: Definition(about, _both_noises, rule) for rule, about in plain.items()}
    for noise, source in (("sensory", _sensory_only), ("Dirichlet", _dirichlet_only)):
        ending, only = f"{noise.lower()}_only", f"{noise} noise only"
        alone = About(only.capitalize(), f"Choices have {only}.")
        found[f"any_rule_{ending}"] = Definition(alone, source, "max")
        for rule, about in plain.items():
            own = About(f"{about.label}, {only}", f"As {about.label}, with {only}.")
            found[f"{rule}_{ending}"] = Definition(own, source, rule)
    return found


MODELS = _definitions()


def tabulate_shared() -> Lookups:
    """The readout for every rule. It depends on no stimulus, so all experiments use one table."""
    one_of_each = {rule.statistic: rule for rule in reversed(RULES.values())}
    return by_target.tabulate_ratings(list(one_of_each.values()))


def build(
    names: Sequence[str],
    tables: Lookups,
    cloud_sd: float,
    ratings: int,
    responses: Responses = "joint",
) -> dict[str, OrdinalModel]:
    """`cloud_sd` sets the bounds of sensory noise, in the unit of the positions."""
    models = {}
    for name in names:
        require_known("ordinal model", name, MODELS)
        source = MODELS[name].source(MODELS[name].rule, tables, cloud_sd)
        kind = RuggedModel if isinstance(source, Noiseless) else OrdinalModel
        models[name] = kind(CloudTask(), source, ratings, responses)
    return models


FAMILY = Family(
    title="the multi-alternative rules",
    models={name: definition.about for name, definition in MODELS.items()},
    build=build,
    tabulate_shared=tabulate_shared,
    summaries=summaries,
    nuisance=("lapse", "criterion*"),
)
