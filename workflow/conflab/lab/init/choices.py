"""The outcome, the right answer and the answer given, checked against one another."""

from itertools import permutations

import numpy as np
import pandas as pd

from conflab.lab.init.draft import Draft, Offer
from conflab.lab.init.headings import Fit, fit
from conflab.lab.init.roles import (
    MOST_CATEGORIES,
    ask_for,
    beside,
    fitting,
    is_signed,
    outcomes,
    ranked,
    settle,
)
from conflab.lab.init.sample import BLANK, Sample, combined
from conflab.lab.init.words import has
from conflab.lab.reading.unanswered import TIMEOUT
from conflab.trials.columns import OUTCOMES

# A rule holds if it fails on fewer trials than this share, as where two keys were pressed at once.
SLIPS = 0.01
# With fewer trials than this, an unnamed column may agree with the answers by luck.
FEWEST_TRIALS = 24
MOST_ANSWERS = 100
# Agreement this many standard errors below chance shows that the codes are swapped.
CLEAR = 3
# Neither of two stimuli has this share of the trials.
EVEN = 0.58
# A rating follows a column if they correlate by this much.
FOLLOWS = 0.2
WRONGNESS = "incorrect error err wrong"


def guess_choices(draft: Draft, sample: Sample) -> pd.Series:
    """Returns each row's accuracy, as far as it can be told."""
    settle(draft, sample, "correct", _outcomes(sample))
    correct = draft.likeliest("correct")
    rating = draft.likeliest("confidence") if "confidence" not in draft.later else None
    stimuli, responses = (
        beside(sample, _categories(sample, role, [correct, rating]), correct)
        for role in ("stimulus", "response")
    )
    if correct and not (
        draft.is_open("correct") and _by_pair_alone(draft, sample, stimuli, responses)
    ):
        scores = outcomes(sample, correct)
        if draft.is_open("correct"):
            _ask_for_stimulus(draft, sample, stimuli)
        else:
            _other_outcomes(draft, sample, correct)
            _beside_outcome(draft, sample, scores, stimuli, responses)
        return scores
    if stimuli and responses:
        return _from_pair(draft, sample, stimuli, responses)
    _without_accuracy(draft, sample, stimuli, responses)
    return pd.Series(np.nan, sample.rows.cells.index)


def unanswered(draft: Draft, sample: Sample) -> np.ndarray:
    """The trials that a run will find to have no response."""
    found = np.zeros(len(sample), bool)
    for role in ("correct", "response"):
        if (heading := draft.likeliest(role)) and not draft.is_open(role):
            answers = sample.levels(draft.likeliest("stimulus") or heading, MOST_ANSWERS)
            real = set(answers) if "stimulus" in draft.candidates and role == "response" else set()
            codes = [v for v in sample.levels(heading, MOST_ANSWERS) if TIMEOUT.fullmatch(v)]
            signed = role == "correct" and is_signed(sample, heading)
            found |= sample.holds(heading, {*BLANK, *([] if signed else codes)} - real)
    return found


def _outcomes(sample: Sample) -> dict[str, Fit]:
    """`correct_response` may be coded 0 and 1 too, so it is none beside a better column."""
    fits = fitting(sample, "correct")
    clear = {heading: own for heading, own in fits.items() if own > Fit.POSSIBLE}
    return clear or {h: own for h, own in fits.items() if fit("stimulus", h, ()) < Fit.BEST}


def _categories(sample: Sample, role: str, taken: list[str | None]) -> dict[str, Fit]:
    """With a value on most trials, and not so many values that they are items or estimates."""
    most = min(MOST_ANSWERS, max(MOST_CATEGORIES, len(sample) // 10))
    fits = {h: own for h, own in fitting(sample, role).items() if h not in taken}
    counts = {h: sum(sample.levels(h, most).values()) for h in fits}
    return {h: own for h, own in fits.items() if counts[h] > max(counts.values()) / 2}


def _by_pair_alone(
    draft: Draft, sample: Sample, stimuli: dict[str, Fit], responses: dict[str, Fit]
) -> bool:
    """Withdraw the question about `correct` if a clear stimulus and response make it needless."""
    clear = [[h for h in fits if fits[h] > Fit.POSSIBLE] for fits in (stimuli, responses)]
    if [len(own) for own in clear] != [1, 1] or not _share_codes(sample, clear[0][0], clear[1][0]):
        return False
    del draft.settings["columns"]["correct"], draft.candidates["correct"]
    return True


def _other_outcomes(draft: Draft, sample: Sample, heading: str) -> None:
    if is_signed(sample, heading):
        draft.set("recode", {heading: {"-1": "0"}}, "-1 is taken for an error.")
        return
    others = [v for v in sample.levels(heading, MOST_CATEGORIES) if v not in (*OUTCOMES, *BLANK)]
    draft.add(
        "missing", heading, sample.spelt(heading, [v for v in others if TIMEOUT.fullmatch(v)])
    )
    if unknown := sample.spelt(heading, [v for v in others if not TIMEOUT.fullmatch(v)]):
        question = f"{heading} also holds {', '.join(unknown)}, which is neither right nor wrong."
        offers = [Offer({heading: unknown}, "no response"), Offer(None, "you 'recode' it")]
        draft.ask("no_response", question, offers)


def _beside_outcome(
    draft: Draft,
    sample: Sample,
    scores: pd.Series,
    stimuli: dict[str, Fit],
    responses: dict[str, Fit],
) -> None:
    """The stimulus is the column that, with the response, gives the outcome."""
    scored, right = sample.only(scores.notna()), scores.dropna().to_numpy() == 1
    taken = {heading for own in draft.candidates.values() for heading in own[:1]}
    unnamed = [h for h in sample.headings if h not in (*taken, *responses, *stimuli)]
    unnamed = [h for h in unnamed if len(scored) >= FEWEST_TRIALS and not right.all()]
    shown = [*stimuli, *(h for h in unnamed if len(scored.levels(h, MOST_CATEGORIES)) > 1)]
    pairs = [(s, r) for r in list(responses)[:MOST_CATEGORIES] for s in shown if s != r]
    for stimulus, response in pairs:
        if _share_codes(scored, stimulus, response) and _agree(scored, stimulus, response, right):
            draft.take("stimulus", stimulus)
            draft.take("response", response)
            _strays(draft, sample, response, set(scored.levels(stimulus, MOST_ANSWERS)))
            return
    clear = [heading for heading in responses if responses[heading] > Fit.POSSIBLE]
    for stimulus, response in pairs:
        if response in clear and _agree_in_other_codes(scored, stimulus, response, right):
            draft.take("stimulus", stimulus, f"The answer given follows, and {response} agrees.")
            _unnamed_timeouts(draft, sample, response, scores)
            return
    two = {h: own for h, own in stimuli.items() if len(scored.levels(h, 2)) == 2}
    if clear:
        _unnamed_timeouts(draft, sample, clear[0], scores)
        _ask_for_stimulus(draft, sample, two)
    else:
        settle(draft, sample, "stimulus", two)


def _ask_for_stimulus(draft: Draft, sample: Sample, stimuli: dict[str, Fit]) -> None:
    if two := [heading for heading in stimuli if len(sample.levels(heading, 2)) == 2]:
        ask_for(draft, sample, "stimulus", two)


def _share_codes(sample: Sample, stimulus: str, response: str) -> bool:
    shown, given = (sample.levels(heading, MOST_ANSWERS) for heading in (stimulus, response))
    given = {
        v: n for v, n in given.items() if v in shown or not (v in BLANK or TIMEOUT.fullmatch(v))
    }
    shared = [value for value in given if value in shown]
    return len(shared) > 1 and sum(given[value] for value in shared) > 0.6 * sum(given.values())


def _agree(sample: Sample, stimulus: str, response: str, right: np.ndarray) -> bool:
    shown, given = sample.values(stimulus), sample.values(response)
    answered = sample.holds(response, sample.levels(stimulus, MOST_ANSWERS)) & (shown != "")
    return bool(((shown == given) == right)[answered].all() and answered[right].mean() > 0.9)


def _agree_in_other_codes(sample: Sample, stimulus: str, response: str, right: np.ndarray) -> bool:
    """Whether each person has one key for each of two stimuli, and errs with the other key."""
    if len(sample.levels(stimulus, 2)) != 2:
        return False
    keys = sample.only(right).levels(response, MOST_ANSWERS)
    answered = sample.holds(response, set(keys) - set(BLANK))
    shown = sample.ids(stimulus)
    meant = (shown == shown.max()) == right
    key = combined([sample.people, sample.ids(response)])
    share = pd.Series(meant[answered]).groupby(key[answered]).transform("mean")
    return bool(np.minimum(share, 1 - share).mean() < SLIPS)


def _unnamed_timeouts(draft: Draft, sample: Sample, response: str, scores: pd.Series) -> None:
    """For a column of responses that the study file does not name."""
    best = scores.groupby(sample.values(response)).max()
    codes = [value for value in best.index[best == 0] if TIMEOUT.fullmatch(value)]
    if (scores[sample.filled(response)] == 0).any():
        codes += [value for value in best.index[best == 0] if value in BLANK]
    if "no_response" in draft.offers:
        return
    draft.add("no_response", response, sample.spelt(response, codes))
    if others := [value for value in best.index[best == 0] if value not in (*codes, *BLANK)]:
        question = f"{response} is {', '.join(others)} only on errors. Was there no response?"
        offers = [
            Offer({response: sample.spelt(response, [*codes, *others])}, "there was none"),
            Offer(draft.settings.get("no_response"), "these are real answers"),
        ]
        draft.ask("no_response", question, offers)


def _strays(draft: Draft, sample: Sample, response: str, answers: set[str]) -> None:
    """Responses that are never the right answer: codes for a timeout, or wrong options."""
    strays = [v for v in sample.levels(response, MOST_ANSWERS) if v not in (*answers, *BLANK)]
    correct = draft.likeliest("correct")
    scored = outcomes(sample, correct).notna().to_numpy() if correct else np.ones(len(sample), bool)
    codes = [
        v for v in strays if TIMEOUT.fullmatch(v) or not scored[sample.holds(response, [v])].any()
    ]
    draft.add("missing", response, sample.spelt(response, codes))
    if others := [value for value in strays if value not in codes]:
        count, spelt = sample.holds(response, others).sum(), sample.spelt(response, others)
        question = f"On {count:,} trials {response} is {', '.join(spelt)}, which is never right."
        real = Offer(spelt, "a real answer, which counts as an error")
        draft.ask("answers", question, [real, Offer(None, "it is listed under no_response")])
        offers = [Offer(None, "it is listed under answers"), Offer({response: spelt}, "left out")]
        draft.ask("no_response", question, offers)


def _from_pair(
    draft: Draft, sample: Sample, stimuli: dict[str, Fit], responses: dict[str, Fit]
) -> pd.Series:
    """With no column of outcomes, a trial is correct where the two agree."""
    pairs = [(s, r) for s in stimuli for r in responses if s != r and _share_codes(sample, s, r)]
    for place, (role, fits) in enumerate((("stimulus", stimuli), ("response", responses))):
        matched = {pair[place] for pair in pairs}
        own = {h: fits[h] if h in matched or not pairs else Fit.NONE for h in fits}
        if len(matched) == 1 and role == "stimulus":  # Sharing the answers' codes bears it out.
            own |= {h: Fit.LIKELY for h in matched if not sample.is_numeric(h)}
        settle(draft, sample, role, ranked(own))
    stimulus, response = draft.candidates["stimulus"][0], draft.candidates["response"][0]
    shown, given = sample.values(stimulus), sample.values(response)
    answers = sample.levels(stimulus, MOST_ANSWERS)
    scores = (shown == given).astype(float).where(given.isin(list(answers)) & (shown != ""))
    swapped = len(answers) == 2 and (0.5 - scores.mean()) * 2 * scores.count() ** 0.5 > CLEAR
    if not pairs or swapped:
        keys = [v for v in given.unique() if v not in BLANK and not TIMEOUT.fullmatch(v)]
        usual = pd.crosstab(given, shown).loc[keys].idxmax(axis=1)
        changes = dict(
            zip(sample.spelt(response, keys), sample.spelt(stimulus, usual), strict=True)
        )
        question = f"{response} and {stimulus} seem to have different codes. Which is which?"
        offers = [Offer({"response": changes}, "if people were mostly right")]
        draft.ask("recode", question, offers + [Offer(None, "the codes agree")] * bool(pairs))
        answers = dict.fromkeys(keys, 0)
        scores = (shown == given.map(usual)).astype(float).where(given.isin(keys))
    if not draft.is_open("response") and not draft.is_open("stimulus"):
        _strays(draft, sample, response, set(answers))
    return scores


def _without_accuracy(
    draft: Draft, sample: Sample, stimuli: dict[str, Fit], responses: dict[str, Fit]
) -> None:
    """Ask about any column that could be an outcome or a stimulus under another name."""
    rating = draft.likeliest("confidence")
    taken = {draft.likeliest(role) for role in draft.candidates}
    two = [h for h in sample.headings if h not in taken and len(sample.levels(h, 2)) == 2]
    two = [heading for heading in two if sample.varies_within_people(heading)]
    binary = [h for h in two if set(sample.levels(h, 2)) <= set(OUTCOMES)]
    if rating and not has(rating, "confidence") and "confidence" not in draft.later:
        # A rating from "sure new" to "sure old" follows the stimulus. It follows accuracy too,
        # but most trials are correct, whereas stimuli come about equally often.
        even = [h for h in two if max(sample.levels(h, 2).values()) < EVEN * len(sample)]
        ratings = sample.numbers(rating).reset_index(drop=True)
        follows = [h for h in even if abs(ratings.corr(pd.Series(sample.ids(h)))) > FOLLOWS]
        stimuli = dict.fromkeys(follows, Fit.POSSIBLE) | stimuli
    pairs = [
        (s, r) for s, r in permutations(two[:MOST_CATEGORIES], 2) if _share_codes(sample, s, r)
    ]
    # Any two flags share their codes, so one of a pair must be named, or the codes be words.
    pairs = [(s, r) for s, r in pairs if s in stimuli or r in responses or s not in binary]
    pairs = [(s, r) for s, r in pairs if s not in responses and r not in stimuli]
    if pairs:
        for place, role in enumerate(("stimulus", "response")):
            ask_for(draft, sample, role, list(dict.fromkeys(pair[place] for pair in pairs)))
    else:
        _ask_for_stimulus(draft, sample, stimuli)
    asked = {*stimuli, *responses, *(heading for pair in pairs for heading in pair)}
    binary = [heading for heading in binary if heading not in asked]
    if binary:
        ask_for(draft, sample, "correct", binary)
        for heading in (h for h in binary if has(h, WRONGNESS)):
            turned = f"{heading} marks errors, so also add recode: {{correct: {{0: 1, 1: 0}}}}."
            draft.remark("columns.correct", turned)
    elif "stimulus" not in draft.candidates:
        draft.remark("columns", "No column of accuracy was found. Add 'correct' if there is one.")
