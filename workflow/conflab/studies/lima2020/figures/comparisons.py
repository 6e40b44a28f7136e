"""Model comparison and recovery: figure 4 and its kin."""

import numpy as np
import pandas as pd

from conflab.models.alternatives.ordinal import MODELS
from conflab.plots import fits as panels
from conflab.plots import style
from conflab.plots.grids import text_grid, verdict_colours
from conflab.plots.panel import where
from conflab.plots.recovery import recovery_sheet
from conflab.plots.sheet import Sheet
from conflab.studies.lima2020.tables.comparisons import PAPERS

RECOVERED = {
    "criterion1": "Criterion 1",
    "criterion2": "Criterion 2",
    "criterion3": "Criterion 3",
    "sensory_noise": "Sensory noise σ (px)",
    "precision": "Precision α",
    "lapse": "Lapse rate",
}
VERDICTS = {
    "best": (style.VERDICT_COLOURS["for"], "Best"),
    "tied": (style.VERDICT_COLOURS["tied"], "Tied with the best"),
    "worse": (style.VERDICT_COLOURS["neither"], "Worse"),
    "same model as max": ("white", "The same model as Max"),
}


def differences_by_participant(fits: pd.DataFrame, reference: str) -> Sheet:
    rivals = [model for model in fits["model"].unique() if model != reference]
    experiments = fits.groupby("experiment", sort=False)
    sheet = Sheet((len(experiments), len(rivals)), height=1.9 * len(experiments), sharey="col")
    rows = sheet.rows(len(rivals))
    for row, (experiment, own) in zip(rows, experiments, strict=True):
        aic = own.pivot(index="participant", columns="model", values="aic").loc[
            own["participant"].unique()
        ]
        for panel, rival in zip(row, rivals, strict=True):
            excess, colour = aic[rival] - aic[reference], style.model_colour(rival)
            places, mean, sem = np.arange(len(excess)), excess.mean(), excess.sem()
            panel.record(f"{rival}, experiment {experiment}", x=excess.index.to_numpy(), y=excess)
            panel.axes.bar(places, excess, color=colour)
            panel.means(
                "mean", [len(excess) + 1], [mean], [mean - sem], [mean + sem], color=style.BLACK
            )
            panel.axes.set_xticks([*places[1::2], len(excess) + 1], [*excess.index[1::2], "Mean"])
            panel.guide(y=0)
            label = (
                f"AIC minus that of\n{style.display_name(reference)}" if rival == rivals[0] else ""
            )
            panel.describe(
                "Participant", label, f"{style.display_name(rival)}, experiment {experiment}"
            )
    return sheet


def other_criteria(comparison: pd.DataFrame) -> Sheet:
    views = (
        ("joint", "bic", "Choice and confidence"),
        ("confidence_only", "aic", "Confidence alone"),
        ("choice_only", "aic", "Choices alone"),
    )
    experiments = comparison["experiment"].unique()
    sheet = Sheet((len(views), len(experiments)), height=5.2, sharey="row")
    for (row, column), panel in np.ndenumerate(sheet.rows(len(experiments))):
        variant, criterion, title = views[row]
        own = where(comparison, variant=variant, experiment=experiments[column])
        panels.criterion_differences(panel, own, criterion, model_colour, model_name)
        panel.axes.set_title(f"{title}\nExperiment {experiments[column]}")
    return sheet


def further_models(comparison: pd.DataFrame) -> Sheet:
    experiments = comparison.groupby("experiment", sort=False)
    sheet = Sheet((1, len(experiments)), height=3.6, sharey=True)
    for panel, (experiment, own) in zip(sheet.panels, experiments, strict=True):
        panels.criterion_differences(panel, own, "aic", model_colour, model_name)
        panel.axes.set_title(f"Experiment {experiment}")
    return sheet


def recovery(refits: pd.DataFrame, confusion: pd.DataFrame) -> Sheet:
    return recovery_sheet(refits, confusion, RECOVERED, log_scaled=("precision", "lapse"))


def both_papers(winners: pd.DataFrame) -> Sheet:
    sheet = Sheet("a", height=3.9)
    (panel,) = sheet.panels
    experiments = winners["study"].map(PAPERS) + ", experiment " + winners["experiment"]
    models, gaps, verdicts = (winners[name] for name in ("model", "mean_difference", "verdict"))
    panel.record("mean AIC above the best", x=models, y=experiments, value=gaps, verdict=verdicts)
    columns = [style.display_name(model).replace(" ", "\n") for model in models]
    texts = ["= Max" if np.isnan(gap) else f"{gap:.1f}" for gap in gaps]
    alone = verdicts == "not compared"
    texts = np.where(alone, "alone", texts).tolist()
    meanings = VERDICTS | (
        {"not compared": ("white", "The only rule fitted")} if alone.any() else {}
    )
    text_grid(panel, experiments, columns, texts, verdict_colours(panel, verdicts, meanings))
    panel.describe("Confidence rule", title="AIC above the best rule's, per participant")
    sheet.legend()
    return sheet


def model_name(model: str) -> str:
    return MODELS[model].about.label


def model_colour(model: str) -> str:
    """A rule keeps its colour whichever noises it has. Choices alone show no rule."""
    return style.GREY if model.startswith("any_rule") else style.model_colour(MODELS[model].rule)
