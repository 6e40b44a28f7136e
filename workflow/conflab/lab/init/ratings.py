"""The column of confidence: which it is, its scale, and what the scale's ends mean."""

import numpy as np
import pandas as pd

from conflab.errors import InputError
from conflab.lab.init.codes import measured
from conflab.lab.init.draft import MOST_OFFERS, Draft, Offer
from conflab.lab.init.headings import Fit, fit
from conflab.lab.init.roles import MOST_CATEGORIES, ask_for, fitting, settle
from conflab.lab.init.sample import BLANK, Sample
from conflab.lab.init.screens import Screens
from conflab.lab.init.words import has
from conflab.lab.reading.exceptions import Exceptions
from conflab.lab.reading.identity import sittings_of
from conflab.lab.reading.scale_checks import check_direction
from conflab.lab.reading.table import FILE
from conflab.lab.scale_meaning import UNKNOWN, evident_probabilities

MOST_STEPS = 20
FEWEST_TRIALS = 20
DIRECTIONS = [
    Offer("higher", "higher is surer"),
    Offer("lower", "lower is surer"),
    Offer("bipolar", "from sure of one answer to sure of the other"),
]


def guess_rating(draft: Draft, screens: Screens, *, needed: bool) -> None:
    sample = screens.ratings
    if fits := screens.shared or fitting(sample, "confidence"):
        if max(fits.values()) == Fit.POSSIBLE:
            fits = fits | dict.fromkeys(_unnamed(sample), Fit.POSSIBLE)
        settle(draft, sample, "confidence", fits)
    elif needed:
        ask_for(draft, sample, "confidence", _unnamed(sample))


def guess_scale(draft: Draft, sample: Sample, scores: pd.Series) -> None:
    """`scores` are the decisions' accuracies."""
    headings = draft.candidates["confidence"][:MOST_OFFERS]
    if not headings:
        draft.ask("confidence_scale", "Give the lowest and the highest rating.", [Offer([1, 4])])
        return
    if not sample.is_numeric(headings[0]):
        _ask_for_numbers(draft, sample, headings[0])
        return
    columns = {
        h: measured(draft, sample, "confidence", h) for h in headings if sample.is_numeric(h)
    }
    rated = columns[headings[0]]
    if not draft.is_open("confidence"):
        rated = columns[headings[0]] = _on_one_scale(draft, sample, rated)
    ends = {h: _ends(own) or _whole([own.min(), own.max()]) for h, own in columns.items()}
    if draft.is_open("confidence") or not _ends(rated):
        offers = [Offer(own, f"for {h}, if both ends were used") for h, own in ends.items()]
        draft.ask("confidence_scale", "Give the ends of the scale that people saw.", offers)
    else:
        used = f"{rated.nunique():,} values from {rated.min():g} to {rated.max():g} were used."
        draft.set("confidence_scale", ends[headings[0]], used)
    _direction(draft, sample, rated, ends[headings[0]], scores)
    if scores.notna().any() and draft.settings.get("confidence_direction") != "bipolar":
        stimulus = draft.likeliest("stimulus")
        answers = len(sample.levels(stimulus, MOST_CATEGORIES)) if stimulus else 2
        answers = 2 if "confidence" in draft.later else max(answers, 2)
        if not all(evident_probabilities(ends[h], columns[h].dropna(), answers) for h in columns):
            offers = [
                Offer(UNKNOWN, "they are no probabilities, so calibration is left out"),
                Offer([round(1 / answers, 3), 1], "from a guess to certain"),
                Offer([0, 1], "from certainly wrong to certainly right"),
            ]
            draft.ask("metacognition.probabilities", "What do the scale's ends mean?", offers)


def _unnamed(sample: Sample) -> list[str]:
    """Columns of numbers that could be ratings, responses first."""
    headings, found = sample.headings, {}
    for heading in headings:
        response = fit("response", heading, headings)
        if response or (
            len(sample.levels(heading, 101)) > 2 and not has(heading, "trial block this")
        ):
            numbers = sample.numbers(heading)
            graded = (
                sample.is_numeric(heading) and numbers.nunique() > 2 and numbers.median() <= 100
            )
            if graded and sample.varies_within_people(heading):
                found[heading] = response
    return [heading for heading in found if found[heading]] or list(found)


def _ask_for_numbers(draft: Draft, sample: Sample, heading: str) -> None:
    labels = sample.spelt(
        heading, [v for v in sample.levels(heading, MOST_CATEGORIES) if v not in BLANK]
    )
    numbered = {label: number for number, label in enumerate(labels, start=1)}
    others = (
        draft.offers["recode"][0].value
        if "recode" in draft.offers
        else draft.settings.get("recode", {})
    )
    offer = Offer(others | {"confidence": numbered}, "put the numbers in order first")
    draft.ask("recode", f"{heading} holds labels. Number them, from the least sure.", [offer])
    draft.ask("confidence_scale", "Give the ends of those numbers.", [Offer([1, len(labels)])])


def _ends(values: pd.Series) -> list[float] | None:
    """The scale, if the ratings leave no doubt of it."""
    used = np.sort(values.dropna().unique())
    if len(used) < 2:
        return None
    low, high, whole = used[0], used[-1], not (used % 1).any()
    if whole and high - low <= MOST_STEPS:
        return _whole([low, high]) if low in (0, 1, -high) and np.diff(used).max() <= 2 else None
    for top in (1, 100):
        if 0.9 * top <= high <= top:
            if low == top / 2 or 0 <= low < 0.4 * top:
                return _whole([low if low == top / 2 else 0, top])
            if -top <= low <= -0.9 * top:
                return [-top, top]
    return _whole([low, high]) if low in (0, 1, -high) and high % 1 == 0 and high <= 10 else None


def _whole(ends: list[float]) -> list[float]:
    return [int(end) if end % 1 == 0 else float(end) for end in ends]


def _on_one_scale(draft: Draft, sample: Sample, rated: pd.Series) -> pd.Series:
    """The ratings of most trials. Ask about people or conditions that had another scale."""
    few = [heading for heading in sample.headings if len(sample.levels(heading, 4)) > 1]
    for heading in dict.fromkeys([*few, sample.rows.who, FILE]):
        names = sample.rows.cells[heading]
        each = rated.groupby(names).agg(["max", "nunique", "count"]).query("count > 0")
        shares = (each["max"] <= 1) & (each["nunique"] > 2)
        steps = (each["max"] <= 10) & (each["nunique"] > 2) & (rated.max() >= 50)
        small = (shares & (rated.max() > 1) | steps) & (each["count"] >= FEWEST_TRIALS / 2)
        odd = names.isin(each.index[small])
        if not small.any() or small.all() or not _ends(rated[~odd]):
            continue
        odd = odd if 2 * rated[odd].count() <= rated.count() else ~odd
        own = rated[odd]
        where = {heading: list(names[odd].unique())}
        ends = _ends(own) or _whole([own.min(), own.max()])
        entries = [
            *draft.settings.get("exceptions", []),
            {"where": where, "confidence_scale": ends},
        ]
        question = (
            f"{own.count():,} ratings run from {own.min():g} to {own.max():g}, so there seem to be "
            "two scales. To leave those out instead, list the same values under 'drop'."
        )
        offers = [
            Offer(entries, "stretch them onto the others' scale"),
            Offer(entries[:-1] or None, "there is one scale, or you drop them"),
        ]
        draft.ask("exceptions", question, offers)
        return rated.mask(odd)
    return rated


def _direction(
    draft: Draft, sample: Sample, rated: pd.Series, ends: list[float], scores: pd.Series
) -> None:
    """Ask wherever a run would refuse to take higher ratings as surer."""
    heading = draft.candidates["confidence"][0]
    # A rating on a later row belongs to the decision before it.
    scored = scores.reindex(rated.index, method="ffill")
    trials = pd.DataFrame({"correct": scored} if scores.notna().any() else {}, rated.index)
    for role in ("stimulus", "response"):
        if (own := draft.likeliest(role)) and "confidence" not in draft.later:
            trials[role] = sample.values(own).where(sample.filled(own))
    if "response" not in trials and {"stimulus", "correct"} <= set(trials):
        first = trials["stimulus"] == trials["stimulus"].iloc[0]
        trials["response"] = (first == (scored == 1)).where(scored.notna())
    settings = {"within": [], "confidence_scale": ends, "same_id": "several_people"}
    try:
        sittings = sittings_of(sample.rows, settings)
        check_direction(heading, rated, trials, sittings, Exceptions([]), settings)
    except InputError as error:
        if "confidence_direction" in str(error):
            draft.ask("confidence_direction", str(error), DIRECTIONS)
    else:
        if ends[0] < 0 and scores.isna().all():
            draft.ask("confidence_direction", "The scale has negative ratings.", DIRECTIONS)
