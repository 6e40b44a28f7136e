"""What the fits say: whether the printed ranking holds, and which rule wins on single trials."""

from collections.abc import Iterator, Sequence

import pandas as pd

from conflab.models.family import plain_label
from conflab.review.claims import tally
from conflab.review.closeness import DESCRIPTIVE, closeness
from conflab.review.numbers import fixed
from conflab.review.sentences import Passage, counted, listed
from conflab.review.winners import Place, Ranking, ranking, winner_in_words
from conflab.review.wording import capitalised, joined
from conflab.studies.comay2023.tables.claim_words import OTHER_SCORING, PROCEDURES
from conflab.tables import groups, matching

# The model that the paper ranks first, and the experiment that it fits.
FAVOURED, FITTED = "average_residual", "1"
PAPERS_FIGURES = {"as_run": "fig05", "as_described": "models_as_described"}
FIGURE = "experiment{experiment}_{variant}"
ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth"}
OBSERVERS = {
    "trial_level": "an observer who knows its own noise",
    "trial_level_wide": "an observer who overestimates its noise, as in the released code",
}
FAULT = (
    "The paper scores a model by how many of its simulated means equal each observed mean. The "
    "released code compares only the first of 1,000 simulated means, yet divides the count by "
    "1,000, so each observed mean counts only as a hit or a miss."
)


def ranking_in_brief(comparison: pd.DataFrame) -> str:
    """Where the paper's preferred model comes with the released scoring, and with it repaired."""
    released, repaired = (_ranking(comparison, v) for v in ("as_run", "as_run_rescored"))
    if not released:
        return ""
    model = (
        f"in experiment {FITTED} its preferred model, {plain_label(FAVOURED)} (the chosen "
        f"option's mean lead over the others), comes {_place(released)}"
    )
    if not repaired:
        return f"With the paper's released scoring code, {model}; no repair was tried."
    if released.best.model != FAVOURED:
        verdict = "does not come out of these data"
    else:
        depends = "does not depend" if repaired.best.model == FAVOURED else "depends"
        verdict = f"{depends} on a fault in its released scoring code"
    return (
        f"The paper's ranking of models {verdict}: {model} with the released scoring, and "
        f"{_place(repaired)} with the scoring repaired."
    )


def ranking_caveat(comparison: pd.DataFrame) -> str:
    """What still speaks for the preferred model where the repair takes first place from it."""
    repaired, described = (_ranking(comparison, v) for v in ("as_run_rescored", "as_described"))
    if not repaired or repaired.best.model == FAVOURED:
        return ""
    own, reasons = _favoured(repaired), []
    if own.wins == max(place.wins for place in repaired.places):
        reasons.append(f"still fits the most people best ({own.wins:.0f} of {repaired.people})")
    if described and _favoured(described).tied:
        result = "is best" if described.best.model == FAVOURED else "ties with the best"
        reasons.append(f"{result} when fitted wholly as the paper's text describes")
    subject = f"The repair does not rule out {plain_label(FAVOURED)}, which"
    return f"{subject} {', and '.join(reasons)}." if reasons else ""


def _ranking(comparison: pd.DataFrame, variant: str) -> Ranking | None:
    """Of one of the paper's fits. None unless the preferred model was compared with another."""
    found = ranking(matching(comparison, experiment=FITTED, variant=variant))
    models = [place.model for place in found.places] if found else []
    return found if len(models) > 1 and FAVOURED in models else None


def _favoured(found: Ranking) -> Place:
    return next(place for place in found.places if place.model == FAVOURED)


def _place(found: Ranking) -> str:
    own = _favoured(found)
    rank = found.places.index(own) + 1
    text = f"{ORDINALS.get(rank, f'{rank}th')} of {len(found.places)}"
    if not own.tied:
        return f"{text} (behind the best in summed AIC by {own.gap})"
    ties = joined(plain_label(place.model) for place in found.leaders if place != own)
    return f"{text} (tied with {ties or 'no other'})"


def papers_fits(
    comparison: pd.DataFrame, fits: pd.DataFrame, predictions: pd.DataFrame
) -> Iterator[Passage]:
    heading = "The printed ranking of models and the released scoring"
    own = comparison[comparison["variant"].isin(PROCEDURES) & (comparison["experiment"] == FITTED)]
    if own.empty:
        return
    simulated = own["simulated"].any()
    yield Passage(f"{FAULT} {ranking_in_brief(own)}".strip(), simulated, heading=heading)
    for variant, procedure in PROCEDURES.items():
        if len(rows := matching(own, variant=variant)):
            text = f"{capitalised(procedure)}. {_winner(rows, predictions)}"
            if variant == "as_run":
                text += _missed_cells(matching(fits, experiment=FITTED, variant=variant))
            yield Passage(text, simulated, "finding", heading, PAPERS_FIGURES.get(variant, ""))
    yield Passage(DESCRIPTIVE, simulated, heading=heading)


def _winner(
    rows: pd.DataFrame, predictions: pd.DataFrame, alike: Sequence[tuple[str, str]] = ()
) -> str:
    """From the rows of one fit in the comparison."""
    text = winner_in_words(rows, plain_label, alike=alike, unchecked="")
    if not (found := ranking(rows)):
        return text
    means = matching(predictions, **rows[["experiment", "variant"]].iloc[0], measure="confidence")
    means = means[means["alternatives"].astype(str).isin(["2", "duds"])]
    best, what = found.best.model, "means of confidence, by difficulty with and without duds"
    return (
        f"{text} {closeness(means, ['alternatives', 'x'], best, plain_label(best), what)}".strip()
    )


def _missed_cells(fits: pd.DataFrame) -> str:
    missed = fits.groupby("model")["missed_cells"].sum().astype(int).sort_values(kind="stable")
    if len(missed) < 2:
        return ""
    each = joined(f"{count} for {plain_label(str(model))}" for model, count in missed.items())
    lead = counted(int(missed.iloc[1] - missed.iloc[0]), "mean")
    return f" The missed means number {each}, so first place rests on {lead}."


def single_trials_in_brief(
    comparison: pd.DataFrame, relations: pd.DataFrame | None, variant: str = "trial_level"
) -> str:
    results: dict[str, list[str]] = {}
    for fit, rows in groups(matching(comparison, variant=variant), ["experiment", "variant"]):
        found = ranking(rows, alike=_alike(relations, **fit))
        if found and len(found.places) > 1 and FAVOURED in set(rows["model"]):
            behind = "ties with the best" if _favoured(found).tied else "is clearly beaten"
            result = "has the lowest summed AIC" if found.best.model == FAVOURED else behind
            results.setdefault(result, []).append(fit["experiment"])
    parts = [f"{result} in {listed('experiment', names)}" for result, names in results.items()]
    subject = f"Fitted to single trials in place of means, {plain_label(FAVOURED)}"
    return f"{subject} {'; it '.join(parts)}." if parts else ""


def single_trials(
    comparison: pd.DataFrame, relations: pd.DataFrame | None, predictions: pd.DataFrame
) -> Iterator[Passage]:
    for variant, observer in OBSERVERS.items():
        if (own := matching(comparison, variant=variant)).empty:
            continue
        heading = f"Models fitted to single trials, for {observer.partition(',')[0]}"
        opening = [
            f"These fits use the choice and confidence of every trial, for {observer}.",
            single_trials_in_brief(own, relations, variant),
            _size(matching(predictions, variant=variant)),
        ]
        yield Passage(" ".join(filter(None, opening)), own["simulated"].any(), heading=heading)
        for fit, rows in groups(own, ["experiment", "variant"]):
            text = _winner(rows, predictions, _alike(relations, **fit))
            text, figure = f"Experiment {fit['experiment']}. {text}", FIGURE.format(**fit)
            yield Passage(text, rows["simulated"].any(), "finding", heading, figure)
        yield Passage(DESCRIPTIVE, own["simulated"].any(), heading=heading)


def _alike(relations: pd.DataFrame | None, **fit: object) -> list[tuple[str, str]]:
    if relations is None:
        return []
    pairs = matching(relations, **fit).query("relation != 'contains'")
    return list(zip(pairs["model"], pairs["other"], strict=True))


def _size(predictions: pd.DataFrame) -> str:
    """The dud effect where it is largest, beside what the rules make of it."""
    gains = matching(predictions, experiment=FITTED, measure="gain", alternatives="duds")
    hardest = gains[gains["x"] == gains["x"].max()].set_index("model")["mean"]
    sources = {"data": "in the data"}
    sources |= {model: f"under {plain_label(model)}" for model in (FAVOURED, "difference", "max")}
    sizes = joined(
        f"{fixed(str(hardest[source]), 3)} {where}"
        for source, where in sources.items()
        if source in hardest
    )
    return sizes and (
        "A rule can fit best without giving the dud effect itself. At the hardest level of "
        f"experiment {FITTED}, that effect is {sizes}."
    )


def is_about_fits(claims: pd.DataFrame) -> pd.Series:
    return claims["id"].str.contains(r"\.(?:fit|recovery)\.")


def printed_fits(claims: pd.DataFrame) -> Iterator[Passage]:
    heading, about_fits = "The fitted models", claims[is_about_fits(claims)]
    for variant, procedure in PROCEDURES.items():
        own = about_fits[about_fits["id"].str.contains(f".{variant}.", regex=False)]
        if own.empty:
            continue
        text = f"The models were {procedure}. Of {len(own)} printed results, {tally(own)}."
        differing = matching(own, status="differs")
        is_sum = differing["id"].str.contains(".fit.", regex=False)
        if is_sum.any():
            text += f" The summed log-likelihoods and their ranking account for {is_sum.sum()} of "
            text += f"those that differ. {OTHER_SCORING * (variant == 'as_described')}"
        for row in differing[~is_sum].itertuples():
            what = row.description.partition(": ")[2].removesuffix(f", {procedure}")
            text = f"{text.strip()} The {what} has r = {row.value_text}, against the printed "
            text += f"{row.printed}. {row.note}"
        figure = "two_stage_recovery" * (variant == "as_described")
        yield Passage(text.strip(), own["simulated"].any(), "differs", heading, figure)
