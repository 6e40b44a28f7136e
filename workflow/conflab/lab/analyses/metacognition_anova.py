"""Whether the measures of metacognition differ between conditions and groups."""

from collections.abc import Iterator
from math import prod
from typing import Any

import pandas as pd

from conflab.lab import needs
from conflab.lab.analysis import Analysis, Lab
from conflab.lab.levels import level_texts, ordered
from conflab.lab.scopes import NAMES, PADDED, Designs, measures_by_scope, repadded
from conflab.review.numbers import ALPHA, fixed
from conflab.review.sentences import counted, p_is
from conflab.stats.anova import repeated_measures_anova
from conflab.stats.cells import complete_grid
from conflab.stats.strata import has_two_answers
from conflab.tables import labelled, stack

REPADDED = "from m_ratio_repadded, which gave the larger p"
MOST_LEVELS_NAMED = 6


def _needs(lab: Lab) -> dict[str, bool]:
    rated = needs.scored_ratings(lab)
    if not (lab.within or lab.between):
        return rated | needs.a_factor(lab)
    compared = bool(lab.between or lab.designs) or not all(rated.values())
    return rated | {"a factor that does not tell the answer": compared}


def _methods(lab: Lab) -> Iterator[str]:
    if lab.designs:
        designs = ", and separately of ".join(" × ".join(by) for by in lab.designs)
        yield (
            f"Measures of metacognition were compared by ANOVA over the levels of {designs}, among "
            "participants with a value in every cell, and with Greenhouse and Geisser's correction."
        )
    if lab.between:
        yield (
            f"Metacognition over all trials was compared by ANOVA between the levels of "
            f"{' and '.join(lab.between)}, without assuming equal variances."
        )
    if has_two_answers(lab.trials):
        yield (
            "Meta-d′ and the M-ratio were tested twice, with even padding and with padding spread "
            "like the ratings, and the larger p is reported."
        )


ANALYSIS = Analysis("ANOVA of metacognition", needs=_needs, methods=_methods)


@ANALYSIS.table(
    "metacognition_anova",
    "ANOVAs of those measures; read the corrected p. A within effect is tested on those who have "
    "a value in every cell, without any level at which most have none. Groups are compared on all "
    "trials. Meta-d′ and the M-ratio are tested with two kinds of padding, and the weaker result "
    "is shown. The key metacognition.by chooses the factors that are crossed.",
    reads={"each": "metacognition"},
    show=True,
)
def anova(each: pd.DataFrame, designs: Designs, between: list[str]) -> pd.DataFrame:
    """Groups are compared on all trials, so that nobody is lost to an empty cell."""
    parts: dict[str, list[pd.DataFrame]] = {}
    for _, by, measure, cells in measures_by_scope(each.dropna(subset=between), designs):
        cells, left_out = _measurable(cells, by)
        tests = repeated_measures_anova(complete_grid(cells, by, between=between))
        if measure in PADDED:
            tests = _weaker(tests, repadded(cells, measure), by, between)
        tests = tests.assign(levels_left_out=" and ".join(left_out))
        own = [not by or bool(set(by) & set(effect.split(":"))) for effect in tests["effect"]]
        parts.setdefault(measure, []).extend([tests[own]] if any(own) else [])
    table = labelled({measure: stack(tests) for measure, tests in parts.items()}, "measure")
    return table.drop(columns=["mauchly_w", "p_mauchly", "ms_error", "dropped"])


def _weaker(
    tests: pd.DataFrame, cells: pd.DataFrame, by: list[str], between: list[str]
) -> pd.DataFrame:
    """For each effect, its row of `tests` or its test on `cells`, whichever has the larger p."""
    others = repeated_measures_anova(complete_grid(cells, by, between=between))
    weaker = others["p_corrected"].fillna(1) > tests["p_corrected"]
    others["note"] = others["note"].where(others["p_corrected"].isna(), REPADDED)
    return pd.concat([tests[~weaker], others[weaker]]).sort_index()


def _measurable(cells: pd.DataFrame, by: list[str]) -> tuple[pd.DataFrame, list[str]]:
    """Drop and name the levels, such as one at ceiling, at which most people have no value.

    The ANOVA uses only people who have every cell, so such a level would cost it most of them.
    """
    left_out, people = [], cells["participant"].nunique()
    while factors := [factor for factor in by if cells[factor].nunique() > 2]:
        values = cells.groupby("participant")["mean"].count()
        if (values == prod(cells[by].nunique())).sum() > people / 2:
            break
        counts = {factor: cells.groupby(factor)["mean"].count() for factor in factors}
        factor = min(factors, key=lambda f: counts[f].min() / max(counts[f].max(), 1))
        if counts[factor].min() == counts[factor].max():
            break
        level = counts[factor].idxmin()
        cells = cells[cells[factor] != level]
        left_out.append(f"{factor} {level_texts([level])[0]}")
    return cells, left_out


@ANALYSIS.finding(reads={"each": "metacognition", "anova": "metacognition_anova"})
def comparisons(each: pd.DataFrame, anova: pd.DataFrame) -> Iterator[str]:
    """Whether each factor changed the M-ratio or, where there is none, the type-2 ROC area."""
    measure = "m_ratio" if "m_ratio" in each else "auroc2"
    subject = f"Metacognitive {'efficiency' if measure == 'm_ratio' else 'sensitivity'}"
    for test in anova[anova["measure"] == measure].itertuples():
        factors, differs = test.effect.split(":"), test.p_corrected < ALPHA
        people = f"{test.n:,} of {counted(each['participant'].nunique(), 'participant')}"
        left_out = test.levels_left_out if pd.notna(test.levels_left_out) else ""
        if left_out:
            people += f", without {left_out}, where too few had a value"
        if len(factors) > 1:
            if differs:
                yield (
                    f"The effect of {factors[0]} on the {NAMES[measure]} depended on "
                    f"{' and '.join(factors[1:])} ({_corrected_p(test)}, from {people})."
                )
            continue
        if pd.isna(test.p_corrected):
            verdict, evidence = "could not be compared", test.note
        else:
            verdict = "differed" if differs else "did not clearly differ"
            evidence = f"{_corrected_p(test)}, from {people}"
        means = _level_means(each, measure, test.effect, left_out)
        yield f"{subject} {verdict} between the levels of {test.effect} ({evidence}).{means}"


def _corrected_p(test: Any) -> str:
    """`p = .031 with the Welch correction`."""
    if pd.isna(test.correction) or not test.correction:
        return p_is(test.p_corrected)
    plural = "s" * (" and " in test.correction)
    return f"{p_is(test.p_corrected)} with the {test.correction} correction{plural}"


def _level_means(each: pd.DataFrame, measure: str, factor: str, left_out: str) -> str:
    """A level that too few people have for the test has too few for a mean worth quoting."""
    rows = each.dropna(subset=[measure, factor])
    named = {level: f" and {factor} {level_texts([level])[0]} and " for level in set(rows[factor])}
    rows = rows.loc[[named[level] not in f" and {left_out} and " for level in rows[factor]]]
    rows = rows[rows["scope"] == "all"] if (rows["scope"] == "all").any() else rows
    own = rows.groupby([factor, "participant"])[measure].mean().groupby(factor)
    means, sizes, levels = own.mean(), own.size(), ordered(rows[factor])
    if len(levels) > MOST_LEVELS_NAMED:
        levels = [means.idxmin(), means.idxmax()]
    parts = [
        f"{fixed(str(means.loc[level]))} for {text} (n = {sizes.loc[level]:,})"
        for level, text in zip(levels, level_texts(levels), strict=True)
    ]
    if len(levels) < len(means):
        return f" The mean {NAMES[measure]} ranged from {' to '.join(parts)}."
    return f" The mean {NAMES[measure]} was {', '.join(parts)}." if parts else ""
