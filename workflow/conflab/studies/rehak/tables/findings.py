"""The study's answer and findings, in sentences computed from its tables."""

from collections.abc import Iterator

import pandas as pd

from conflab.review.claims import differences, tally
from conflab.review.sentences import Passage, passages_table
from conflab.review.winners import people, ranking, winner_in_words
from conflab.review.wording import joined
from conflab.tables import matching

OPTIMAL = "optimal"
NAMES = {OPTIMAL: "the optimal observer", "fixed_time": "the fixed-time observer"}
CHECKS = {
    "decision_rt": "the distribution of decision times",
    "confidence_rt": "the distribution of confidence times",
    "confidence": "the distribution of ratings",
    "decision_rt_when_fast": "decision times under time pressure",
    "confidence_rt_when_fast": "confidence times under time pressure",
    "confidence:correct": "the link between confidence and accuracy",
    "decision_rt:confidence": "the link between decision time and confidence",
    "confidence_rt:confidence": "the link between confidence time and confidence",
    "decision_rt:confidence_rt": "the link between decision time and confidence time",
}


def findings(
    claims: pd.DataFrame, patterns: pd.DataFrame, comparison: pd.DataFrame, quality: pd.DataFrame
) -> pd.DataFrame:
    simulated = bool(comparison["simulated"].any())
    theory = f"Of our {len(claims)} numerical checks of the slides' mathematics, {tally(claims)}."
    verdicts = matching(quality, model=OPTIMAL).groupby("participant")["fit"].first()
    poor = int((verdicts == "poor").sum())
    answer = f"{theory} {_fit(poor, len(verdicts), simulated)} {_against_rival(comparison)}"
    return passages_table(
        [
            Passage(answer.strip(), simulated, "answer"),
            Passage(_caveat(poor, len(verdicts)), simulated, "caveat"),
            *_theory(claims, theory),
            *_patterns(patterns),
            *_fits(comparison, quality),
            *differences(claims, "checks of the slides' statements"),
        ]
    )


def _name(model: str) -> str:
    return NAMES.get(model, f"the observer with {model.replace('_', ' ')}")


def _fit(poor: int, checked: int, simulated: bool) -> str:
    if not checked:
        return "The optimal observer was not fitted to people."
    data = "simulated participants" if simulated else "another group's data"
    result = f"poorly for {poor}" if 2 * poor > checked else f"adequately for {checked - poor}"
    return f"On {data}, the slides' optimal observer fits {result} of {people(checked)}."


def _against_rival(comparison: pd.DataFrame) -> str:
    """The optimal observer against the best of the others."""
    found = ranking(comparison)
    places = {place.model: place for place in found.places} if found else {}
    own = places.pop(OPTIMAL, None)
    if not (found and own and places):
        return ""
    rival = next(iter(places.values()))
    second = rival if own == found.best else own
    result = "clearly beats" if second == rival else "is clearly beaten by"
    other = "one that samples for a fixed time" if rival.model in NAMES else _name(rival.model)
    return (
        f"It {'ties with' if second.tied else result} {other} (a gap in summed AIC of "
        f"{second.gap}), and is the best model for {own.wins:.0f} of {people(found.people)}."
    )


def _caveat(poor: int, checked: int) -> str:
    text = "The checks that match concern the mathematics, not whether people behave this way."
    if 2 * poor > checked:
        text += " Since most fits are poor, neither the estimates nor the comparison of the models"
        text += " is good evidence of optimal sampling."
    return f"{text} The slides have no data, so the test on people is ours."


def _theory(claims: pd.DataFrame, summary: str) -> Iterator[Passage]:
    heading = "When it pays to keep sampling"
    text = f"{summary} Each uses a method that does not assume the statement."
    yield Passage(text, False, heading=heading, figure="boundaries")
    for row in matching(claims, id="conjecture").itertuples():
        text = (
            "The slides conjecture that, for some costs, only decisions of middling speed are "
            f"followed by more sampling. {row.note}"
        )
        yield Passage(text, False, heading=heading, figure="regime_map")


def _patterns(patterns: pd.DataFrame) -> Iterator[Passage]:
    heading = "The known patterns of confidence and time"
    for source, own in patterns.groupby("experiment", sort=False):
        tested = own[own["verdict"] != "untestable"]
        text = f"In {_source(str(source))}, {(tested['verdict'] == 'holds').sum()} of "
        text += f"{len(tested)} testable patterns hold."
        for verdict in ("reversed", "inconclusive"):
            if names := [f"“{name}”" for name in matching(own, verdict=verdict)["description"]]:
                text += f" {verdict.capitalize()}: {joined(names)}."
        figure = "patterns" * (source == patterns["experiment"].iloc[0])
        yield Passage(text, own["simulated"].any(), heading=heading, figure=figure)


def _source(experiment: str) -> str:
    kind, _, rest = experiment.partition("_")
    if kind == "model":
        cost, _, both = rest.partition("_")
        pressure = ", which time pressure also raises" * bool(both)
        return f"the model with a cost of confidence of {cost}{pressure}"
    if kind == "comay2023":
        return f"experiment {rest} of Comay et al."
    return "the experiment of Herregods et al."


def _fits(comparison: pd.DataFrame, quality: pd.DataFrame) -> Iterator[Passage]:
    heading, simulated = "How well the model fits people", comparison["simulated"].any()
    text = winner_in_words(comparison, _name, quality=quality)
    yield Passage(text, simulated, heading=heading, figure="model_comparison")
    failed = matching(quality, model=OPTIMAL).groupby("check")["failed"].sum()
    worst = failed[failed > 0].nlargest(3)
    misses = joined(f"{CHECKS[str(check)]} ({people(count)})" for check, count in worst.items())
    text = f"A fit is poor if it fails any of {quality['check'].nunique()} checks."
    text += misses and f" The optimal observer most often misses {misses}."
    yield Passage(text, simulated, heading=heading, figure="predictions")
