"""Which columns are the design's factors, and which of them sets difficulty."""

from math import prod

import numpy as np
import pandas as pd

from conflab.lab.init.draft import Draft, Offer
from conflab.lab.init.sample import Sample, alike, combined, determines
from conflab.lab.init.words import has, words
from conflab.lab.study_file import MOST_FACTORS
from conflab.trials.exclusions import RESPONSE_TIMES

MOST_LEVELS = 12
MOST_GUESSED = 3
MISTYPED = 0.01
# A factor is guessed only if this share of people still has trials in every cell.
COMPLETE = 0.75
# Accuracy must follow a column by this many standard errors to show which end is harder.
CLEAR = 4
DIFFICULTY = "difficulty contrast coherence strength soa ratio snr noise intensity"
DESIGN = (
    f"{DIFFICULTY} condition level task manipulation group deadline instruction pressure load "
    "alternatives drug treatment congruency congruent congruence validity modality domain emphasis "
    "diagnosis dose cue valence"
)
# What people did, or what was done to them in return.
OUTCOME = (
    "correct incorrect error response key confidence rating rt timeout slow miss missed hit score "
    "points outcome excluded included finished passed attempt previous"
)
# Columns with few values that are seldom the point of a study.
INCIDENTAL = (
    "this index count counter block session batch run repetition rep ran cycle sample list order "
    "counterbalance parity mapping age gender sex handedness hand date time check side position "
    "direction angle color colour seed item image file id participant mobile browser os device "
    "monitor viewport screen width height frame hz psychopy plugin zone node status progress "
    "duration language channel latitude longitude timezone start iti isi jitter procedure running"
)
EASE = ("very easy", "easy", "medium", "intermediate", "moderate", "hard", "difficult", "very hard")


def guess_factors(draft: Draft, sample: Sample, scores: pd.Series) -> None:
    """`sample` holds the trials that have a response."""
    used = {heading for role in draft.candidates for heading in _claimed(draft, role)}
    used |= set(draft.settings.get("dual_decision", {}).get("columns", {}).values())
    sizes = {h: len(sample.levels(h, MOST_LEVELS)) for h in sample.headings if h not in used}
    few = [h for h in sizes if sizes[h] > 1 and not _names_an_outcome(h)]
    varying = [h for h in few if not _is_constant(sample, h)]
    results = _results(draft, sample, scores)
    within = [heading for heading in varying if not _follows(sample, heading, results)]
    for kind, candidates in (("within", within), ("between", [h for h in few if h not in varying])):
        _choose(draft, sample, kind, {heading: sizes[heading] for heading in candidates})
    _difficulty(draft, sample, within, scores)


def _claimed(draft: Draft, role: str) -> list[str]:
    """A column that may be the rating, for want of any named so, may as well be a factor."""
    return draft.candidates[role][: 1 if role in ("confidence", "participant") else None]


def _names_an_outcome(heading: str) -> bool:
    return has(heading, OUTCOME) and not has(heading, "condition deadline manipulation instruction")


def _is_named(heading: str) -> bool:
    own = words(heading)
    stimulus_value = own[:2] == ("stimulus", "value")
    return (has(heading, DESIGN) or stimulus_value) and not _is_incidental(heading)


def _is_incidental(heading: str) -> bool:
    own = [word for word in words(heading) if not word.isdigit()]
    if own and own[-1] in ("condition", "type", "pressure", "difficulty", "group"):
        return has(heading, "age zone browser device")
    return has(heading, INCIDENTAL) or own in (["trial"], ["trial", "number"])


def _is_constant(sample: Sample, heading: str) -> bool:
    """For each person, apart from a few mistyped cells."""
    ids = sample.ids(heading)
    people = sample.people[ids >= 0]
    same = combined([people, ids[ids >= 0]])
    usual = pd.Series(np.bincount(same)[same]).groupby(people).max().sum()
    return usual >= (1 - MISTYPED) * len(people)


def _results(draft: Draft, sample: Sample, scores: pd.Series) -> dict[str, np.ndarray]:
    """What happened on each trial, as ids for categories and as numbers for measures."""
    found = {"correct": scores.fillna(-1).to_numpy(int)}
    for role in ("stimulus", "response"):
        if heading := draft.likeliest(role):
            found[role] = sample.ids(heading)
    for role in ("confidence", *RESPONSE_TIMES):
        if (heading := draft.likeliest(role)) and role not in draft.later:
            found[role] = sample.numbers(heading).to_numpy()
    return found


def _follows(sample: Sample, heading: str, results: dict[str, np.ndarray]) -> bool:
    """Whether the column only restates the stimulus, or follows from what people did."""
    ids = sample.ids(heading)
    if determines([results["correct"]], ids) or alike(results.get("stimulus", ids * 0), ids):
        return True
    if _is_named(heading):
        return False
    choice = [results[role] for role in ("correct", "stimulus", "response") if role in results]
    if determines(choice, ids):
        return True
    for role in (role for role in ("confidence", *RESPONSE_TIMES) if role in results):
        # Its levels are ranges of the measure, perhaps for each person or for each outcome.
        groups = [sample.people, results["correct"], ids]
        ends = pd.Series(results[role]).groupby(groups).agg(["min", "max"]).dropna()
        ends = ends.sort_values("min")
        before = ends["max"].groupby(level=[0, 1]).shift()
        if before.count() and not (before >= ends["min"]).any():
            return True
    return False


def _choose(draft: Draft, sample: Sample, kind: str, sizes: dict[str, int]) -> None:
    """Take the columns that are named as factors. Ask if another could be one too."""
    ids = {h: sample.ids(h) for h in sizes if not _is_incidental(h)}

    def crossed(headings: list[str]) -> bool:
        return _crossed([ids[heading] for heading in headings], sample.people, kind)

    chosen: list[str] = []
    doubtful: list[str] = []
    # With the fewest levels first, two factors are preferred to a column that joins them.
    for heading in sorted(ids, key=lambda h: (not _is_named(h), sizes[h], sample.is_numeric(h))):
        others = [ids[other] for other in [*chosen, *doubtful]]
        nested = any(determines([ids[heading]], other) for other in others)
        if nested or (others and determines(others, ids[heading])) or not crossed([heading]):
            continue
        whole = (ids[heading] >= 0).mean() > 0.9 or kind == "between"
        fits = whole and len(chosen) < MOST_GUESSED and crossed([*chosen, heading])
        if fits and _is_named(heading):
            chosen.append(heading)
        elif fits or _is_named(heading):
            doubtful.append(heading)
    if not chosen and not doubtful and len(np.unique(sample.people)) > 1:
        doubtful = [heading for heading in ids if _is_named(heading)]
    chosen = [heading for heading in sizes if heading in chosen]
    if doubtful:
        room = len(chosen) < MOST_FACTORS
        offers = [Offer([*chosen, h], f"{h}: {sample.describe(h)}") for h in doubtful if room]
        question = "Which of these are factors of the design? Any list of headings will do."
        draft.ask(kind, question, [Offer(chosen, "without them"), *offers])
    else:
        draft.set(kind, chosen)
    if rest := [f"{h} ({sizes[h]} levels)" for h in sizes if h not in (*chosen, *doubtful)]:
        draft.remark(kind, f"Not taken: {', '.join(rest)}.")


def _crossed(factors: list[np.ndarray], people: np.ndarray, kind: str) -> bool:
    """Whether an ANOVA could be run on these factors."""
    known = np.logical_and.reduce([ids >= 0 for ids in factors])
    count = prod(len(pd.unique(ids[ids >= 0])) for ids in factors)
    cell, person = combined([ids[known] for ids in factors]), people[known]
    first = ~pd.Series(combined([cell, person])).duplicated().to_numpy()
    if kind == "between":
        groups = np.bincount(cell[first])
        return len(groups) == count and groups.min() >= 2
    complete = (np.bincount(person[first]) == count).sum()
    return complete >= max(2, COMPLETE * len(pd.unique(people)))


def _difficulty(draft: Draft, sample: Sample, within: list[str], scores: pd.Series) -> None:
    found = {}
    for heading in (h for h in within if _is_named(h)):
        levels = sample.levels(heading, MOST_LEVELS)
        if set(levels) <= set(EASE):
            draft.set("levels", {heading: sample.spelt(heading, sorted(levels, key=EASE.index))})
            draft.set("difficulty", {"column": heading, "harder": "higher"})
            return
        values = sample.numbers(heading)[scores.notna()]
        graded = has(heading, DIFFICULTY) or words(heading) == ("stimulus", "value")
        # A signed strength also says which answer is right.
        if graded and values.nunique() == len(levels) and values.min() >= 0 and scores.std() > 0:
            found[heading] = values.rank().corr(scores) * values.count() ** 0.5
    clear = sorted((h for h in found if abs(found[h]) > CLEAR), key=lambda h: -abs(found[h]))
    if clear:
        harder = "higher" if found[clear[0]] < 0 else "lower"
        others = f"Accuracy also follows {', '.join(clear[1:])}." if clear[1:] else ""
        draft.set("difficulty.column", clear[0], others)
        draft.set("difficulty.harder", harder, "Told from accuracy.")
