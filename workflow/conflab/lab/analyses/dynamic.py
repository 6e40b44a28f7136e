"""Which of the dynamic models fits best, whether it fits at all, and the v-ratio.

The fits, their comparison and their recovery are those of every family; see the analysis `models`.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pandas as pd

from conflab.engine.settings import Settings
from conflab.lab import model_verdict
from conflab.lab.analysis import Analysis, Lab, Rank
from conflab.lab.dynamic import VARIANT
from conflab.lab.dynamic.methods import REFERENCES, described
from conflab.review.numbers import fixed
from conflab.review.sentences import counted
from conflab.review.winners import people

if TYPE_CHECKING:
    from conflab.plots.sheet import Sheet

FITS, COMPARISON = {"fits": f"{VARIANT}/fits"}, {"comparison": f"{VARIANT}/comparison"}
ADEQUACY, OVERVIEW = {"adequacy": "dynamic_adequacy"}, {"overview": "dynamic_overview"}

ANALYSIS = Analysis(
    "the adequacy of the dynamic models",
    needs=lambda lab: {"a fit of the dynamic models": VARIANT in lab.fits},
    keys={"one_response": {"type": "boolean", "description": "true or false"}},
    settings=lambda lab: {
        "fit": {key: lab.fits[VARIANT][key] for key in ("models", "options", "coding")}
    },
    methods=described,
    references=REFERENCES,
    listed=False,
    section=f"fit:{VARIANT}",
)


def _options(lab: Lab) -> Settings:
    return lab.fits[VARIANT]["options"]


@ANALYSIS.table(
    "dynamic_adequacy",
    "Whether chance explains the distance between each participant's counts, by choice, rating and "
    "range of times, and each dynamic model's fit. The fit is poor if p is at most .05.",
    reads=FITS,
)
def adequacy(trials: pd.DataFrame, fits: pd.DataFrame, fit: Settings, seed: int) -> pd.DataFrame:
    from conflab.lab.dynamic import fit_tables

    return fit_tables.adequacy(trials, fits, fit, seed)


@ANALYSIS.table(
    "dynamic_overview",
    "The dynamic models from best to worst by summed AIC, with how many participants each fits "
    "best and how many it fits poorly. A true model fits about 1 in 20 poorly, and has a median "
    "misfit of about 1.",
    reads=FITS | COMPARISON | ADEQUACY,
    show=True,
)
def overview(fits: pd.DataFrame, comparison: pd.DataFrame, adequacy: pd.DataFrame) -> pd.DataFrame:
    from conflab.lab.dynamic import fit_tables

    return fit_tables.overview(fits, comparison, adequacy)


@ANALYSIS.figure(
    "time_quantiles",
    "The 10th, 50th and 90th percentiles of decision time at each rating, for errors (left of the "
    "line) and correct trials (right). Points are means and standard errors over the participants "
    "with at least 10 such trials. Lines are each model's predictions for the same people; the "
    "best model by AIC comes first.",
    title="Decision times under each dynamic model",
    reads=OVERVIEW | {"summaries": f"{VARIANT}/fit_summaries", "models": f"{VARIANT}/models"},
)
def time_quantiles(
    summaries: pd.DataFrame, overview: pd.DataFrame, models: pd.DataFrame
) -> "Sheet":
    from conflab.lab.drawing.time_quantiles import quantiles_sheet

    return quantiles_sheet(
        summaries, models.set_index("model").loc[overview["model"]].reset_index()
    )


@ANALYSIS.finding(reads=OVERVIEW | COMPARISON | ADEQUACY)
def best_model(
    comparison: pd.DataFrame, adequacy: pd.DataFrame, overview: pd.DataFrame
) -> Iterator[str]:
    compared, best = int(overview["aic_above_best"].count()), overview.iloc[0]
    opening = f"We compared {counted(compared, 'model')} of choice, decision time and confidence. "
    yield opening * (compared > 1) + model_verdict.winner(comparison, adequacy, overview)
    if compared:
        yield f"What {best['label']} assumes: {best['assumes'][0].lower()}{best['assumes'][1:]}"


@ANALYSIS.finding(
    reads=FITS, when=lambda lab: "2dsd" in lab.fits[VARIANT]["models"], rank=Rank.SECONDARY
)
def v_ratio(fits: pd.DataFrame, fit: Settings) -> Iterator[str]:
    own = fits[fits["model"] == "2dsd"].filter(regex="^v_ratio").dropna(axis="columns", how="all")
    for name, values in own.items():
        low, middle, high = (fixed(str(x)) for x in values.quantile([0.25, 0.5, 0.75]))
        condition = str(name).removeprefix("v_ratio").strip("[]").replace("=", " = ")
        yield (
            f"2DSD's v-ratio, the drift after the choice over that before it, has a median of "
            f"{middle}{f' with {condition}' * bool(condition)} (quartiles {low} and {high}; "
            f"{people(values.count())})."
        )
    if len(own.columns):
        timed = fit["options"].get("confidence_time")
        yield (
            "That v-ratio takes the second stage to last for "
            + ("each trial's confidence time" if timed else "the person's median confidence time")
            + ", and it depends strongly on that assumption."
        )


@ANALYSIS.finding(
    when=lambda lab: (
        "2dsd" in lab.fits[VARIANT]["models"]
        and ("confidence_rt" not in lab.trials or _options(lab)["one_response"])
    ),
    rank=Rank.ADVICE,
)
def no_v_ratio() -> Iterator[str]:
    yield (
        "2DSD's v-ratio is not given. Without a separate confidence time, a weaker drift after the "
        "choice cannot be told from a shorter second stage."
    )


@ANALYSIS.finding(when=lambda lab: _options(lab)["level_count"] == 1)
def one_level() -> Iterator[str]:
    yield (
        "The dynamic models took all trials as equally difficult, so visibility can only add noise "
        "to a rating. If difficulty varied, name its column under 'difficulty'."
    )


@ANALYSIS.finding(
    reads=OVERVIEW | {"recovery": f"{VARIANT}/model_recovery"},
    when=lambda lab: bool(lab.fits[VARIANT]["recovery"].get("replicates")),
    rank=Rank.SECONDARY,
)
def recovered(recovery: pd.DataFrame, overview: pd.DataFrame) -> Iterator[str]:
    return model_verdict.recovered(recovery, overview)
