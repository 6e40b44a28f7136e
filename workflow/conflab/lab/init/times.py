"""The columns of response times, and the unit of each."""

import pandas as pd

from conflab.lab.init.codes import measured
from conflab.lab.init.draft import Draft, Offer
from conflab.lab.init.headings import Fit, component
from conflab.lab.init.roles import ask_for, beside, fitting, ranked, settle
from conflab.lab.init.sample import Sample
from conflab.lab.init.screens import Screens
from conflab.lab.init.words import has, words
from conflab.lab.reading.table import FILE
from conflab.lab.reading.times import OTHER_UNIT
from conflab.lab.study_file import FILL_IN

# A median below the first is in seconds, and one above the second in milliseconds.
SECONDS, MILLISECONDS = 15, 100
UNITS = [Offer("s", "seconds"), Offer("ms", "milliseconds")]


def guess_times(draft: Draft, screens: Screens) -> None:
    decisions, ratings = screens.decisions, screens.ratings
    rating = draft.likeliest("confidence")
    of_rating, of_decision = fitting(ratings, "confidence_rt"), fitting(decisions, "decision_rt")
    unnamed = fitting(ratings, "decision_rt")
    if any(has(h, "response correct") and words(h)[-1] == "2" for h in decisions.headings):
        # With a second response, rt2 may be its time.
        of_rating |= {h: Fit.POSSIBLE for h in of_rating if h in unnamed}
    if "confidence" in draft.later:  # Any time on the rating's own row is the rating's.
        of_rating = ranked({h: min(own, Fit.LIKELY) for h, own in unnamed.items()} | of_rating)
    elif screen := rating and component(rating, ratings.headings):
        of_rating |= {h: unnamed[h] for h in unnamed if component(h, ratings.headings) == screen}
    of_rating = beside(ratings, of_rating, rating)
    if draft.is_open("confidence") and "confidence" not in draft.later:
        # Which time is the rating's depends on which column is the rating.
        clear = [h for h in of_rating if has(h, "confidence") or not component(h, ratings.headings)]
        of_rating = ranked({h: of_rating[h] if h in clear else Fit.POSSIBLE for h in of_rating})
    settle(draft, ratings, "confidence_rt", of_rating)
    if "confidence" not in draft.later and not draft.is_open("confidence_rt"):
        of_decision.pop(draft.likeliest("confidence_rt") or "", None)
    # The key that ends the instructions has a time too.
    counts = {h: decisions.filled(h).sum() for h in of_decision}
    of_decision = {h: own for h, own in of_decision.items() if counts[h] > len(decisions) / 10}
    decided = next((r for r in ("correct", "response") if r in draft.candidates), "")
    anchor = None if draft.is_open(decided) else draft.likeliest(decided)
    settle(draft, decisions, "decision_rt", beside(decisions, of_decision, anchor))
    rivals = draft.candidates.get("decision_rt", [])
    if len(rivals) > 1 and "confidence_rt" not in draft.candidates:
        ask_for(draft, decisions, "confidence_rt", rivals[::-1])


def guess_units(draft: Draft, samples: dict[str, Sample]) -> None:
    """`samples` are the rows of each time's role."""
    units, medians = {}, []
    for role, sample in samples.items():
        found = set()
        for heading in draft.candidates.get(role, []):
            times = measured(draft, sample, role, heading)
            times = times.where(times > 0)
            if not draft.is_open(role):
                times = _in_one_unit(draft, sample, role, times)
            found.add(_unit(times.median()))
            medians.append(f"{heading} {times.median():.4g}")
        if found:
            units[role] = found.pop() if len(found) == 1 else FILL_IN
    if len(set(units.values())) == 1:
        draft.set("rt_unit", next(iter(units.values())))
    elif units:
        draft.set("rt_unit", units)
    if units:
        draft.remark("rt_unit", f"Medians: {', '.join(medians)}.")
    if FILL_IN in units.values():
        draft.offers["rt_unit"] = UNITS


def _unit(median: float) -> str:
    return "s" if median < SECONDS else "ms" if median > MILLISECONDS else FILL_IN


def _in_one_unit(draft: Draft, sample: Sample, role: str, times: pd.Series) -> pd.Series:
    """The times of most people. Files or people with the other unit become an exception."""
    for heading in dict.fromkeys([FILE, sample.rows.who]):
        names = sample.rows.cells[heading]
        medians = times.groupby(names).median().dropna()
        units = medians.map(_unit)
        if set(units) != {"s", "ms"}:
            continue
        if medians[units == "ms"].min() > OTHER_UNIT * medians[units == "s"].max():
            rare = units.value_counts().index[-1]
            odd = list(medians.index[units == rare])
            exception = {"where": {heading: odd}, "rt_unit": {role: rare}}
            draft.settings.setdefault("exceptions", []).append(exception)
            return times.mask(names.isin(odd))
    return times
