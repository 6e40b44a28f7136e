"""Which of the two-choice models fits best, whether it fits at all, and why.

The fits, their comparison and their recovery are those of every family; see the analysis `models`.
"""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import pandas as pd

from conflab.engine.settings import Settings
from conflab.lab import model_verdict
from conflab.lab.analysis import Analysis, Lab, Rank
from conflab.lab.two_choice import VARIANT, verdict
from conflab.lab.two_choice import signatures as marks
from conflab.lab.two_choice.methods import REFERENCES, described
from conflab.review.sentences import counted

if TYPE_CHECKING:
    from conflab.plots.sheet import Sheet

FITS, COMPARISON = {"fits": f"{VARIANT}/fits"}, {"comparison": f"{VARIANT}/comparison"}
OVERVIEW = {"overview": "model_overview"}


def _settings(lab: Lab) -> Settings:
    fit = lab.fits[VARIANT]
    options, steps = fit["options"], lab.difficulty or {}
    across, titles = "level", [f"Level {k + 1}" for k in range(options.get("level_count", 0))]
    if options.get("scaled"):
        titles = [f"Quarter {k}" for k in range(1, 5)]
    elif len(titles) == 1:
        across, titles = "response", [f"Chose {x}" for x in fit["coding"]["response"]["values"]]
    elif steps.get("codes") and "ease" not in options and len(steps["texts"]) == len(titles):
        name, *texts = (lab.stand_ins.get(x, x) for x in (steps["name"], *steps["texts"][::-1]))
        titles = [f"{name} {text}" for text in texts]
    own = {key: fit[key] for key in ("models", "options", "coding")}
    return {"fit": own, "across": across, "titles": titles}


ANALYSIS = Analysis(
    "the adequacy of the two-choice models",
    needs=lambda lab: {"a fit of the two-choice models": VARIANT in lab.fits},
    settings=_settings,
    methods=described,
    references=REFERENCES,
    listed=False,
    section=f"fit:{VARIANT}",
)


@ANALYSIS.table(
    "adequacy",
    "Whether chance explains the distance between each participant's counts and each two-choice "
    "model's fit to them. The fit is poor if p is at most .05.",
    reads=FITS,
)
def adequacy(trials: pd.DataFrame, fits: pd.DataFrame, fit: Settings, seed: int) -> pd.DataFrame:
    from conflab.lab.two_choice import fit_tables

    return fit_tables.adequacy(trials, fits, fit_tables.built(fit), seed)


@ANALYSIS.table(
    "model_overview",
    "The two-choice models from best to worst by summed AIC, with how many participants each fits "
    "best and how many it fits poorly. A true model fits about 1 in 20 poorly, and has a median "
    "misfit of about 1.",
    reads=FITS | COMPARISON,
    show=True,
)
def overview(fits: pd.DataFrame, comparison: pd.DataFrame, adequacy: pd.DataFrame) -> pd.DataFrame:
    from conflab.lab.two_choice import fit_tables

    return fit_tables.overview(fits, comparison, adequacy)


@ANALYSIS.table(
    "predicted_cells",
    "Each participant's trials in each cell, and how many each two-choice model expects there. "
    "Level 1 is the hardest; with a strength that scales sensitivity, levels are the participant's "
    "quarters. Stimulus and response are 0 for the first in sorted order.",
    reads=FITS,
)
def predicted_cells(trials: pd.DataFrame, fits: pd.DataFrame, fit: Settings) -> pd.DataFrame:
    from conflab.lab.two_choice import fit_tables

    return fit_tables.predicted_cells(trials, fits, fit_tables.built(fit))


@ANALYSIS.table(
    "signatures",
    "The marks by which the two-choice models differ, as means over participants: in the data, and "
    "as each fitted model expects them for the same choices. Ratings are numbered from 1.",
)
def signatures(predicted_cells: pd.DataFrame) -> pd.DataFrame:
    return marks.signatures(predicted_cells)


@ANALYSIS.figure(
    "rating_distributions",
    lambda lab: (
        "The ratings of correct choices (top) and of errors (bottom), pooled over participants; n "
        "counts trials, and levels (or quarters of a strength) run from hard to easy. Lines are "
        "what the two best models by AIC, and SDT if it was fitted, expect for the same choices. "
        f"{lab.key}"
    ),
    reads=OVERVIEW | {"models": f"{VARIANT}/models"},
)
def rating_distributions(
    predicted_cells: pd.DataFrame,
    overview: pd.DataFrame,
    models: pd.DataFrame,
    across: str,
    titles: list[str],
) -> "Sheet":
    from conflab.lab.drawing.rating_distributions import distributions_sheet

    shown = overview["model"][(overview.index < 2) | (overview["model"] == verdict.BASELINE)]
    lines = models.set_index("model").loc[shown].reset_index()
    named = dict(enumerate(titles, int(across == "level")))
    return distributions_sheet(marks.given_choices(predicted_cells), lines, across, named)


@ANALYSIS.finding(reads=OVERVIEW | COMPARISON)
def best_model(
    comparison: pd.DataFrame, adequacy: pd.DataFrame, overview: pd.DataFrame
) -> Iterator[str]:
    compared = int(overview["aic_above_best"].count())
    opening = f"We compared {counted(compared, 'model')} of choice and confidence. "
    yield opening * (compared > 1) + model_verdict.winner(comparison, adequacy, overview)


@ANALYSIS.finding(reads=OVERVIEW)
def why(signatures: pd.DataFrame, overview: pd.DataFrame) -> Iterator[str]:
    return verdict.reason(signatures, overview)


@ANALYSIS.finding(when=lambda lab: _settings(lab)["across"] == "response")
def one_level(difficulty: Mapping[str, object] | None) -> Iterator[str]:
    text = "The models took all trials as equally difficult, and one level tells few of them apart."
    if difficulty and not difficulty["stated"]:
        text += (
            f" Accuracy differs with {difficulty['name']}, so name that under 'difficulty' before "
            "you trust this comparison."
        )
    yield text


@ANALYSIS.finding(when=lambda lab: "scaled" in lab.fits[VARIANT]["options"])
def proportional(difficulty: Mapping[str, object]) -> Iterator[str]:
    yield (
        f"Every model took d′ to be proportional to {difficulty['name']}. If it is not, all of "
        "them misfit, and the predicted accuracy departs from the data."
    )


@ANALYSIS.finding(reads=OVERVIEW, rank=Rank.SECONDARY)
def m_ratio(overview: pd.DataFrame) -> Iterator[str]:
    return verdict.behind_the_m_ratio(overview)


@ANALYSIS.finding(
    reads=OVERVIEW | {"recovery": f"{VARIANT}/model_recovery"},
    when=lambda lab: bool(lab.fits[VARIANT]["recovery"].get("replicates")),
    rank=Rank.SECONDARY,
)
def recovered(recovery: pd.DataFrame, overview: pd.DataFrame) -> Iterator[str]:
    return model_verdict.recovered(recovery, overview)
