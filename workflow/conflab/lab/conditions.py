"""Which of a lab's factors metacognition is compared over, and which one is difficulty."""

from collections.abc import Mapping
from math import prod
from typing import Any

import pandas as pd
from scipy.special import chdtrc

from conflab.errors import InputError, suggestion
from conflab.lab.design import factors_of
from conflab.lab.levels import level_code, level_texts
from conflab.lab.names import factor_names
from conflab.stats.metacognition import FEWEST_OF_EACH_OUTCOME, FEWEST_TRIALS
from conflab.stats.strata import as_condition, gives_away_the_answer

Study = Mapping[str, Any]
# The column that reading makes from the key `difficulty`. Higher is harder.
DIFFICULTY = "patterns:difficulty"
# Factors are crossed while this share of the participants can be measured in every cell.
ENOUGH_PEOPLE = 0.75
# Difficulty with more values is cut into bins for each participant.
MOST_STEPS, BINS = 12, 5
# Without the key `difficulty`, a factor counts as difficulty if accuracy differs over it at this p.
CLEARLY = 0.001


def varying_conditions(trials: pd.DataFrame, study: Study) -> list[str]:
    """The within factors that may change difficulty, as against those that record the answer."""
    within = factors_of(study)[0] if "correct" in trials else []
    return [factor for factor in within if as_condition(trials, factor) is not None]


def strata_of(trials: pd.DataFrame, study: Study, names: list[str]) -> list[str]:
    """The columns within whose levels metacognition is computed, given the varying conditions."""
    if {DIFFICULTY, "correct"} <= set(trials) and as_condition(trials, DIFFICULTY) is not None:
        heading = study["difficulty"]["column"]
        names = list(dict.fromkeys([factor_names(study).get(heading, heading), *names]))
    return names


def strata_in_words(names: list[str], study: Study) -> str:
    """A sentence for captions and findings."""
    if not names and "difficulty" in study:
        return "Metacognition is computed on pooled trials, since difficulty tells the answer."
    if not names:
        return (
            "Metacognition is computed as if all trials were equally difficult. If they were not, "
            "it is overestimated until the key 'difficulty' names a column that tells them apart."
        )
    return f"Metacognition is computed within the levels of {' and '.join(names)}, and combined."


def metacognition_designs(trials: pd.DataFrame, study: Study) -> list[list[str]]:
    """The factors that are crossed in cells, and then each factor that is compared by itself."""
    names = factor_names(study)
    if (asked := study.get("metacognition", {}).get("by")) is not None:
        for heading in asked:
            if heading not in [*study["within"], *study["between"]]:
                hint = suggestion(heading, study["within"])
                raise InputError(f"'metacognition.by' names '{heading}', not a factor. {hint}")
        crossed = [names[heading] for heading in asked if heading in study["within"]]
        return [crossed] if crossed else []
    within = factors_of(study)[0] if {"correct", "confidence"} <= set(trials) else []
    factors = [factor for factor in within if not gives_away_the_answer(trials, trials[factor])]
    difficulty = names.get(study.get("difficulty", {}).get("column"))
    crossed = list(factors)
    while len(crossed) > 1 and _share_complete(trials, crossed) < ENOUGH_PEOPLE:
        crossed.remove(max(crossed[::-1], key=lambda f: (f == difficulty, trials[f].nunique())))
    return [crossed, *([factor] for factor in factors if factor not in crossed)] if crossed else []


def _share_complete(trials: pd.DataFrame, factors: list[str]) -> float:
    """The share of participants whose M-ratio can be computed in every cell of these factors."""
    cells = trials.groupby(["participant", *factors])["correct"].agg(["sum", "count"])
    errors = cells["count"] - cells["sum"]
    usable = (cells["count"] >= FEWEST_TRIALS) & (errors >= FEWEST_OF_EACH_OUTCOME)
    usable &= cells["sum"] > 1.2 * errors  # Below 55% correct, d′ is too small to divide by.
    return float((usable.groupby("participant").sum() == prod(trials[factors].nunique())).mean())


def difficulty_steps(trials: pd.DataFrame, study: Study) -> dict[str, Any] | None:
    """Difficulty's `column` and `name`, and its steps' `codes` and `texts` from easy to hard.

    There are no codes if each participant's values are to be binned.
    """
    if "difficulty" not in study:
        return _from_accuracy(trials, study)
    heading, values = study["difficulty"]["column"], trials[DIFFICULTY]
    levels = sorted(values.dropna().unique().tolist())
    about = {"column": DIFFICULTY, "name": heading, "stated": True}
    if len(levels) > MOST_STEPS:
        bins = min(BINS, int(values.groupby(trials["participant"]).nunique().median()))
        return about | {"codes": [], "texts": [str(step + 1) for step in range(bins)]}
    own = [level if study["difficulty"]["harder"] == "higher" else 0 - level for level in levels]
    if order := study.get("levels", {}).get(heading):
        own = [order[int(place)] for place in own]
    return about | {"codes": list(map(level_code, levels)), "texts": level_texts(own)}


def _from_accuracy(trials: pd.DataFrame, study: Study) -> dict[str, Any] | None:
    """The factor over which accuracy varies most, if it clearly does."""
    found = {}
    for factor in factors_of(study)[0] if "correct" in trials else []:
        levels = trials.groupby(factor)["correct"].agg(["mean", "count"]).dropna()
        overall = trials["correct"].mean()
        spread = (levels["count"] * (levels["mean"] - overall) ** 2).sum()
        clear = spread > 0 and chdtrc(len(levels) - 1, spread / overall / (1 - overall)) < CLEARLY
        usable = clear and len(levels) <= MOST_STEPS
        if usable and not gives_away_the_answer(trials, trials[factor]):
            found[spread] = factor, levels["mean"].sort_values(ascending=False).index.tolist()
    if not found:
        return None
    factor, order = found[max(found)]
    steps = {"codes": list(map(level_code, order)), "texts": level_texts(order)}
    return {"column": factor, "name": factor, "stated": False} | steps
