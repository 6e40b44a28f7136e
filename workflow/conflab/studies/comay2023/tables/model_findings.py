"""What the fits say: whether the printed ranking holds, and which rule wins on single trials."""

from collections.abc import Iterator

import pandas as pd

from conflab.models.family import plain_label
from conflab.review.claims import tally
from conflab.review.numbers import fixed
from conflab.review.sentences import Passage, counted, listed
from conflab.review.winners import UNCHECKED, ranking, winner_in_words
from conflab.review.wording import capitalised, joined
from conflab.studies.comay2023.tables.claim_words import PROCEDURES
from conflab.tables import matching

# The model that the paper ranks first, and the experiment that it fits.
FAVOURED, FITTED = "average_residual", "1"
PAPERS_FIGURES = {"as_run": "fig05", "as_described": "models_as_described"}
OBSERVERS = {
    "trial_level": "an observer who knows its own noise",
    "trial_level_wide": "an observer who overestimates its noise, as in the released code",
}
FAULT = (
    "The paper scores a model by how many of its simulated means equal each observed mean. The "
    "released code compares only the first of 1,000 simulated means, yet divides the count by "
    "1,000, so each cell counts only as a hit or a miss."
)


def ranking_in_brief(comparison: pd.DataFrame) -> str:
    """Where the paper's best model comes with the released scoring, and with it repaired."""
    (released, as_released), (repaired, as_repaired) = (
        _place(matching(comparison, experiment=FITTED, variant=variant))
        for variant in ("as_run", "as_run_rescored")
    )
    model = f"{plain_label(FAVOURED)}, the paper's best model of confidence,"
    if not released:
        return ""
    if not repaired:
        return f"With the released code's scoring, {model} {as_released}; no repair was tried."
    if released > 1:
        verdict = "The printed ranking of models does not come out of these data"
    else:
        depends = "depends" if repaired > 1 else "does not depend"
        verdict = f"The printed ranking of models {depends} on a fault in the released scoring code"
    return (
        f"{verdict}. With the released scoring, {model} {as_released}; with the scoring repaired, "
        f"it {as_repaired}."
    )


def _place(comparison: pd.DataFrame) -> tuple[int, str]:
    """The rank of the paper's best model, or 0 if it was not compared, and that rank in words."""
    found = ranking(comparison)
    models = [place.model for place in found.places] if found else []
    if found is None or len(models) < 2 or FAVOURED not in models:
        return 0, ""
    rank = models.index(FAVOURED) + 1
    own, text = found.places[rank - 1], f"ranks {rank} of {len(models)}"
    if not own.tied:
        return rank, f"{text} (summed AIC above the best by {own.gap})"
    ties = joined(plain_label(place.model) for place in found.leaders if place != own)
    return rank, f"{text} (tied with {ties})" if ties else f"{text}, with no tie"


def papers_fits(comparison: pd.DataFrame, fits: pd.DataFrame) -> Iterator[Passage]:
    heading = "The printed ranking of models and the released scoring"
    own = comparison[comparison["variant"].isin(PROCEDURES) & (comparison["experiment"] == FITTED)]
    if own.empty:
        return
    simulated = own["simulated"].any()
    yield Passage(f"{FAULT} {ranking_in_brief(own)}".strip(), simulated, heading=heading)
    for variant, procedure in PROCEDURES.items():
        if len(rows := matching(own, variant=variant)):
            text = f"{capitalised(procedure)}: {winner_in_words(rows, plain_label, unchecked='')}"
            if variant == "as_run":
                text += _missed_cells(matching(fits, experiment=FITTED, variant=variant))
            yield Passage(text, simulated, "finding", heading, PAPERS_FIGURES.get(variant, ""))
    yield Passage(UNCHECKED, simulated, heading=heading)


def _missed_cells(fits: pd.DataFrame) -> str:
    missed = fits.groupby("model")["missed_cells"].sum().astype(int).sort_values(kind="stable")
    if len(missed) < 2:
        return ""
    each = joined(f"{count} for {plain_label(str(model))}" for model, count in missed.items())
    lead = counted(int(missed.iloc[1] - missed.iloc[0]), "cell")
    return f" The missed cells number {each}, so first place rests on {lead}."


def single_trials(
    comparison: pd.DataFrame, relations: pd.DataFrame | None, predictions: pd.DataFrame
) -> Iterator[Passage]:
    for variant, observer in OBSERVERS.items():
        own = matching(comparison, variant=variant)
        heading = f"Models fitted to single trials, for {observer.partition(',')[0]}"
        passages, led = [], {}
        for experiment, rows in own.groupby("experiment", sort=False):
            alike = _alike(relations, experiment=experiment, variant=variant)
            text = winner_in_words(rows, plain_label, alike=alike, unchecked="")
            figure = f"experiment{experiment}_{variant}"
            simulated = rows["simulated"].any()
            text = f"Experiment {experiment}. {text}"
            passages.append(Passage(text, simulated, "finding", heading, figure))
            found = ranking(rows, alike=alike)
            if found and len(found.places) > 1 and FAVOURED in set(rows["model"]):
                led[str(experiment)] = FAVOURED in [place.model for place in found.leaders]
        if passages:
            text = f"These fits use the choice and confidence of every trial, for {observer}."
            text += _favoured_rule(led) + _size(matching(predictions, variant=variant))
            yield Passage(f"{text} {UNCHECKED}", own["simulated"].any(), heading=heading)
            yield from passages


def _alike(relations: pd.DataFrame | None, **fit: object) -> list[tuple[str, str]]:
    if relations is None:
        return []
    pairs = matching(relations, **fit).query("relation != 'contains'")
    return list(zip(pairs["model"], pairs["other"], strict=True))


def _favoured_rule(led: dict[str, bool]) -> str:
    parts = [
        f"{result} in {listed('experiment', names)}"
        for leads, result in ((True, "the best rule or tied with it"), (False, "clearly beaten"))
        if (names := [name for name in led if led[name] == leads])
    ]
    return f" {plain_label(FAVOURED)} is {', and '.join(parts)}." if parts else ""


def _size(predictions: pd.DataFrame) -> str:
    """The dud effect where it is largest, beside what the rules make of it."""
    gains = matching(predictions, experiment=FITTED, measure="gain", alternatives="duds")
    hardest = gains[gains["x"] == gains["x"].max()].set_index("model")["mean"]
    sources = {"data": "in the data"}
    sources |= {model: f"under {plain_label(model)}" for model in (FAVOURED, "difference")}
    sizes = joined(
        f"{fixed(str(hardest[source]), 3)} {where}"
        for source, where in sources.items()
        if source in hardest
    )
    return sizes and f" At the hardest level of experiment {FITTED}, the dud's effect is {sizes}."


def is_about_fits(claims: pd.DataFrame) -> pd.Series:
    return claims["id"].str.contains(r"\.(?:fit|recovery)\.")


def printed_fits(claims: pd.DataFrame) -> Iterator[Passage]:
    heading, about_fits = "The fitted models", claims[is_about_fits(claims)]
    for variant, procedure in PROCEDURES.items():
        own = about_fits[about_fits["id"].str.contains(f".{variant}.", regex=False)]
        if len(own):
            text = f"With the models {procedure}, of {len(own)} printed results, {tally(own)}."
            differing = matching(own, status="differs")
            sums = differing["id"].str.contains(".fit.", regex=False)
            if sums.any() and variant == "as_described":
                text += " The text's scoring compares every simulated mean, so its log-likelihoods"
                text += " are not on the scale of the released code's."
            for row in differing[~sums].itertuples():
                what = row.description.partition(": ")[2].removesuffix(f", {procedure}")
                text += f" The {what} has r = {row.value_text}, against the printed {row.printed}."
            figure = "two_stage_recovery" * (variant == "as_described")
            yield Passage(text, own["simulated"].any(), "differs", heading, figure)
