"""What became of every row, and the mean of each measure in each cell."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from conflab.lab.analysis import Analysis, Lab, Rank
from conflab.lab.drawing import POINTS
from conflab.review.numbers import fixed
from conflab.review.sentences import counted
from conflab.stats.cells import cell_means_by_measure, column_of
from conflab.stats.intervals import as_proportions, within_means
from conflab.tables import labelled
from conflab.trials.exclusions import clean

if TYPE_CHECKING:
    from conflab.plots.sheet import Sheet

# Times are skewed, so their medians are given too.
MEDIANS = {"decision_rt": "median_decision_rt", "confidence_rt": "median_confidence_rt"}
# `missing` skips these columns, and most of the options', where empty means "not shown".
NOT_COUNTED = ("experiment", "participant", "simulated", "confidence:rating")
COUNTED_OPTIONS = ("options:alternatives", "options:choice")
# The rules under `exclude`, in the order in which they are applied.
EXCLUDED = {
    "min_rt": "trials with a decision time below {:g} s",
    "max_rt": "trials with a decision time above {:g} s",
    "min_confidence_rt": "trials with a confidence time below {:g} s",
    "max_confidence_rt": "trials with a confidence time above {:g} s",
    "rt_sd": "trials with a decision time over {:g} SD from the participant's mean",
    "confidence_rt_sd": "trials with a confidence time over {:g} SD from the participant's mean",
    "min_accuracy": "participants with an accuracy below {:g}",
    "above_chance": "participants who were not above chance at p < {:g} (one-sided binomial test)",
    "max_ceiling_share": "participants with a share of over {:g} of their ratings at the top",
    "max_rating_share": "participants with a share of over {:g} of their ratings on one value",
}


def _methods(lab: Lab) -> Iterator[str]:
    named = lab.exclude.get("participants")
    excluded = [f"{counted(len(named), 'participant')} for stated reasons"] if named else []
    limits = {rule: lab.exclude.get(rule) for rule in EXCLUDED}
    excluded += [EXCLUDED[rule].format(at) for rule, at in limits.items() if at is not None]
    if excluded:
        yield f"We excluded {'; then '.join(excluded)}."
    yield (
        "Each measure was averaged within each participant and condition, over the trials that "
        "had it, and then over participants."
    )
    if lab.within:
        yield "The means' 95% intervals are within participants (Cousineau, 2005; Morey, 2008)."


ANALYSIS = Analysis(
    "exclusions and descriptives",
    methods=_methods,
    references={
        "Cousineau, 2005": "Cousineau, D. (2005). Confidence intervals in within-subject designs: "
        "A simpler solution to Loftus and Masson's method. Tutorials in Quantitative Methods for "
        "Psychology, 1(1), 42–45.",
        "Morey, 2008": "Morey, R. D. (2008). Confidence intervals from normalized data: A "
        "correction to Cousineau (2005). Tutorials in Quantitative Methods for Psychology, 4(2), "
        "61–64.",
    },
)


@ANALYSIS.table(
    "accounting",
    "What became of every row that was read, by participant and condition. The rows read are "
    "those analysed plus those under each reason. The last columns count analysed trials that "
    "lack one measure.",
    show=True,
)
def accounting(
    all_trials: pd.DataFrame,
    left_out: pd.DataFrame,
    within: list[str],
    between: list[str],
    measures: list[str],
    exclude: dict[str, Any],
    scale: list[float] | None,
) -> pd.DataFrame:
    """`left_out` counts the rows that reading dropped. Exclusion rules removed the others."""
    keys = ["participant", *between, *within]
    fate = clean(all_trials, exclude, scale or None).removed_by
    counts = {rule: fate == rule for rule in fate.categories} | {"analysed": fate.isna()}
    gaps = {f"lacking_{m}": fate.isna() & all_trials[column_of(m)].isna() for m in measures}
    kept = pd.DataFrame(counts | gaps).groupby([all_trials[k] for k in keys], dropna=False).sum()
    reasons = {
        rule: left_out["rows"] * (left_out["rule"] == rule) for rule in left_out["rule"].unique()
    }
    parts = [kept.reset_index(), left_out[keys].assign(**reasons)][: 1 + len(reasons)]
    table = pd.concat(parts).astype(dict.fromkeys(keys, object))
    cells = table.groupby(keys, dropna=False, sort=False)
    table = cells[[*reasons, *counts, *gaps]].sum().astype(int)
    table.insert(0, "rows_read", table[[*reasons, *counts]].sum(axis="columns"))
    return table.reset_index().infer_objects().sort_values(keys, ignore_index=True)


@ANALYSIS.table(
    "missing",
    "Trials that lack a value, after exclusions. They are left out of the analyses that need that "
    "column, and of no others.",
    show=True,
)
def missing(trials: pd.DataFrame) -> pd.DataFrame:
    rows = [
        (name, len(column), absent.sum(), trials.loc[absent, "participant"].nunique())
        for name, column in trials.items()
        if name not in NOT_COUNTED and (name in COUNTED_OPTIONS or not name.startswith("options:"))
        for absent in [column.isna()]
    ]
    return pd.DataFrame(rows, columns=["column", "trials", "missing", "participants_affected"])


@ANALYSIS.table(
    "participant_means",
    "Each participant's mean of each measure in each cell, and their median times.",
)
def participant_means(
    trials: pd.DataFrame, within: list[str], between: list[str], measures: list[str]
) -> pd.DataFrame:
    factors = [*between, *within]
    parts = cell_means_by_measure(trials, measures, factors)
    cells = trials.groupby(["participant", *factors], observed=True)
    for time in (measure for measure in measures if measure in MEDIANS):
        parts[MEDIANS[time]] = parts[time].assign(mean=cells[time].median().dropna().to_numpy())
    return labelled(parts, "measure")


@ANALYSIS.table(
    "descriptives",
    "The mean and SD of the participants' means, and of their median times, over everyone who has "
    "the cell. A standard error and 95% interval that are within participants (Cousineau-Morey) "
    "compare the cells of one group.",
    reads={"each": "participant_means"},
    show=True,
)
def descriptives(each: pd.DataFrame, within: list[str], between: list[str]) -> pd.DataFrame:
    """Intervals allow for skew, which times and accuracies often have, except for confidence."""
    parts = {
        name: within_means(own, within, between, skewed=name != "confidence")
        for name, own in each.groupby("measure", sort=False)
    }
    if "accuracy" in parts:
        parts["accuracy"] = as_proportions(parts["accuracy"])
    return labelled(parts, "measure")


@ANALYSIS.figure(
    "means",
    lambda lab: f"The mean of each measure in each cell. {POINTS} {lab.key}",
    reads={"table": "descriptives", "each": "participant_means"},
)
def means(
    table: pd.DataFrame,
    each: pd.DataFrame,
    within: list[str],
    between: list[str],
    scale: Any,
    orders: Mapping[str, list[str]],
    stand_ins: Mapping[str, str] | None = None,
) -> "Sheet":
    from conflab.lab.drawing.labels import Names, confidence_label
    from conflab.lab.drawing.means import means_sheet
    from conflab.plots import style

    names, (table, each) = Names(stand_ins), (t.astype({"measure": str}) for t in (table, each))
    labels = style.MEASURE_LABELS | ({"confidence": confidence_label(scale)} if scale else {})
    measures = [measure for measure in table["measure"].unique() if measure not in MEDIANS.values()]
    shown = {measure: labels.get(measure) or names(measure) for measure in measures}
    return means_sheet(table, each, shown, [*within, *between], orders, names)


@ANALYSIS.finding(rank=Rank.OPENING)
def sample(trials: pd.DataFrame) -> Iterator[str]:
    people = trials["participant"].nunique()
    text = f"{len(trials):,} trials of {counted(people, 'participant')} were analysed."
    if "correct" in trials:
        text += f" Mean accuracy was {trials.groupby('participant')['correct'].mean().mean():.1%}."
    yield text


@ANALYSIS.finding(rank=Rank.ADVICE)
def removed(accounting: pd.DataFrame) -> Iterator[str]:
    read, analysed = accounting[["rows_read", "analysed"]].sum()
    if read > analysed:
        yield (
            f"Of {read:,} rows that were read, {read - analysed:,} were left out or excluded; the "
            "table Accounting gives the reasons."
        )


@ANALYSIS.finding(rank=Rank.DETAIL)
def times(descriptives: pd.DataFrame) -> Iterator[str]:
    for median, name in zip(MEDIANS.values(), ("decide", "rate"), strict=True):
        cells = descriptives.loc[descriptives["measure"] == median, "mean"]
        if len(cells):
            span = " to ".join(dict.fromkeys(fixed(str(x)) for x in (cells.min(), cells.max())))
            yield (
                f"The median time to {name} was {span} s on average"
                + ", depending on the condition" * (" to " in span)
                + "."
            )
