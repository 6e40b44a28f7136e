"""Rows that are no part of the experiment: practice, previews, and people marked as excluded."""

import numpy as np
import pandas as pd

from conflab.lab.init.draft import MOST_OFFERS, Draft, Offer
from conflab.lab.init.headings import Fit, fit
from conflab.lab.init.sample import BLANK, Sample
from conflab.lab.init.words import has, words
from conflab.lab.reading.table import FILE
from conflab.trials.columns import RIGHT, WRONG

PRACTICE = "practice"
# These are practice in most studies, and the very thing studied in some.
PREPARATION = "training tutorial demo example familiarization familiarisation staircase calibration"
NOT_ITSELF = "number not non post after without end"
EXCLUDED, INCLUDED = "excluded", "included finished passed"
MOST_KINDS = 30
# Practice is at most this share of the rows.
MOST_SHARE = 0.4
# An opening block with less than this share of the other blocks' trials may be practice.
SHORTER = 0.6
FEWEST_TRIALS = 4
# By heading, the values of rows that may have to be left out, and why.
Doubts = dict[str, tuple[list[str], str]]


def without_practice(draft: Draft, sample: Sample, doubts: Doubts) -> Sample:
    """Leave out the rows that are marked as practice. Add those that may be to the `doubts`."""
    for heading in sample.headings:
        if has(heading, f"{PRACTICE} {PREPARATION}") and words(heading)[-2:] == ("this", "number"):
            inside = sample.filled(heading)  # A loop of PsychoPy's counts only its own rows.
            if (
                inside.any()
                and not inside.all()
                and (has(heading, PRACTICE) or _opens(sample, inside))
            ):
                draft.add("keep", heading, [""])
                sample = sample.only(~inside)
    for heading in sample.headings:
        marks = _marks(sample, heading)
        if not marks or (marked := sample.holds(heading, marks)).all():
            continue
        text = " ".join([heading, *marks])
        each = pd.Series(marked).groupby(sample.people).mean()
        if each.isin([0, 1]).all() and not has(text, "preview") and sample.rows.who != FILE:
            continue  # A group that had training, say.
        clear = has(text, f"{PRACTICE} preview") or _opens(sample, marked)
        if clear and (
            marked.mean() <= MOST_SHARE or (_opens(sample, marked) and has(text, PRACTICE))
        ):
            draft.add("drop", heading, sample.spelt(heading, marks))
            sample = sample.only(~marked)
        else:
            doubts[heading] = sample.spelt(heading, marks), f"{marked.sum():,} rows may be practice"
    return sample


def ask_about_doubtful_trials(draft: Draft, sample: Sample, doubts: Doubts) -> Sample:
    """For rows that are all trials. The result lacks those that are probably unmarked practice."""
    roles = {heading for own in draft.candidates.values() for heading in own}
    opening = np.zeros(len(sample), bool)
    for heading in (h for h in sample.headings if h not in roles and h not in doubts):
        if flagged := _flagged(sample, heading):
            count = sample.holds(heading, flagged).sum()
            doubts[heading] = sample.spelt(heading, flagged), f"{count:,} trials are marked so"
        elif (first := _short_opening(sample, heading)) is not None:
            own = sample.holds(heading, [first])
            if (own & ~opening).any():
                why = f"{own.sum():,} trials come first and may be practice"
                doubts[heading], opening = (sample.spelt(heading, [first]), why), opening | own
    if doubts:
        sure = draft.settings.get("drop", {})
        each = [Offer(sure | {h: values}, why) for h, (values, why) in doubts.items()]
        every = Offer(sure | {h: values for h, (values, _) in doubts.items()}, "all of these")
        offers = [*[every] * (len(each) > 1), *each[:MOST_OFFERS], Offer(sure or None, "keep them")]
        draft.ask("drop", "Should these rows be left out?", offers)
    return sample.only(~opening)


def _marks(sample: Sample, heading: str) -> list[str]:
    """The values in this column that say practice."""
    if any(
        fit(role, heading, ()) > Fit.POSSIBLE for role in ("participant", "response", "correct")
    ):
        return []
    kinds, wanted = sample.levels(heading, MOST_KINDS), f"{PRACTICE} {PREPARATION}"
    named = [
        kind
        for kind, text in zip(kinds, sample.spelt(heading, kinds), strict=True)
        if len(text) < 40 and has(text, f"{wanted} preview") and not has(text, NOT_ITSELF)
    ]
    flag = has(heading, wanted) and set(words(heading)) <= {*wanted.split(), "is", "trial", "block"}
    return named or [kind for kind in kinds if flag and kind in RIGHT]


def _opens(sample: Sample, marked: np.ndarray) -> bool:
    """Whether these rows come before nearly all of each person's others."""
    others_before = pd.Series(~marked).groupby(sample.people).cumsum()
    others = pd.Series(~marked).groupby(sample.people).transform("sum")
    return bool(((others_before <= 0.25 * others) & (others > 0))[marked].mean() > 0.9)


def _flagged(sample: Sample, heading: str) -> list[str]:
    if not has(heading, f"{EXCLUDED} {INCLUDED}"):
        return []
    kinds = sample.levels(heading, MOST_KINDS)
    if has(heading, EXCLUDED):
        flagged = [k for k in kinds if k not in (*WRONG, *BLANK) and not has(k, "included ok")]
    else:
        flagged = [kind for kind in kinds if kind in WRONG]
    return [] if sample.holds(heading, flagged).all() else flagged


def _short_opening(sample: Sample, heading: str) -> str | None:
    """The value that everyone has for a short while at first, and never again."""
    kinds = sample.levels(heading, MOST_KINDS)
    first = sample.only(np.arange(len(sample)) == 0).values(heading).iloc[0] if kinds else ""
    others = [count for kind, count in kinds.items() if kind != first]
    if not others:
        return None
    own, people = sample.holds(heading, [first]), sample.people
    if own.sum() >= SHORTER * np.median(others) or own.mean() > MOST_SHARE:
        return None
    late = own & (pd.Series(~own).groupby(people).cumsum() > 0)
    each = pd.Series(own).groupby(people).agg(["sum", "mean"])
    usual = ((each["sum"] >= FEWEST_TRIALS) & (each["mean"] < 1)).mean() > 0.5
    return first if usual and not late.any() else None
