"""Give a role to the column whose heading and values both fit it, or ask."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from conflab.lab.init.draft import MOST_OFFERS, Draft, Offer
from conflab.lab.init.headings import Fit, component, fit
from conflab.lab.init.sample import BLANK, Sample, alike
from conflab.lab.init.words import words
from conflab.trials.columns import OUTCOMES

# Categories, such as answers or a rating's labels, are at most this many.
MOST_CATEGORIES = 12
# A column in which this share of the steps go up is a clock or a counter.
RISING = 0.9
FEWEST_STEPS = 10
LONGEST_TIME = 10_000
IF_EMPTY = {
    "correct": "no column says whether an answer was right",
    "stimulus": "no column holds the right answer",
    "response": "no column holds the answer given",
    "decision_rt": "it was not recorded",
    "confidence_rt": "it was not recorded",
}


def fitting(sample: Sample, role: str) -> dict[str, Fit]:
    """The columns that could have this role, the best first."""
    headings, found = dict.fromkeys(sample.headings), {}
    for heading in headings:
        if (named := fit(role, heading, headings)) and sample.filled(heading).any():
            found[heading] = min(named, _by_values(sample, role, heading, named))
    return ranked(found)


def best_column(sample: Sample, role: str) -> str | None:
    """Of the columns that fit best, the fullest. A welcome screen has a key press too."""
    fits = {h: own for h, own in fitting(sample, role).items() if own > Fit.POSSIBLE}
    usual = max((sample.filled(h).sum() for h in fits), default=0) / 4
    return next((h for h in fits if sample.filled(h).sum() >= usual), None)


def ranked(fits: Mapping[str, Fit]) -> dict[str, Fit]:
    return {h: fits[h] for h in sorted(fits, key=lambda heading: -fits[heading]) if fits[h]}


def beside(sample: Sample, fits: Mapping[str, Fit], heading: str | None) -> dict[str, Fit]:
    """Prefer what was recorded on the same screen as this column: Stim.RT beside Stim.ACC."""
    headings = sample.headings
    screen = component(heading, headings) if heading else None
    own = [
        h for h in fits if screen and component(h, headings) == screen and fits[h] > Fit.POSSIBLE
    ]
    others = {h: min(fits[h], Fit.LIKELY) if own else fits[h] for h in fits}
    return ranked(others | dict.fromkeys(own, Fit.BEST))


def settle(draft: Draft, sample: Sample, role: str, fits: Mapping[str, Fit]) -> None:
    """Take the one best column, or ask if it has an equal or is only possible."""
    distinct: list[str] = []
    for heading in list(fits)[: 2 * MOST_OFFERS]:
        if not any(_same(sample, role, heading, other) for other in distinct):
            distinct.append(heading)
    if not distinct:
        return
    best, *others = distinct
    if fits[best] > max([Fit.POSSIBLE, *(fits[other] for other in others)]):
        draft.take(role, best, f"Other candidates: {', '.join(others)}." if others else "")
    else:
        ask_for(draft, sample, role, distinct)


def ask_for(draft: Draft, sample: Sample, role: str, headings: Sequence[str]) -> None:
    draft.candidates[role] = list(headings)
    offers = [Offer(draft.column(role, h), sample.describe(h)) for h in headings[:MOST_OFFERS]]
    offers += [Offer(None, IF_EMPTY[role])] if role in IF_EMPTY else []
    draft.ask(f"columns.{role}", "No column is clearly this one. Give its heading.", offers)


def outcomes(sample: Sample, heading: str) -> pd.Series:
    """1 for a correct trial and 0 for an error."""
    known = OUTCOMES | ({"-1": 0.0} if is_signed(sample, heading) else {})
    return sample.values(heading).map(known).astype(float)


def is_signed(sample: Sample, heading: str) -> bool:
    return set(sample.levels(heading, MOST_CATEGORIES)) - set(BLANK) == {"1", "-1"}


def _same(sample: Sample, role: str, one: str, other: str) -> bool:
    """Whether it makes no difference which of two columns is taken."""
    if role in ("participant", "stimulus", "response"):
        return alike(sample.ids(one), sample.ids(other))
    if role == "correct":
        return outcomes(sample, one).equals(outcomes(sample, other))
    first, second = sample.numbers(one), sample.numbers(other)
    scales = (1,) if role == "confidence" else (1, 1000, 0.001)
    return first.count() > 0 and any(
        np.allclose(first * scale, second, rtol=0.005, equal_nan=True) for scale in scales
    )


def _by_values(sample: Sample, role: str, heading: str, named: Fit) -> Fit:
    """The best fit that the column's values allow."""
    if role == "participant":
        return _as_participant(sample, heading, named)
    if role == "correct":
        return _as_outcome(sample, heading)
    if role == "confidence":
        return _as_rating(sample, heading, named)
    if role in ("stimulus", "response"):
        return Fit.BEST if sample.varies_within_people(heading) else Fit.NONE
    return _as_time(sample, heading, named)


def _as_participant(sample: Sample, heading: str, named: Fit) -> Fit:
    """A person's rows mostly follow one another, which those of an item or a trial do not."""
    cells = sample.rows.cells[heading].array.codes[sample.filled(heading)]
    people, runs = len(pd.unique(cells)), 1 + np.count_nonzero(np.diff(cells))
    if len(cells) < len(sample) / 2:
        return Fit.POSSIBLE
    if named >= Fit.SURE:
        return Fit.BEST
    if runs <= len(cells) / 2:
        return Fit.BEST if runs <= 4 * people else Fit.POSSIBLE
    return Fit.POSSIBLE if named == Fit.LIKELY else Fit.NONE


def _as_outcome(sample: Sample, heading: str) -> Fit:
    """A running accuracy has many values, and the right answer's code has others than 0 and 1."""
    if not sample.levels(heading, MOST_CATEGORIES):
        return Fit.NONE
    scores = outcomes(sample, heading)
    if not (scores == 1).any() or scores.count() < 0.75 * sample.filled(heading).sum():
        return Fit.NONE
    return Fit.BEST if scores.nunique() == 2 else Fit.POSSIBLE


def _as_rating(sample: Sample, heading: str, named: Fit) -> Fit:
    if not sample.varies_within_people(heading):
        return Fit.POSSIBLE if named >= Fit.SURE else Fit.NONE
    if sample.is_numeric(heading):
        return Fit.POSSIBLE if _rises(sample, heading) else Fit.BEST
    labelled = named > Fit.POSSIBLE and sample.levels(heading, MOST_CATEGORIES)
    return Fit.LIKELY if labelled and "confidence" in words(heading) else Fit.NONE


def _as_time(sample: Sample, heading: str, named: Fit) -> Fit:
    times = sample.numbers(heading)
    if not sample.is_numeric(heading) or (times > 0).sum() < 0.3 * times.count():
        return Fit.NONE
    # Times that were sorted rise too, but stay of one size.
    plausible = times.max() <= min(3 * times.min(), LONGEST_TIME)
    if _rises(sample, heading) and not (plausible and named >= Fit.SURE):
        return Fit.POSSIBLE if named >= Fit.SURE else Fit.NONE
    # A duration that the program set has a few values. A measured one has many.
    if named < Fit.SURE and times.nunique() <= min(MOST_CATEGORIES, times.count() / 4):
        return Fit.POSSIBLE if named == Fit.LIKELY else Fit.NONE
    return Fit.BEST


def _rises(sample: Sample, heading: str) -> bool:
    values = sample.numbers(heading)
    known = values.notna().to_numpy()
    steps = values[known].groupby(sample.people[known]).diff().dropna()
    return len(steps) >= FEWEST_STEPS and (steps > 0).mean() >= RISING
