"""The study's answer and findings, in sentences computed from its tables."""

from collections.abc import Iterator

import pandas as pd

from conflab.review.claims import differences, tally
from conflab.review.sentences import Passage, counted, passages_table
from conflab.review.winners import people, winner_in_words
from conflab.review.wording import capitalised, joined
from conflab.studies.rehak.tables import shape_findings
from conflab.studies.rehak.tables.shape import FREE, OPTIMAL
from conflab.tables import matching

NAMES = {
    OPTIMAL: "the optimal observer",
    "fixed_time": "the fixed-time observer",
    FREE: "the observer with free boundaries",
    "2dsd": "2DSD",
    "dynavite": "dynaViTE",
}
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
    claims: pd.DataFrame,
    patterns: pd.DataFrame,
    fits: pd.DataFrame,
    comparison: pd.DataFrame,
    three_measures: pd.DataFrame,
    quality: pd.DataFrame,
    recovery: pd.DataFrame,
    measures: pd.DataFrame,
    tests: pd.DataFrame,
) -> pd.DataFrame:
    simulated, theory = bool(comparison["simulated"].any()), _theory_in_brief(claims)
    return passages_table(
        [
            Passage(f"{theory} {shape_findings.answer(fits, recovery)}", simulated, "answer"),
            Passage(_caveat(comparison, quality), simulated, "caveat"),
            *shape_findings.passages(fits, recovery, measures, tests),
            *_fits(comparison, quality),
            *_against_diffusions(three_measures),
            *_theory(claims, theory),
            *_patterns(patterns),
            *differences(claims, "statements checked"),
        ]
    )


def _name(model: str) -> str:
    return NAMES[model]


def _best(comparison: pd.DataFrame) -> list[str]:
    """The model with the lowest summed AIC, if anybody was fitted."""
    return list(matching(comparison, criterion="aic").nsmallest(1, "total")["model"])


def _theory_in_brief(claims: pd.DataFrame) -> str:
    checks = f"of our {len(claims)} numerical checks of the slides' mathematics, {tally(claims)}"
    deadline = claims[claims["id"].str.contains("deadline|one_stage")]
    if deadline.empty or (deadline["status"] != "matches").any():
        return f"{capitalised(checks)}."
    return (
        "In theory, evidence gathered after the choice pays only until a deadline, so after the "
        f"slowest choices no more is gathered; {checks}."
    )


def _caveat(comparison: pd.DataFrame, quality: pd.DataFrame) -> str:
    text = "The numerical checks concern the mathematics, not whether people behave this way."
    for model in _best(comparison):
        verdicts = matching(quality, model=model).groupby("participant")["fit"].first()
        poor = int((verdicts == "poor").sum())
        text += (
            f" The best model, {_name(model)}, fails at least one check of its fit for {poor} of "
            f"{people(len(verdicts))}"
        )
        most = 2 * poor > len(verdicts)
        text += ", so it is not shown to be how people sample." if most else "."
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
    heading, simulated = "How well the observers fit people", comparison["simulated"].any()
    text = winner_in_words(comparison, _name, quality=quality)
    yield Passage(text, simulated, heading=heading, figure="model_comparison")
    text = f"A fit is poor if it fails any of {quality['check'].nunique()} checks."
    for model in dict.fromkeys([*_best(comparison), OPTIMAL]):
        failed = matching(quality, model=model).groupby("check")["failed"].sum()
        worst = failed[failed > 0].nlargest(3)
        misses = joined(f"{CHECKS[str(check)]} ({people(count)})" for check, count in worst.items())
        text += misses and f" {capitalised(_name(model))} most often misses {misses}."
    yield Passage(text, simulated, heading=heading, figure="predictions")


def _against_diffusions(comparison: pd.DataFrame) -> Iterator[Passage]:
    heading, simulated = "Against 2DSD and dynaViTE", comparison["simulated"].any()
    opening = "These predict no confidence time, so all models were fitted again without it."
    for start, criterion in ((opening, "aic"), ("BIC charges more for each parameter.", "bic")):
        text = winner_in_words(comparison, _name, criterion=criterion, unchecked="")
        yield Passage(f"{start} {text}", simulated, heading=heading, figure="model_comparison")
