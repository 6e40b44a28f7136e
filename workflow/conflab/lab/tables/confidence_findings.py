"""Findings on metacognition, the ROC, difficulty and times, in words."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from conflab.lab.levels import level_texts, ordered
from conflab.lab.tables.descriptives import MEDIANS
from conflab.lab.tables.difficulty import ANY
from conflab.review.numbers import fixed
from conflab.review.sentences import counted, p_is, with_interval
from conflab.stats.evidence import ALPHA, Difference

NAMES = {"d_prime": "d′", "meta_d": "meta-d′", "m_ratio": "M-ratio", "auroc2": "type-2 ROC area"}
TRIALS = {"correct": "confidence in correct choices", "error": "confidence in errors"}
MOST_LEVELS_NAMED = 6


def headline(each: pd.DataFrame, strata: str) -> Iterator[str]:
    """`strata` says what the measures were computed within."""
    whole = each[each["scope"] == "all"]
    if len(medians := whole.filter(NAMES).median().dropna()):
        text = ", ".join(f"{NAMES[name]} {_two(value)}" for name, value in medians.items())
        measured = whole[medians.index].count().min()
        who = f"{measured:,} of " * int(measured < len(whole)) + counted(len(whole), "participant")
        yield f"Medians over {who}: {text}. {strata}"


def comparisons(each: pd.DataFrame, anova: pd.DataFrame) -> Iterator[str]:
    """Whether each factor changed the M-ratio or, where there is none, the type-2 ROC area."""
    measure = "m_ratio" if "m_ratio" in each else "auroc2"
    subject = f"Metacognitive {'efficiency' if measure == 'm_ratio' else 'sensitivity'}"
    for test in anova[anova["measure"] == measure].itertuples():
        factors, differs = test.effect.split(":"), test.p_corrected < ALPHA
        people = f"{test.n:,} of {counted(each['participant'].nunique(), 'participant')}"
        if pd.notna(test.levels_left_out) and test.levels_left_out:
            people += f", without {test.levels_left_out}, where too few had a value"
        if len(factors) > 1:
            if differs:
                yield (
                    f"The effect of {factors[0]} on the {NAMES[measure]} depended on "
                    f"{' and '.join(factors[1:])} ({p_is(test.p_corrected)}, from {people})."
                )
            continue
        if pd.isna(test.p_corrected):
            verdict, evidence = "could not be compared", test.note
        else:
            verdict = "differed" if differs else "did not clearly differ"
            evidence = f"{p_is(test.p_corrected)}, from {people}"
        means = _level_means(each, measure, test.effect)
        yield f"{subject} {verdict} between the levels of {test.effect} ({evidence}).{means}"


def _level_means(each: pd.DataFrame, measure: str, factor: str) -> str:
    rows = each.dropna(subset=[measure, factor])
    rows = rows[rows["scope"] == "all"] if (rows["scope"] == "all").any() else rows
    own = rows.groupby([factor, "participant"])[measure].mean().groupby(factor)
    means, sizes, levels = own.mean(), own.size(), ordered(rows[factor])
    if len(levels) > MOST_LEVELS_NAMED:
        levels = [means.idxmin(), means.idxmax()]
    parts = [
        f"{_two(means.loc[level])} for {text} (n = {sizes.loc[level]:,})"
        for level, text in zip(levels, level_texts(levels), strict=True)
    ]
    if len(levels) < len(means):
        return f" The mean {NAMES[measure]} ranged from {' to '.join(parts)}."
    return f" The mean {NAMES[measure]} was {', '.join(parts)}." if parts else ""


def roc(each: pd.DataFrame, stimuli: list[str]) -> Iterator[str]:
    whole = each[each["scope"] == "all"]
    hits, false_alarms = whole[["hit_rate", "false_alarm_rate"]].mean()
    first, second = stimuli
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
    logs = Difference.from_zero(
        np.log(each.loc[each["scope"] == "all", "zroc_slope"].astype(float))
    )
    return np.exp([logs.estimate, *logs.interval()])


def difficulty(slopes: pd.DataFrame, about: Mapping[str, Any]) -> Iterator[str]:
    subjects, parts = TRIALS | {ANY: "confidence"}, []
    for row in slopes[slopes["outcome"].isin(list(subjects))].dropna(subset="p").itertuples():
        change = "did not clearly change" if row.p >= ALPHA else "rose" if row.t > 0 else "fell"
        slope = with_interval(row.estimate, row.ci_low, row.ci_high)
        parts.append(f"{subjects[row.outcome]} {change} (slope {slope})")
    if parts:
        step = "level" if about["codes"] else "bin"
        text = f"With each harder {step} of {about['name']}, {', and '.join(parts)}."
        yield text + " The levels were put in order by their accuracy." * (not about["stated"])


def times(descriptives: pd.DataFrame) -> Iterator[str]:
    for median, name in zip(MEDIANS.values(), ("decide", "rate"), strict=True):
        cells = descriptives.loc[descriptives["measure"] == median, "mean"]
        if len(cells):
            span = " to ".join(dict.fromkeys(map(_two, (cells.min(), cells.max()))))
            yield (
                f"The median time to {name} was {span} s on average"
                + ", depending on the condition" * (" to " in span)
                + "."
            )


def _two(value: float) -> str:
    return fixed(str(value))
