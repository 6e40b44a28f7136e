"""The study's answer and findings, in sentences computed from its tables."""

from collections.abc import Iterator

import pandas as pd

from conflab.review.claims import differences
from conflab.review.closeness import DESCRIPTIVE, closeness
from conflab.review.sentences import Passage, passages_table
from conflab.review.winners import UNCHECKED, ranking, winner_in_words
from conflab.review.wording import capitalised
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
FIGURES = {"recognition": "fig05", "B": "fig09"}
FITS = "model_comparison_{experiment}_{variant};predictions_{experiment}_{variant}"


def findings(
    dominance: pd.DataFrame,
    power: pd.DataFrame,
    claims: pd.DataFrame,
    comparison: pd.DataFrame | None = None,
    summaries: pd.DataFrame | None = None,
) -> pd.DataFrame:
    public = dominance[dominance["experiment"].isin(SOURCES)].dropna(subset="p")
    chances = [main_chances(own)[0]["significant"] for _, own in _designs(power)]
    crossover = (
        "The paper favours distance, because its distributions of ratings from easy and hard "
        "blocks did not cross, as an optimal observer's should; in our main simulation of each "
        f"task, they cross for such observers in {min(chances):.0%} to {max(chances):.0%} of "
        "samples."
    )
    lowest = min(main_chances(own)[1].min() for _, own in _designs(power))
    caveat = (
        "The paper's trials are not available, so its own result cannot be checked. The chance of "
        "crossing depends on rating criteria that it does not report, and is as low as "
        f"{lowest:.0%} for some that we tried."
    )
    theory = _theory(claims)
    return passages_table(
        [
            Passage(f"{crossover} {theory} {_in_brief(public, claims)}", True, "answer"),
            Passage(caveat, True, "caveat"),
            Passage(theory, False, "finding", "What each observer predicts", "fig03;fig04"),
            *_orderings(public),
            *_crossovers(power),
            *_fits(comparison, summaries),
            *differences(claims, "predictions and results in the paper"),
        ]
    )


def _designs(power: pd.DataFrame) -> Iterator[tuple[dict[str, str], pd.DataFrame]]:
    return groups(power, ["experiment", "task"])


def _theory(claims: pd.DataFrame) -> str:
    table = claims[claims["id"].str.startswith("table01")]
    as_printed = table["id"].str.endswith("as_printed")
    cells, misprinted = table[~as_printed], (table.loc[as_printed, "status"] == "differs").any()
    following = (cells["status"] == "matches").sum()
    return (
        f"Of the {len(cells)} predictions in the paper's table, {following} follow from the two "
        f"models{', once a heading in it is corrected' * bool(misprinted)}."
    )


def _in_brief(public: pd.DataFrame, claims: pd.DataFrame) -> str:
    if public.empty:
        return "No ratings could be tested for the orderings that optimality requires."
    violates = (public["p"] <= ALPHA).groupby([public["experiment"], public["participant"]]).any()
    whose = "simulated stand-ins" if public["simulated"].any() else "other groups' data"
    # Only the claims on these orderings have a p: the chance of as many false alarms.
    verdict = (
        "which is more than chance explains, and speaks against optimality"
        if (claims["p"] <= ALPHA).any()
        else "which is no more than chance explains, and favours neither model"
    )
    return (
        f"In {whose}, the ratings of {violates.sum()} of {len(violates)} people break an ordering "
        f"that optimality requires, {verdict}."
    )


def _orderings(public: pd.DataFrame) -> Iterator[Passage]:
    for labels, tests in groups(public.sort_values("task"), ["experiment", "task", "simulated"]):
        people = (tests["p"] <= ALPHA).groupby(tests["participant"]).any()
        whose = "a simulated stand-in for" if labels["simulated"] else "the data of"
        text = (
            f"In {whose} {SOURCES[labels['experiment']]}, {TASKS[labels['task']]}, the ratings "
            f"of {people.sum()} of {len(people)} people break any of the four orderings at "
            f"p ≤ {ALPHA}."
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


def _fits(comparison: pd.DataFrame | None, summaries: pd.DataFrame | None) -> Iterator[Passage]:
    for fit, rows in [] if comparison is None else groups(comparison, ["experiment", "variant"]):
        simulated = rows["simulated"].any()
        whose = "a simulated stand-in for" if simulated else "the data of"
        source = SOURCES.get(fit["experiment"], fit["experiment"])
        near = ""
        if summaries is not None and (found := ranking(rows)):
            means, best = matching(summaries, **fit).fillna({"model": "data"}), found.best.model
            what = "mean shares of the ratings"
            near = closeness(means, ["summary", "x"], best, capitalised(_name(best)), what)
        quality = f"{near} {DESCRIPTIVE}" if near else UNCHECKED
        text = (
            f"We also fitted the observers to {whose} {source}. Unlike the paper's tests, the fits "
            f"assume normal strengths. {winner_in_words(rows, _name, unchecked=quality)}"
        )
        yield Passage(
            text, simulated, "finding", "Which observer fits the ratings", FITS.format(**fit)
        )


def _name(model: str) -> str:
    return MODELS.get(model, model.replace("_", " "))
