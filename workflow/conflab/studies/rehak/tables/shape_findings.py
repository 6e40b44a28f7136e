"""The findings on the shape of people's confidence boundaries, in sentences."""

from collections.abc import Iterator

import pandas as pd

from conflab.fitting.comparison import compare_models
from conflab.review.sentences import Passage, share_with_limits, with_limits
from conflab.review.winners import Ranking, people, ranking
from conflab.review.wording import joined
from conflab.studies.rehak.tables.shape import FREE, OPTIMAL, PEOPLE, STAND_INS
from conflab.tables import matching

HEADING = "Do people's confidence boundaries have the optimal shape?"
# Each measure of the free boundaries: its name, and the words for more and for less of it.
MEASURES = {
    "upper_distance": ("the upper boundary", "is further from the decision", "is nearer to it"),
    "lower_distance": ("the lower boundary", "is further from the decision", "is nearer to it"),
    "collapse_rate": ("the collapse", "is faster", "is slower"),
}
# With only 20 simulated observers, which boundary seems to differ changes with the seed.
FEWEST_STAND_INS = 80


def optimal_against_free(fits: pd.DataFrame, criterion: str = "aic") -> Ranking | None:
    """None unless both were fitted."""
    both = fits[fits["model"].isin([OPTIMAL, FREE])]
    return (
        ranking(compare_models(both, OPTIMAL), criterion) if both["model"].nunique() == 2 else None
    )


def answer(fits: pd.DataFrame, recovery: pd.DataFrame) -> str:
    found = optimal_against_free(fits)
    if found is None:
        return "The optimal boundaries were not compared with freely fitted ones."
    best, other = found.places
    if other.tied:
        verdict = "cannot be told from the optimal shape"
    else:
        verdict = (
            "do not have the optimal shape" if best.model == FREE else "suit the optimal shape"
        )
    whose = "In another group's data, people's"
    whose = "Simulated participants'" if fits["simulated"].any() else whose
    wins = best.wins if best.model == FREE else other.wins
    text = (
        f"{whose} confidence boundaries {verdict}: freely fitted straight boundaries give a summed "
        f"AIC that is {'lower' if best.model == FREE else 'higher'} by {other.gap}, and fit "
        f"{wins:.0f} of {people(found.people)} better."
    )
    for row in matching(recovery, generating_model=OPTIMAL, model=FREE).itertuples():
        count = float(row.share) * int(row.n)
        text += f" They are the best model for {count:.0f} of {row.n} simulated optimal observers."
    return text


def passages(
    fits: pd.DataFrame, recovery: pd.DataFrame, measures: pd.DataFrame, tests: pd.DataFrame
) -> Iterator[Passage]:
    simulated, by_bic = fits["simulated"].any(), optimal_against_free(fits, "bic")
    if by_bic is None:
        return
    best, other = by_bic.places
    text = (
        f"{answer(fits, recovery)} By BIC, which charges more for their further parameters, their "
        f"sum is {'lower' if best.model == FREE else 'higher'} by {other.gap}."
    )
    yield Passage(text, simulated, heading=HEADING, figure="boundary_shape")
    share = matching(measures, source=PEOPLE)["two_stage"].median()
    text = (
        f"As fitted to the median person, the optimal observer samples on after {share:.0%} of "
        "decisions; free boundaries always do."
    )
    yield Passage(text, simulated, heading=HEADING, figure="boundary_shape")
    text = differences(tests, len(matching(measures, source=STAND_INS)))
    yield Passage(text, simulated, heading=HEADING, figure="boundary_shape")
    own = recovery[recovery["model"] == recovery["generating_model"]].set_index("model")
    shares = joined(
        f"{share_with_limits(*own.loc[model, ['share', 'ci_low', 'ci_high']])} of "
        f"{own.at[model, 'n']} data sets from {name}"
        for model, name in ((OPTIMAL, "the optimal observer"), (FREE, "free boundaries"))
        if model in own.index
    )
    text = shares and f"Of all the observers, AIC picks the right one for {shares}."
    yield Passage(text, True, heading=HEADING, figure="recovery")


def differences(tests: pd.DataFrame, stand_ins: int) -> str:
    if 0 < stand_ins < FEWEST_STAND_INS:
        return (
            "Which boundary differs, and how, is left open. That takes free boundaries fitted to "
            f"{FEWEST_STAND_INS} or more simulated optimal observers, and this run has {stand_ins}."
        )
    parts = []
    for row in tests[tests["measure"].isin(MEASURES)].dropna(subset="ci_low").to_dict("records"):
        name, more, less = MEASURES[row["measure"]]
        result = (
            more if row["ci_low"] > 0 else less if row["ci_high"] < 0 else "does not clearly differ"
        )
        size = with_limits(row["estimate"], row["ci_low"], row["ci_high"])
        parts.append(f"{name} {result} (difference {size})")
    if not parts:
        return ""
    return (
        "Free boundaries were also fitted to optimal observers, simulated from the estimates of "
        f"{people(tests['n'].max())}. In the people themselves, by comparison, {joined(parts)}."
    )
