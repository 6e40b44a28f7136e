"""The study's answer and findings, in sentences computed from its tables."""

from collections.abc import Iterator

import pandas as pd

from conflab.review.claims import differences, tally
from conflab.review.sentences import Passage, passages_table
from conflab.review.winners import winner_in_words
from conflab.stats.evidence import ALPHA
from conflab.studies.balakrishnan1996.tables.claims import main_chances
from conflab.studies.balakrishnan1996.tables.names import SOURCES, TASKS
from conflab.tables import groups, matching

MODELS = {
    "distance": "the distance observer with equal variances",
    "distance_unequal": "the distance observer with unequal variances",
    "likelihood_ratio": "the optimal observer with equal variances",
    "likelihood_ratio_unequal": "the optimal observer with unequal variances",
}
FIGURES = {"recognition": "fig05", "A": "fig09"}


def findings(
    dominance: pd.DataFrame,
    power: pd.DataFrame,
    claims: pd.DataFrame,
    comparison: pd.DataFrame | None = None,
) -> pd.DataFrame:
    public = dominance[dominance["experiment"].isin(SOURCES)].dropna(subset="p")
    cells = claims[claims["id"].str.match(r"table01_(?!.*as_printed)")]
    theory = (
        f"Of the paper's {len(cells)} predictions for an optimal observer and for one who rates "
        f"distance from a criterion, {tally(cells)}."
    )
    chances = [main_chances(own)[0]["significant"] for _, own in _designs(power)]
    crossover = (
        "The paper's key result was that rating distributions from different blocks did not "
        f"cross; simulated optimal observers cross significantly in {min(chances):.0%} to "
        f"{max(chances):.0%} of samples, depending on the task."
    )
    lowest = min(main_chances(own)[1].min() for _, own in _designs(power))
    caveat = (
        "The paper's trials are not available, so its own result cannot be checked. The chance of "
        "a crossover rests on rating criteria that it does not report, and over the settings that "
        f"we tried its lowest is {lowest:.0%}."
    )
    reading = " The heading of the first is read as the probability of B, as the captions have it."
    return passages_table(
        [
            Passage(f"{theory} {_in_brief(public, claims)} {crossover}", True, "answer"),
            Passage(caveat, True, "caveat"),
            Passage(
                theory + reading, False, "finding", "What each observer predicts", "fig03;fig04"
            ),
            *_orderings(public),
            *_crossovers(power),
            *_fits(comparison),
            *differences(claims, "predictions and results in the paper"),
        ]
    )


def _designs(power: pd.DataFrame) -> Iterator[tuple[dict[str, str], pd.DataFrame]]:
    return groups(power, ["experiment", "task"])


def _in_brief(public: pd.DataFrame, claims: pd.DataFrame) -> str:
    if public.empty:
        return "No ratings could be tested for the orderings that optimality requires."
    violates = (public["p"] <= ALPHA).groupby([public["experiment"], public["participant"]]).any()
    whose = "simulated stand-ins" if public["simulated"].any() else "other groups' data"
    # Only the claims on these orderings have a p: the chance of as many false alarms.
    excess = "more than" if (claims["p"] <= ALPHA).any() else "no more than"
    return (
        f"In {whose}, the orderings of ratings that optimality requires are violated by "
        f"{violates.sum()} of {len(violates)} people, {excess} chance explains, though both "
        "observers can pass these tests."
    )


def _orderings(public: pd.DataFrame) -> Iterator[Passage]:
    for labels, tests in groups(public, ["experiment", "task", "simulated"]):
        people = (tests["p"] <= ALPHA).groupby(tests["participant"]).any()
        whose = "a simulated stand-in for" if labels["simulated"] else "the data of"
        text = (
            f"In {whose} {SOURCES[labels['experiment']]}, {TASKS[labels['task']]}, {people.sum()} "
            f"of {len(people)} participants violate any of the four orderings at p ≤ {ALPHA}."
        )
        heading = "Whether ratings are ordered as optimality requires"
        yield Passage(
            text, labels["simulated"], "finding", heading, FIGURES.get(labels["task"], "")
        )


def _crossovers(power: pd.DataFrame) -> Iterator[Passage]:
    heading = "Whether the paper's designs could have shown a crossover"
    for labels, own in _designs(power):
        chosen, chances = main_chances(own)
        text = (
            f"In a simulation of Experiment {labels['experiment']}, {TASKS[labels['task']]}, "
            f"optimal observers give a significant crossover in {chosen['significant']:.0%} of "
            f"samples; other criteria and sensitivities give {chances.min():.0%} to "
            f"{chances.max():.0%}."
        )
        yield Passage(text, True, heading=heading)
    most = matching(power, observer="distance")["significant"].max()
    text = f"Distance observers give one in at most {most:.1%} of samples."
    yield Passage(text, True, heading=heading, figure="crossover_chance")


def _fits(comparison: pd.DataFrame | None) -> Iterator[Passage]:
    for labels, rows in [] if comparison is None else groups(comparison, ["experiment", "variant"]):
        simulated = rows["simulated"].any()
        whose = "a simulated stand-in for" if simulated else "the data of"
        source = SOURCES.get(labels["experiment"], labels["experiment"])
        winner = winner_in_words(rows, lambda model: MODELS.get(model, model.replace("_", " ")))
        text = (
            f"We also fitted the observers to {whose} {source}. Unlike the paper's tests, the fits "
            f"assume normal strengths. {winner}"
        )
        yield Passage(text, simulated, heading="Which observer fits the ratings")
