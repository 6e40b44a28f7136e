"""Which of a family's models fits best, whether it fits at all, and its recovery, in words."""

from collections.abc import Iterator

import pandas as pd
from scipy.special import bdtrc

from conflab.review.numbers import fixed
from conflab.review.sentences import share_with_limits
from conflab.review.winners import ranking, winner_in_words
from conflab.review.wording import joined
from conflab.significance import ALPHA


def winner(comparison: pd.DataFrame, adequacy: pd.DataFrame, overview: pd.DataFrame) -> str:
    """`overview` is the table `model_overview`, whose first row is the best model."""
    labels, tested = labels_of(overview), adequacy[adequacy["fit"] != "untestable"]
    name = labels.__getitem__
    text = winner_in_words(comparison, name, quality=tested)
    by_aic, by_bic = (ranking(comparison, criterion) for criterion in ("aic", "bic"))
    if by_aic is None or by_bic is None:
        return text
    best = overview.iloc[0]
    sentences = [text, *_adequacy(best)]
    leaders = [[place.model for place in own.leaders] for own in (by_aic, by_bic)]
    if leaders[0][0] != leaders[1][0] or set(leaders[0]) != set(leaders[1]):
        first, *ties = map(name, leaders[1])
        tied = f", tied with {joined(ties)}" * bool(ties)
        sentences.append(f"By BIC, which charges more for a parameter, the best is {first}{tied}.")
    return " ".join(sentences)


def _adequacy(best: pd.Series) -> Iterator[str]:
    if not best["tested"]:
        return
    label, misfit = best["label"], fixed(str(best["misfit"]), 1)
    # One poor fit of one has a chance of exactly ALPHA, which rounding must not excuse.
    if round(bdtrc(best["poor"] - 1, best["tested"], ALPHA), 9) <= ALPHA:
        yield (
            f"A true model would fit about 1 in 20 poorly, so {label} is not a full account of "
            f"these trials: its median misfit is {misfit}, where a true model's is 1."
        )
    else:
        yield (
            f"For {label} that is within chance, which gives about 1 in 20, though few trials can "
            "hide a misfit."
        )


def recovered(recovery: pd.DataFrame, overview: pd.DataFrame) -> Iterator[str]:
    best, labels = overview["model"].iloc[0], labels_of(overview)
    wins = recovery[recovery["model"] == best].dropna(subset="share").set_index("generating_model")
    if best in wins.index and len(wins) > 1:
        mimicked = wins["share"].drop(best).idxmax()
        own, other = (
            share_with_limits(*wins.loc[model, ["share", "ci_low", "ci_high"]])
            for model in (best, mimicked)
        )
        whose = f"{labels[mimicked]}'s" if wins["share"][mimicked] else "each one's"
        yield (
            f"In simulations of these trials, {labels[best]} won {own} of its own "
            f"{wins['n'][best]} data sets. Of the other models' it won at most {other}, "
            f"of {whose} {wins['n'][mimicked]}."
        )


def labels_of(overview: pd.DataFrame) -> dict[str, str]:
    return dict(zip(overview["model"], overview["label"], strict=True))
