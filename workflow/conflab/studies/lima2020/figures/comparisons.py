"""Model comparison and recovery: figure 4 and its kin."""

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgb

from conflab.plots import fits as panels
from conflab.plots import style
from conflab.plots.sheet import Sheet
from conflab.studies.lima2020.figures.parts import model_colour, model_name

RECOVERED = {
    "criterion1": "Criterion 1",
    "criterion2": "Criterion 2",
    "criterion3": "Criterion 3",
    "sensory_noise": "Sensory noise σ (px)",
    "precision": "Precision α",
    "lapse": "Lapse rate",
}
PAPERS = {"comay2023": "Comay et al.", "lima2020": "Li & Ma"}
VERDICTS = {
    "best": (style.SKY, "Best"),
    "tied": (style.YELLOW, "Tied with the best"),
    "worse": (style.LIGHT_GREY, "Worse"),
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
            excess, colour = aic[rival] - aic[reference], style.rule_colour(rival)
            places, mean, sem = np.arange(len(excess)), excess.mean(), excess.sem()
            panel.record(f"{rival}, experiment {experiment}", x=excess.index.to_numpy(), y=excess)
            panel.axes.bar(places, excess, color=colour)
            panel.means(
                "mean", [len(excess) + 1], [mean], [mean - sem], [mean + sem], color=style.BLACK
            )
            panel.axes.set_xticks([*places, len(excess) + 1], [*excess.index, "Mean"], size=6)
            panel.zero_line()
            label = (
                f"AIC minus that of {style.display_name(reference)}" if rival == rivals[0] else ""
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
        own = comparison[
            (comparison["variant"] == variant) & (comparison["experiment"] == experiments[column])
        ]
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
    sheet = Sheet((3, 3), height=6.6)
    for panel, (experiment, own) in zip(
        sheet.panels, confusion.groupby("experiment"), strict=False
    ):
        panels.confusion_matrix(panel, own)
        panel.axes.set_title(f"Experiment {experiment}, {own['n'].min()} sets a row")
        panel.axes.set_xlabel("Best by AIC (% of sets)")
    for panel, (name, title) in zip(sheet.panels[3:], RECOVERED.items(), strict=True):
        panels.recovered_parameter(
            panel, refits, name, title, log_scale=name in ("precision", "lapse")
        )
    sheet.legend(sheet.panels[3])
    return sheet


def both_papers(winners: pd.DataFrame) -> Sheet:
    sheet = Sheet("a", height=3.9)
    (panel,) = sheet.panels
    rows, experiments = pd.factorize(
        winners["study"].map(PAPERS) + ", experiment " + winners["experiment"]
    )
    columns, models = pd.factorize(winners["model"])
    colours = np.ones((len(experiments), len(models), 3))
    for row, column, cell in zip(rows, columns, winners.itertuples(), strict=True):
        colours[row, column] = to_rgb(VERDICTS[cell.verdict][0])
        text = "= Max" if np.isnan(cell.mean_difference) else f"{cell.mean_difference:.1f}"
        panel.axes.text(column, row, text, ha="center", va="center")
    numbers = {"x": models[columns], "y": experiments[rows], "value": winners["mean_difference"]}
    panel.record("mean AIC above the best", **numbers, verdict=winners["verdict"].to_numpy())
    edges = [np.arange(len(labels) + 1) - 0.5 for labels in (models, experiments)]
    panel.axes.pcolormesh(*edges, colours, edgecolors="white", linewidth=1)
    for colour, label in VERDICTS.values():
        panel.axes.fill([], [], facecolor=colour, edgecolor=style.GREY, linewidth=0.4, label=label)
    panel.axes.set_xticks(range(len(models)), [model_name(m).replace(" ", "\n") for m in models])
    panel.axes.set_yticks(range(len(experiments)), list(experiments))
    panel.axes.invert_yaxis()
    panel.axes.tick_params(length=0)
    panel.axes.spines[:].set_visible(False)
    panel.describe("Confidence rule", title="AIC above the best rule's, per participant")
    sheet.legend()
    return sheet
