"""Whether the two-choice models' parameters differ between conditions and groups."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import pandas as pd

from conflab.engine.settings import Settings
from conflab.lab.analysis import Analysis, Lab
from conflab.lab.drawing import POINTS
from conflab.lab.levels import MOST_MEANS, level_texts, ordered
from conflab.lab.two_choice import SKEWED, VARIANT
from conflab.review.numbers import fixed
from conflab.review.sentences import counted, p_is
from conflab.review.wording import joined
from conflab.significance import ALPHA
from conflab.stats.intervals import within_means

if TYPE_CHECKING:
    from conflab.plots.sheet import Sheet

# The columns of the table `estimates`, which a factor's name must not take.
TAKEN = ("model", "parameter", "estimate", "tested")
# The findings and the figure are of this many parameters at most.
MOST_PARAMETERS = 4
BEST = {"overview": "model_overview", "anova": "estimates_anova"}


def _needs(lab: Lab) -> dict[str, bool]:
    if VARIANT not in lab.fits:
        return {"a fit of the two-choice models": False}
    compared = bool(lab.between or lab.fits[VARIANT]["options"]["factors"])
    return {"the key 'models.vary', or a factor under 'between'": compared}


def _settings(lab: Lab) -> Settings:
    fit = {key: lab.fits[VARIANT][key] for key in ("models", "options", "coding")}
    columns = fit["options"]["columns"]
    own = [*columns.values(), *lab.between]
    names = {name: f"{name} (factor)" if name in TAKEN else name for name in own}
    return {
        "fit": fit,
        "names": names,
        "varied": [names[name] for name in columns.values()],
        "groups": [names[name] for name in lab.between],
        "paired": [names[name] for name in own if 2 < lab.trials[name].nunique() <= MOST_MEANS],
    }


def _methods(lab: Lab) -> Iterator[str]:
    own = _settings(lab)
    yield (
        "Each model's estimates entered the same kind of ANOVA as the other measures, over "
        f"{joined([*own['varied'], *own['groups']])}. We report those of the model with the lowest "
        "summed AIC among the models that had such a parameter. Noise and accumulation were "
        "tested as ln(1 + x)."
    )


ANALYSIS = Analysis(
    "tests of the two-choice models' parameters",
    needs=_needs,
    settings=_settings,
    methods=_methods,
    listed=False,
    section=f"fit:{VARIANT}",
)


@ANALYSIS.table(
    "estimates",
    "Each participant's estimates of each two-choice model's own parameters, and of any others "
    "under models.vary, in each condition in which they could differ.",
    reads={"fits": f"{VARIANT}/fits"},
)
def estimates(
    trials: pd.DataFrame, fits: pd.DataFrame, fit: Settings, between: list[str], names: Settings
) -> pd.DataFrame:
    from conflab.lab.two_choice import estimate_tables, fit_tables

    options = fit["options"]
    asked = [group for group, factors in options.get("vary", {}).items() if factors]
    columns = {heading: names[name] for heading, name in options["columns"].items()}
    table = estimate_tables.estimates(fits, fit_tables.built(fit), asked, columns)
    groups = trials.groupby("participant")[between].first().rename(columns=names)
    return (
        table.join(groups, on="participant")
        if between and len(table)
        else table.reindex(columns=[*table, *groups])
    )


@ANALYSIS.table(
    "estimates_anova",
    "ANOVAs of those estimates; read the corrected p, which does not allow for the number of "
    "models and parameters. A parameter means little if its model fits poorly.",
    show=True,
)
def anova(estimates: pd.DataFrame, varied: list[str], groups: list[str]) -> pd.DataFrame:
    from conflab.lab.two_choice import estimate_tables

    return estimate_tables.tests(estimates, varied, groups)


@ANALYSIS.table(
    "estimates_tukey",
    "Tukey's tests of those estimates, for each factor with more than two levels.",
    when=lambda lab: bool(_settings(lab)["paired"]),
)
def tukey(
    estimates: pd.DataFrame, varied: list[str], groups: list[str], paired: list[str]
) -> pd.DataFrame:
    from conflab.lab.two_choice import estimate_tables

    return estimate_tables.pairs(estimates, varied, groups, paired)


def _reported(anova: pd.DataFrame, overview: pd.DataFrame, varied: list[str]) -> pd.DataFrame:
    """The tests of the best model that has any. With `varied` factors, they must include those."""
    if varied:
        asked = [bool(set(varied) & set(effect.split(":"))) for effect in anova["effect"]]
        anova = anova[anova["model"].isin(anova.loc[asked, "model"])]
    labels = overview.set_index("model")["label"]
    best = labels[labels.index.isin(anova["model"])].head(1)
    tests = anova[anova["model"].isin(best.index)].assign(label=best.max())
    return tests[tests["parameter"].isin(tests["parameter"].unique()[:MOST_PARAMETERS])]


@ANALYSIS.figure(
    "estimates",
    lambda lab: f"Estimates of the best model whose parameters were compared. {POINTS} {lab.key}",
    reads=BEST,
)
def means(
    estimates: pd.DataFrame,
    anova: pd.DataFrame,
    overview: pd.DataFrame,
    varied: list[str],
    groups: list[str],
    orders: Mapping[str, list[str]],
    stand_ins: Mapping[str, str],
) -> "Sheet":
    from conflab.lab.drawing.labels import Names
    from conflab.lab.drawing.means import means_sheet
    from conflab.plots.sheet import Sheet

    tests = _reported(anova, overview, varied)
    if tests.empty:
        sheet = Sheet("a", 1)
        sheet["a"].note("No fitted model has a parameter to compare")
        return sheet
    each = estimates.merge(tests[["model", "parameter", "label"]].drop_duplicates())
    # Parameters that vary by other factors than the most varied one cannot share its axes.
    used = each[varied].notna()
    by = used.columns[used.loc[used.sum(axis="columns").idxmax()]].tolist() if varied else []
    each = each[(used == used.columns.isin(by)).all(axis="columns")]
    each = each.assign(measure=each["parameter"], mean=each["tested"])
    own = each.groupby("measure", sort=False)
    table = pd.concat(within_means(rows, by, groups).assign(measure=name) for name, rows in own)
    labels = {
        name: f"{label}: {f'ln(1 + {name})' if name in SKEWED else name.replace('_', ' ')}"
        for name, label in own["label"].first().items()
    }
    return means_sheet(table, each, labels, [*by, *groups], orders, Names(stand_ins))


@ANALYSIS.finding(reads=BEST)
def comparisons(
    estimates: pd.DataFrame, anova: pd.DataFrame, overview: pd.DataFrame, varied: list[str]
) -> Iterator[str]:
    tests, sentences = _reported(anova, overview, varied), []
    for test in tests.dropna(subset="p_corrected").itertuples():
        name, (first, *others) = test.parameter.replace("_", " "), test.effect.split(":")
        evidence = f"{p_is(test.p_corrected)}, {counted(test.n, 'participant')}"
        if not others:
            verdict = "differed" if test.p_corrected < ALPHA else "did not clearly differ"
            own = estimates[(estimates["model"] == test.model)]
            medians = _level_medians(own[own["parameter"] == test.parameter], first)
            sentences.append(f"The {name} {verdict} by {first} ({medians}; {evidence}).")
        elif test.p_corrected < ALPHA:
            on = joined(others)
            sentences.append(f"The effect of {first} on the {name} depended on {on} ({evidence}).")
    if sentences:
        label = tests["label"].iloc[0]
        rank = ", the best model that has any to compare" * (label != overview["label"].iloc[0])
        yield " ".join([f"Parameters of {label}{rank}, each tested by itself:", *sentences])


def _level_medians(rows: pd.DataFrame, factor: str) -> str:
    medians = rows.groupby([factor, "participant"])["estimate"].mean().groupby(factor).median()
    levels = ordered(rows[factor])
    levels = levels if len(levels) <= 4 else [medians.idxmin(), medians.idxmax()]
    parts = (
        f"{fixed(str(medians.loc[level]))} for {text}"
        for level, text in zip(levels, level_texts(levels), strict=True)
    )
    return (
        f"medians {joined(parts)}"
        if len(levels) == len(medians)
        else f"medians from {' to '.join(parts)}"
    )
