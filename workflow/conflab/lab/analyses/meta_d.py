"""Signal detection between two stimuli: d′, meta-d′, and the ROC and zROC of the ratings.

Each participant's measures are columns of the table `metacognition`.
"""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from conflab.engine.settings import Settings
from conflab.lab import needs
from conflab.lab.analysis import Analysis, Lab, Rank
from conflab.lab.levels import level_texts, ordered
from conflab.lab.scopes import factors_in
from conflab.stats.evidence import Difference
from conflab.stats.metacognition import (
    BINS,
    CUT_RATING,
    MOST_RATINGS,
    SMALLEST_D_PRIME,
    bipolar_counts,
    rating_counts,
    rating_levels,
)
from conflab.tables import labelled

if TYPE_CHECKING:
    from conflab.plots.sheet import Sheet

# The ROC has a curve for each level of a factor, up to the number of colours.
MOST_CURVES = 7
WIDTH = 5.8
AXES = {"a": ("false_alarm_rate", "hit_rate"), "b": ("z_false_alarm", "z_hit")}


def _settings(lab: Lab) -> Settings:
    factors = [*factors_in(lab.designs), *lab.between]
    return {
        "factor": next((f for f in factors if lab.trials[f].nunique() <= MOST_CURVES), None),
        "bins": lab.study.get("metacognition", {}).get("bins", BINS),
    }


def _methods(lab: Lab) -> Iterator[str]:
    if CUT_RATING in lab.trials:
        yield f"Confidence was cut at fixed points into {lab.trials[CUT_RATING].nunique()} ratings."
    elif lab.trials["confidence"].nunique() > MOST_RATINGS:
        bins = _settings(lab)["bins"]
        yield f"Confidence was cut at each participant's quantiles into {bins} ratings."
    padding = lab.study.get("metacognition", {}).get("padding", "1 / (2 × the number of ratings)")
    yield (
        "Meta-d′ was fitted by maximum likelihood under equal variances (Maniscalco & Lau, 2012), "
        f"after {padding} was added to every count. The M-ratio is meta-d′ / d′, and was not "
        f"computed where d′ was below {SMALLEST_D_PRIME}. The zROC's slope was fitted to each "
        "participant's unpadded counts by maximum likelihood, and averaged geometrically."
    )


ANALYSIS = Analysis(
    "d′, meta-d′, M-ratio and the ROC",
    needs=needs.two_stimuli,
    settings=_settings,
    methods=_methods,
    references={
        "Maniscalco & Lau, 2012": "Maniscalco, B., & Lau, H. (2012). A signal detection theoretic "
        "approach for estimating metacognitive sensitivity from confidence ratings. Consciousness "
        "and Cognition, 21(1), 422–430."
    },
)


@ANALYSIS.table(
    "roc",
    "Hit and false-alarm rates at each criterion of confidence, averaged over participants, and "
    "their z scores. The signal is the second stimulus in sorted order.",
)
def roc(
    trials: pd.DataFrame,
    scale: list[float],
    bins: int,
    factor: str | None,
    orders: Mapping[str, list[str]],
) -> pd.DataFrame:
    """Curve 0 is over all trials, and the others are the levels of `factor`, in order."""
    ratings = rating_levels(trials, scale, bins)
    curves: dict[tuple[int, Any], np.ndarray] = {(0, None): np.ones(len(trials), bool)}
    levels = ordered(trials[factor], orders.get(factor, [])) if factor else []
    curves |= {(n, v): (trials[factor] == v).to_numpy() for n, v in enumerate(levels, 1)}
    person, parts = pd.factorize(trials["participant"])[0], {}
    for (number, level), chosen in curves.items():
        curve = _curve(bipolar_counts(rating_counts(trials, ratings.where(chosen), person)))
        curve.insert(0, "level", pd.Series([level] * len(curve), dtype=object))
        parts[number] = curve
    return labelled(parts, "curve")


def _curve(counts: np.ndarray) -> pd.DataFrame:
    """Mean rates over the participants who saw both stimuli, from the strictest criterion on."""
    above = counts[counts.any(axis=-1).all(axis=-1), :, ::-1].cumsum(axis=-1)
    false_alarms, hits = (pd.DataFrame(own[:, :-1] / own[:, -1:]) for own in above.swapaxes(0, 1))
    points = np.arange(1, counts.shape[-1])
    choice = 2 * points == counts.shape[-1]  # The middle criterion is that of the choice itself.
    table = pd.DataFrame({"point": points, "choice": choice, "n": len(hits)})
    for name, rates in (("false_alarm", false_alarms), ("hit", hits)):
        mean = rates.mean()
        table[f"{name}_rate"], table[f"{name}_sem"] = mean, rates.sem()
        table[f"z_{name}"] = ndtri(mean.where((mean > 0) & (mean < 1)))
    return table


@ANALYSIS.figure(
    "meta_d",
    lambda lab: (
        "Each participant's meta-d′ against d′ (a) and type-2 ROC area against accuracy (b), "
        f"over all their trials. {lab.strata} On the grey line, ratings carry all the "
        "information of choices."
    ),
    reads={"each": "metacognition"},
)
def meta_d(each: pd.DataFrame) -> "Sheet":
    from conflab.plots import style
    from conflab.plots.panel import where
    from conflab.plots.sheet import Sheet

    sheet, pooled = Sheet("ab", 2.6, 5.6), where(each, scope="all")
    pairs = {
        "a": ("d_prime", "meta_d", "Sensitivity d′", "Meta-d′"),
        "b": ("accuracy", "auroc2", style.MEASURE_LABELS["accuracy"], "Type-2 ROC area"),
    }
    for name, (x, y, x_label, y_label) in pairs.items():
        rows = pooled.reindex(columns=[x, y]).dropna()
        if rows.empty:
            sheet[name].note(f"{y_label}:\nevery participant is flagged")
        else:
            sheet[name].points(y, rows[x], rows[y], color=style.DARK_GREY, alpha=0.7)
            sheet[name].describe(x_label, y_label, f"n = {len(rows)}")
            sheet[name].axes.locator_params(nbins=5)
    if sheet["a"].records:
        sheet["a"].identity_line()
    return sheet


@ANALYSIS.figure(
    "roc",
    lambda lab: (
        "The ROC (a) and zROC (b) of the participants' mean rates, with the second stimulus in "
        "sorted order as the signal. Open markers are the hit and false-alarm rates of the "
        "choice itself, and the grey line is chance. The slope is the geometric mean of the "
        f"participants' own, each fitted to all their trials by maximum likelihood. {lab.key}"
    ),
    reads={"table": "roc", "each": "metacognition"},
)
def roc_figure(
    table: pd.DataFrame, each: pd.DataFrame, factor: str | None, stand_ins: Mapping[str, str]
) -> "Sheet":
    from conflab.lab.drawing.labels import Names, legend_shape
    from conflab.plots import style
    from conflab.plots.lettering import wrapped
    from conflab.plots.sheet import Sheet

    names, curves = Names(stand_ins), [rows for _, rows in table.groupby("curve")]
    texts = level_texts([rows["level"].iloc[0] for rows in curves[1:]])
    labels = ["All trials", *(wrapped(names(text), 70) for text in texts)]
    columns, legend_height = legend_shape(labels, WIDTH) if factor else (1, 0)
    sheet = Sheet("ab", 2.95 + legend_height, WIDTH)
    for index, (label, rows) in enumerate(zip(labels, curves, strict=True)):
        look: dict[str, Any] = {"color": style.BLACK, "marker": "o", "ls": "--" if factor else "-"}
        look = style.series_look(index - 1, label) if index else look | {"label": label}
        for name, (x, y) in AXES.items():
            sheet[name].line(label, rows[x], rows[y], markersize=2.5, linewidth=0.9, **look)
            sheet[name].records[-1]["n"] = rows["n"].to_numpy()
            choice = rows[rows["choice"]]
            ring: dict[str, Any] = look | {"label": None, "mfc": "white", "ms": 5}
            sheet[name].axes.plot(choice[x], choice[y], zorder=3, **ring)
    sizes = sorted(set(table["n"]))
    n = f"n = {sizes[0]}" + f" to {sizes[-1]}" * (len(sizes) > 1)
    sheet["a"].describe("False-alarm rate", "Hit rate", n)
    sheet["a"].axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    slope = mean_zroc_slope(each)
    title = "Slope {:.2f}, 95% CI [{:.2f}, {:.2f}]" if np.isfinite(slope[1]) else "Slope {:.2f}"
    title = title.format(*slope) if np.isfinite(slope[0]) else "Too few points for a slope"
    sheet["b"].describe("z(false-alarm rate)", "z(hit rate)", title)
    sheet["b"].record("slope", y=slope[0], low=slope[1], high=slope[2])
    for panel in sheet.panels:
        panel.identity_line()
        panel.axes.locator_params(nbins=6)
    if factor:
        sheet.legend(sheet["a"], title=wrapped(names(factor), 70), columns=columns)
    names.record(sheet)
    return sheet


@ANALYSIS.finding(reads={"each": "metacognition"}, rank=Rank.SECONDARY)
def rates_and_slope(each: pd.DataFrame, trials: pd.DataFrame) -> Iterator[str]:
    whole = each[each["scope"] == "all"]
    hits, false_alarms = whole[["hit_rate", "false_alarm_rate"]].mean()
    first, second = level_texts(sorted(trials["stimulus"].dropna().unique()))
    text = (
        f"With “{second}” as the signal, the mean hit rate was {hits:.2f} and the false-alarm rate "
        f"{false_alarms:.2f}."
    )
    slope, low, high = mean_zroc_slope(each)
    if np.isfinite(low):
        wider, narrower = (second, first) if slope < 1 else (first, second)
        meaning = (
            "which is compatible with equal variances"
            if low <= 1 <= high
            else f"as if evidence varied more for “{wider}” than for “{narrower}”; d′ and meta-d′ "
            "assume that it does not"
        )
        text += f" The zROC's slope was {slope:.2f}, 95% CI [{low:.2f}, {high:.2f}], {meaning}."
    yield text


def mean_zroc_slope(each: pd.DataFrame) -> np.ndarray:
    """The geometric mean over all participants, and the ends of its 95% interval."""
    slopes = each.loc[each["scope"] == "all", "zroc_slope"].astype(float)
    logs = Difference.from_zero(np.log(slopes))
    return np.exp([logs.estimate, *logs.interval()])
