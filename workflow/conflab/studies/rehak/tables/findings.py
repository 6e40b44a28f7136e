"""The study's answer and findings, in sentences computed from its tables."""

from collections.abc import Iterator

import pandas as pd

from conflab.review.claims import differences, tally
from conflab.review.sentences import Passage, counted, passages_table
from conflab.review.winners import people, ranking, winner_in_words
from conflab.review.wording import capitalised, joined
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
    theory = _theory_in_brief(claims)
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
            *differences(claims, "statements checked"),
        ]
    )


def _name(model: str) -> str:
    return NAMES.get(model, f"the observer with {model.replace('_', ' ')}")


def _fit(poor: int, checked: int, simulated: bool) -> str:
    if not checked:
        return "The optimal observer was not fitted to people."
    data = "simulated participants" if simulated else "another group's data"
    result, count = ("poorly", poor) if 2 * poor > checked else ("adequately", checked - poor)
    meaning = "failing at least one" if result == "poorly" else "passing every"
    return (
        f"In {data}, the optimal observer fits {count} of {people(checked)} {result}, {meaning} "
        "check of the person's times and ratings."
    )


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
    other = (
        "an observer who samples for a fixed time" if rival.model in NAMES else _name(rival.model)
    )
    return (
        f"It {'ties with' if second.tied else result} {other} (summed AIC is "
        f"{'lower' if second == rival else 'higher'} by {second.gap}), and is the best model for "
        f"{own.wins:.0f} of {people(found.people)}, against {rival.wins:.0f}."
    )


def _theory_in_brief(claims: pd.DataFrame) -> str:
    checks = f"of our {len(claims)} numerical checks of the slides' mathematics, {tally(claims)}"
    deadline = claims[claims["id"].str.contains("deadline|one_stage")]
    if deadline.empty or (deadline["status"] != "matches").any():
        return f"{capitalised(checks)}."
    return (
        "In theory, evidence gathered after the choice pays only until a deadline, so after the "
        f"slowest choices no more is gathered; {checks}."
    )


def _caveat(poor: int, checked: int) -> str:
    text = "The checks concern the mathematics, not whether people behave this way."
    if 2 * poor > checked:
        share = "All" if poor == checked else "Most"
        text += f" {share} fits are poor, so they do not show that people sample optimally."
    return text


def _theory(claims: pd.DataFrame, summary: str) -> Iterator[Passage]:
    heading = "When it pays to keep sampling"
    text = f"{summary} Each check uses a method that does not assume the statement."
    yield Passage(text, False, heading=heading, figure="boundaries")
    for row in matching(claims, id="conjecture").itertuples():
        text = (
            "The slides conjecture that, for some costs, only decisions of middling speed are "
            f"followed by more sampling. {row.note}"
        )
        yield Passage(text, False, heading=heading, figure="regime_map")


def _patterns(patterns: pd.DataFrame) -> Iterator[Passage]:
    heading = "The known patterns of confidence and time"
    tested = patterns[patterns["verdict"] != "untestable"]
    in_model = tested["experiment"].str.startswith("model")
    for own, noun, where in (
        (tested[in_model], "setting", "of the model's costs"),
        (tested[~in_model], "experiment", "by Herregods et al. and Comay et al."),
    ):
        holds = (own["verdict"] == "holds").groupby(own["description"]).all()
        text = f"In {counted(own['experiment'].nunique(), noun)} {where}, {holds.sum()} of "
        text += f"{len(holds)} patterns hold wherever they can be tested."
        text += _exceptions(own, "reversed") or " None is reversed."
        text += _exceptions(own, "inconclusive")
        yield Passage(text, own["simulated"].any(), heading=heading, figure="patterns")


def _exceptions(patterns: pd.DataFrame, verdict: str) -> str:
    found = (patterns["verdict"] == verdict).groupby(patterns["description"], sort=False)
    names = joined(f"“{name}” (in {own.sum()} of {len(own)})" for name, own in found if own.any())
    return names and f" {verdict.capitalize()}: {names}."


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
