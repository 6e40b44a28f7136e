"""The study's answer and findings, in sentences computed from its tables."""

from collections.abc import Iterator

import pandas as pd

from conflab.models.dual_decision.observers import FAMILY
from conflab.review.claims import differences, tally
from conflab.review.sentences import Passage, p_is, passages_table, with_interval
from conflab.review.winners import UNCHECKED, winner_in_words
from conflab.review.wording import joined
from conflab.stats.evidence import ALPHA
from conflab.tables import matching

MEASURES = {
    "log_bias": "underconfidence (the logarithm of the bias)",
    "joint_noise": "confidence noise",
}
DESIGNS = {"between": "separate groups", "within": "the same people"}
DOMAINS = {"perception": "Perception", "knowledge": "Knowledge", "mixed": "The mixed domain"}
STAND_INS = (
    "The poster's data are not public. Every participant here is simulated under our own "
    "assumptions, so the results show what the method can detect and are no evidence about people."
)
OWN_FILES = (
    "The files analysed are not the poster's data, so this is a replication. The poster's text "
    "gives no numbers, so only directions are judged."
)


def findings(
    claims: pd.DataFrame, tests: pd.DataFrame, comparison: pd.DataFrame, recovery: pd.DataFrame
) -> pd.DataFrame:
    simulated = bool(tests["simulated"].any())
    models, people = (matching(claims, about=about) for about in ("models", "people"))
    theory = f"Of the poster's {len(models)} statements about its models, {tally(models)}."
    about_people = (
        f"Its {len(people)} statements about people cannot be checked without real data."
        if simulated
        else f"Of its {len(people)} statements about people, {tally(people)}."
    )
    return passages_table(
        [
            Passage(f"{_in_brief(recovery)} {theory} {about_people}", True, "answer"),
            Passage(STAND_INS if simulated else OWN_FILES, simulated, "caveat"),
            *_theory(models),
            *_recovery(recovery),
            *_domains(tests, simulated),
            *_winners(comparison, simulated),
            *differences(claims, "statements on the poster"),
        ]
    )


def _detected(recovery: pd.DataFrame, observer: str, trait: str) -> pd.Series:
    """The share of sessions of each length whose interval excludes the lack of the trait."""
    return matching(recovery, generating_model=observer).set_index("trials")[f"{trait}_detected"]


def _in_brief(recovery: pd.DataFrame) -> str:
    trials = recovery["trials"].min()
    bias, noise = (_detected(recovery, trait, trait)[trials] for trait in ("bias", "noise"))
    return (
        f"In simulated sessions of {trials} trials, the task reveals a person's confidence bias "
        f"(steady over- or underconfidence) in {bias:.0%} of cases, and their confidence noise "
        f"(variation from trial to trial) in {noise:.0%}."
    )


def _theory(claims: pd.DataFrame) -> Iterator[Passage]:
    results = {"matches": "This holds", "differs": "This does not hold"}
    for status, own in claims.groupby("status", sort=False):
        statements = " ".join(f"{text}." for text in own["description"])
        text = f"{results.get(str(status), 'This is not settled')} by computation. {statements}"
        figures = "criterion_shift;accuracy_surface"
        yield Passage(text, False, heading="What follows from the models", figure=figures)


def _recovery(recovery: pd.DataFrame) -> Iterator[Passage]:
    bias, noise = (recovery[f"{trait}_true"].max() for trait in ("bias", "noise"))
    cases = (
        ("bias", "bias", f"A bias of {bias:g}"),
        ("noise", "noise", f"A confidence noise of {noise:g}"),
        ("bias_noise", "noise", "With bias present and fitted too, that noise"),
    )
    sentences = []
    for observer, trait, subject in cases:
        shares = _detected(recovery, observer, trait).items()
        each = joined(f"{share:.0%} with {trials} trials" for trials, share in shares)
        sentences.append(f"{subject} is detected in this share of sessions: {each}.")
    heading = "How many trials the method needs"
    yield Passage(" ".join(sentences), True, heading=heading, figure="recovery_by_trials")


def _domains(tests: pd.DataFrame, simulated: bool) -> Iterator[Passage]:
    heading = "Perception against knowledge" + ", in simulated participants" * simulated
    contrasts = tests[tests["measure"].isin(MEASURES) & tests["contrast"].isin(DESIGNS)]
    for row in contrasts.dropna(subset="p").itertuples():
        direction = "higher" if row.estimate > 0 else "lower"
        result = direction if row.p < ALPHA else "not significantly different"
        text = (
            f"In {DESIGNS[row.contrast]}, {MEASURES[row.measure]} is {result} in knowledge than in "
            f"perception: the difference is {with_interval(row.estimate, row.ci_low, row.ci_high)}"
            f", {p_is(row.p)}."
        )
        yield Passage(text, simulated, heading=heading, figure="bias_and_noise")


def _winners(comparison: pd.DataFrame, simulated: bool) -> Iterator[Passage]:
    heading = "Which observer fits" + " the simulated participants" * simulated
    for domain, rows in comparison.groupby("domain", sort=False):
        text = winner_in_words(rows, lambda model: f"“{FAMILY.models[model].label}”", unchecked="")
        yield Passage(f"{DOMAINS[str(domain)]}. {text}", simulated, heading=heading)
    yield Passage(UNCHECKED, simulated, heading=heading, figure="model_comparison")
