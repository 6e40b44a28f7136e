"""The study's answer and findings, in sentences computed from its tables."""

from collections.abc import Iterator
from math import sqrt

import pandas as pd

from conflab.models.dual_decision.observers import FAMILY
from conflab.review.claims import differences, tally
from conflab.review.sentences import Passage, p_is, passages_table, with_limits
from conflab.review.winners import UNCHECKED, winner_in_words
from conflab.review.wording import joined
from conflab.stats.evidence import ALPHA
from conflab.studies.dual_decision.tables import group_findings
from conflab.tables import matching

MEASURES = {
    "log_bias": "underconfidence (the logarithm of the bias)",
    "joint_noise": "confidence noise",
}
DESIGNS = {"between": "separate groups", "within": "the same people"}
DOMAINS = {"perception": "Perception", "knowledge": "Knowledge", "mixed": "The mixed domain"}
STAND_INS = (
    "We do not have the poster's data. Every participant here is simulated under our own "
    "assumptions, so the results show what the method can detect and are no evidence about people."
)
OWN_FILES = (
    "The files analysed are not the poster's data, so this is a replication. The poster's text "
    "gives no numbers, so only directions are judged."
)


def findings(
    claims: pd.DataFrame,
    tests: pd.DataFrame,
    comparison: pd.DataFrame,
    recovery: pd.DataFrame,
    by_people: pd.DataFrame | None = None,
    group: pd.DataFrame | None = None,
) -> pd.DataFrame:
    simulated = bool(tests["simulated"].any())
    models, people = (matching(claims, about=about) for about in ("models", "people"))
    theory = f"Of the poster's {len(models)} statements about its models, {tally(models)};"
    about_people = (
        f"its {len(people)} about people need real data, so the difference between perception "
        "and knowledge stays open."
        if simulated
        else f"of its {len(people)} about people, {tally(people)}."
    )
    answer = [_in_brief(recovery), group_findings.in_brief(by_people), theory, about_people]
    return passages_table(
        [
            Passage(" ".join(filter(None, answer)), True, "answer"),
            Passage(STAND_INS if simulated else OWN_FILES, simulated, "caveat"),
            *_theory(models),
            *_recovery(recovery),
            *group_findings.sizes(by_people),
            *group_findings.estimates(group),
            *_domains(tests, simulated),
            *_winners(comparison, simulated),
            *differences(claims, "statements on the poster"),
        ]
    )


def _detected(recovery: pd.DataFrame, observer: str, trait: str) -> pd.Series:
    """The share of sessions of each length whose interval excludes the lack of the trait."""
    return matching(recovery, generating_model=observer).set_index("trials")[f"{trait}_detected"]


def _in_brief(recovery: pd.DataFrame) -> str:
    """At the shortest and the longest sessions."""
    lengths = sorted({recovery["trials"].min(), recovery["trials"].max()})

    def shares(observer: str, trait: str) -> str:
        return joined(f"{share:.0%}" for share in _detected(recovery, observer, trait)[lengths])

    return (
        f"In simulated sessions of {joined(map(str, lengths))} trials, the task detects a person's "
        f"confidence bias (steady over- or underconfidence) in {shares('bias', 'bias')} of cases, "
        f"and confidence noise (variation from trial to trial) in {shares('noise', 'noise')}; "
        f"if the person has both, it detects the bias in {shares('bias_noise', 'bias')}, and the "
        f"noise in {shares('bias_noise', 'noise')}."
    )


def _theory(claims: pd.DataFrame) -> Iterator[Passage]:
    results = {"matches": "confirms", "differs": "contradicts"}
    for status, own in claims.groupby("status", sort=False):
        statements = " ".join(f"{text}." for text in own["description"])
        result = results.get(str(status), "does not settle")
        text = f"Computation {result} {len(own)} of the poster's statements. {statements}"
        figures = "criterion_shift;accuracy_surface"
        yield Passage(text, False, heading="What follows from the models", figure=figures)


def _recovery(recovery: pd.DataFrame) -> Iterator[Passage]:
    bias, noise = (recovery[f"{trait}_true"].max() for trait in ("bias", "noise"))
    cases = (
        ("bias", "bias", f"A bias of {bias:g}, with no noise,"),
        ("noise", "noise", f"A confidence noise of {noise:g}, with no bias,"),
        ("bias_noise", "bias", "With both present and both fitted, the bias"),
        ("bias_noise", "noise", "The noise then"),
    )
    lengths, sessions = joined(map(str, recovery["trials"].unique())), recovery["n"].min()
    sentences = [
        f"We simulated {sessions} sessions each of {lengths} trials, so a share of them has a "
        f"standard error of up to {50 / sqrt(sessions):.0f} percentage points."
    ]
    for observer, trait, subject in cases:
        shares = _detected(recovery, observer, trait)
        sentences.append(f"{subject} is detected in {joined(f'{x:.0%}' for x in shares)}.")
    heading = "How many trials the method needs"
    yield Passage(" ".join(sentences), True, heading=heading, figure="recovery_by_trials")


def _domains(tests: pd.DataFrame, simulated: bool) -> Iterator[Passage]:
    heading = "Perception against knowledge" + ", in simulated participants" * simulated
    contrasts = tests[tests["measure"].isin(MEASURES) & tests["contrast"].isin(DESIGNS)]
    for row in contrasts.dropna(subset="p").itertuples():
        result = "not significantly " * (row.p >= ALPHA) + (
            "higher" if row.estimate > 0 else "lower"
        )
        text = (
            f"In {DESIGNS[row.contrast]}, {MEASURES[row.measure]} is {result} in knowledge than in "
            f"perception: the difference is {with_limits(row.estimate, row.ci_low, row.ci_high)}"
            f", {p_is(row.p)}."
        )
        yield Passage(text, simulated, heading=heading, figure="bias_and_noise")


def _winners(comparison: pd.DataFrame, simulated: bool) -> Iterator[Passage]:
    heading = "Which observer fits" + " the simulated participants" * simulated
    for domain, rows in comparison.groupby("domain", sort=False):
        text = winner_in_words(rows, lambda model: f"“{FAMILY.models[model].label}”", unchecked="")
        yield Passage(f"{DOMAINS[str(domain)]}. {text}", simulated, heading=heading)
    text = f"{UNCHECKED} Each data set has a figure of its data against the fits."
    yield Passage(text, simulated, heading=heading, figure="model_comparison")
