"""Confidence against difficulty, for correct trials and errors."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from conflab.lab import needs
from conflab.lab.analysis import Analysis, Lab, Rank
from conflab.lab.drawing import POINTS
from conflab.lab.levels import level_code
from conflab.review.numbers import ALPHA
from conflab.review.sentences import with_interval
from conflab.stats.evidence import Difference
from conflab.stats.intervals import within_means
from conflab.tables import quantile_bins

if TYPE_CHECKING:
    from conflab.plots.sheet import Sheet

OUTCOMES = {1: "correct", 0: "error"}
# A task with no right answer has this one outcome.
ANY = "all"
CONTRAST = "correct minus error"
TRIALS = {"correct": "confidence in correct choices", "error": "confidence in errors"}
AXIS_INCHES = 3.3


def _needs(lab: Lab) -> dict[str, bool]:
    graded = len((lab.difficulty or {}).get("texts", [])) > 1
    need = "the key 'difficulty', with a column that varies"
    return needs.columns(lab, "confidence") | {need: graded}


def _methods(lab: Lab) -> Iterator[str]:
    about = lab.difficulty or {}
    steps = f"{len(about['texts'])} {'levels' if about['codes'] else 'quantile bins'}"
    order = "easy to hard" if about["stated"] else "most to least accurate"
    apart = ", for correct trials and errors separately" * ("correct" in lab.trials)
    yield (
        f"Each participant's confidence was regressed on the {steps} of {about['name']}, numbered "
        f"from {order}{apart}. The slopes were compared with zero by two-sided t tests."
    )


ANALYSIS = Analysis("confidence against difficulty", needs=_needs, methods=_methods)


@ANALYSIS.table(
    "confidence_by_difficulty",
    "Each participant's mean confidence for each outcome and step of difficulty.",
)
def by_participant(trials: pd.DataFrame, difficulty: Mapping[str, Any]) -> pd.DataFrame:
    """Mean confidence for each outcome and `step` of difficulty, of which 1 is the easiest."""
    values, codes, texts = trials[difficulty["column"]], difficulty["codes"], difficulty["texts"]
    if codes:
        places = {code: place for place, code in enumerate(codes)}
        step = values.map({v: places.get(level_code(v)) for v in values.dropna().unique()})
    else:
        step = quantile_bins(values, trials["participant"], len(texts))
    rows = trials[["participant", "confidence"]].assign(
        outcome=trials["correct"].map(OUTCOMES) if "correct" in trials else ANY, step=step + 1
    )
    cells = rows.dropna().astype({"step": int}).groupby(["participant", "outcome", "step"])
    table = cells["confidence"].agg(mean="mean", trials="size").reset_index()
    table.insert(3, "level", table["step"].map(dict(enumerate(texts, 1))))
    return table


@ANALYSIS.table(
    "difficulty_slopes",
    "The change in confidence with each harder step of difficulty: the mean of the participants' "
    "own slopes, with its 95% interval and t test.",
    reads={"each": "confidence_by_difficulty"},
    show=True,
)
def slopes(each: pd.DataFrame) -> pd.DataFrame:
    """Each participant's least-squares slope over their trials, tested across participants."""
    keys, weight = [each["participant"], each["outcome"]], each["trials"]
    total, moment = (x.groupby(keys).transform("sum") for x in (weight, weight * each["step"]))
    distance = each["step"] - moment / total
    rise, run = ((weight * distance * x).groupby(keys).sum() for x in (each["mean"], distance))
    own = (rise / run.where(run > 0)).unstack()
    if set(OUTCOMES.values()) <= set(own):
        own[CONTRAST] = own["correct"] - own["error"]
    tests = {outcome: Difference.from_zero(values) for outcome, values in own.items()}
    rows = [{"outcome": name} | test.described() | test.t_test() for name, test in tests.items()]
    columns = ["outcome", "n", "estimate", "ci_low", "ci_high", "t", "df", "p"]
    return pd.DataFrame(rows, columns=columns)


@ANALYSIS.figure(
    "confidence_by_difficulty",
    lambda lab: (
        "Confidence against difficulty. A slope is the change with each harder step, averaged "
        f"over participants. {POINTS} {lab.key}"
    ),
    reads={"each": "confidence_by_difficulty", "slopes": "difficulty_slopes"},
)
def confidence_by_difficulty(
    each: pd.DataFrame,
    slopes: pd.DataFrame,
    difficulty: Mapping[str, Any],
    scale: list[float],
    stand_ins: Mapping[str, str],
) -> "Sheet":
    from conflab.lab.drawing.cells import CellPanel, Series, draw_cells
    from conflab.lab.drawing.labels import LINE_INCHES, Names, Ticks, confidence_label, lines_in
    from conflab.plots import style
    from conflab.plots.lettering import wrapped
    from conflab.plots.panel import where
    from conflab.plots.sheet import Sheet

    looks: dict[str, tuple[str, dict[str, Any]]] = {
        "correct": ("Correct", {"color": style.BLACK}),
        "error": ("Errors", {"color": style.VERMILION, "ls": "--", "marker": "s", "mfc": "white"}),
        ANY: ("All trials", {"color": style.BLACK}),
    }
    names = Names(stand_ins)
    levels = list(map(names, difficulty["texts"]))
    ticks = Ticks.fitted(levels, AXIS_INCHES)
    order = "easy to hard" if difficulty["stated"] else "most to least accurate"
    order = order if difficulty["codes"] else f"each participant's bins, {order}"
    label = wrapped(f"{names(difficulty['name'])} ({order})", 55)
    sheet = Sheet("a", 2.8 + ticks.height + LINE_INCHES * lines_in(label), AXIS_INCHES + 0.7)
    cells = CellPanel(sheet["a"], levels, AXIS_INCHES)
    for outcome, rows in each.groupby("outcome"):
        name, look = looks[outcome]
        for slope in where(slopes, outcome=outcome).dropna(subset="ci_low").itertuples():
            name += f": slope {with_interval(slope.estimate, slope.ci_low, slope.ci_high)}"
        means = within_means(rows, ["step"]).set_index("step").reindex(range(1, len(levels) + 1))
        values = rows["mean"].set_axis(rows["step"] - 1)
        cells.series.append(Series(outcome, means, values, look | {"label": name}))
    draw_cells([cells])
    ticks.draw(sheet["a"])
    sheet["a"].describe(label, confidence_label(scale), cells.n)
    sheet.legend(columns=1)
    names.record(sheet)
    return sheet


@ANALYSIS.finding(reads={"slopes": "difficulty_slopes"}, rank=Rank.SECONDARY)
def changes(slopes: pd.DataFrame, difficulty: Mapping[str, Any]) -> Iterator[str]:
    subjects, parts = TRIALS | {ANY: "confidence"}, []
    for row in slopes[slopes["outcome"].isin(list(subjects))].dropna(subset="p").itertuples():
        change = "did not clearly change" if row.p >= ALPHA else "rose" if row.t > 0 else "fell"
        slope = with_interval(row.estimate, row.ci_low, row.ci_high)
        parts.append(f"{subjects[row.outcome]} {change} (slope {slope})")
    if parts:
        step = "level" if difficulty["codes"] else "bin"
        text = f"With each harder {step} of {difficulty['name']}, {', and '.join(parts)}."
        yield text + " The levels were put in order by their accuracy." * (not difficulty["stated"])
