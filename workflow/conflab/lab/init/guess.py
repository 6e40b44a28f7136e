"""Guess a study's settings from its data. What cannot be told is left as FILL_IN."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from conflab.lab.init import choices, people, practice, ratings, times
from conflab.lab.init.draft import Draft, Offer
from conflab.lab.init.dual import guess_dual_decision
from conflab.lab.init.factors import guess_factors
from conflab.lab.init.layouts import count_measures, lengthened, read_files
from conflab.lab.init.roles import best_column
from conflab.lab.init.sample import Sample
from conflab.lab.init.screens import Screens, find_screens
from conflab.trials.delimited import TextTable


def guess_study(files: Sequence[Path], sheet: str | None = None) -> tuple[Draft, int]:
    """The draft, with a Path wherever it names a file, and the number of participants seen."""
    draft, layouts = Draft(), read_files(files, sheet)
    if layouts.unread:
        draft.remark("data", f"The guesses rest on {len(files) - layouts.unread:,} of the files.")
    if long := lengthened(layouts.sample, sheet):
        draft.set("wide", True)
    sample = people.guess_participant(draft, long or layouts.sample)
    sample = _with_other_files(draft, sample, layouts.others)
    doubts: practice.Doubts = {}
    sample = practice.without_practice(draft, sample, doubts)

    dual = guess_dual_decision(draft, sample)
    screens = Screens(sample, sample, {}) if dual else find_screens(draft, sample)
    ratings.guess_rating(draft, screens, needed=not dual)
    trials = _with_measures(draft, screens.decisions)
    unscored = pd.Series(np.nan, trials.rows.cells.index)
    scores = unscored if dual else choices.guess_choices(draft, trials)
    times.guess_times(draft, screens)

    silent = choices.unanswered(draft, trials)
    answered = trials if silent.all() else trials.only(~silent)
    rated = screens.ratings if draft.later else answered
    # Codes are sought on all trials, since a run may count a trial that was taken for unanswered.
    timed = {"decision_rt": trials, "confidence_rt": screens.ratings if draft.later else trials}
    times.guess_units(draft, timed)
    if "confidence" in draft.candidates:
        ratings.guess_scale(draft, rated, scores)
    main = practice.ask_about_doubtful_trials(draft, answered, doubts)
    guess_factors(draft, main, scores[main.rows.cells.index])
    people.ask_about_reused_ids(draft, trials)
    if any(sample.holds(h, ["true"]).all() for h in sample.headings if h.lower() == "simulated"):
        draft.set("simulated", True)
    return draft, len(np.unique(trials.people))


def _with_measures(draft: Draft, sample: Sample) -> Sample:
    """Without instructions and pauses, and single rows of totals or units. A run checks those."""
    rows = np.bincount(sample.people)
    if np.median(rows[rows > 0]) > 2:
        sample = sample.only(rows[sample.people] > 1)
    headings = [best_column(sample, role) for role in ("correct", "response", "stimulus")]
    headings += [] if draft.later else [draft.likeliest("confidence")]
    filled = [sample.ids(heading) >= 0 for heading in headings if heading]
    return sample.only(np.logical_or.reduce(filled)) if filled else sample


def _with_other_files(draft: Draft, sample: Sample, tables: Sequence[TextTable]) -> Sample:
    """Join the table of participants, and skip the other files that hold no trials."""
    skipped, doubtful = [], False
    for table in tables:
        measures = count_measures(list(table.cells))
        free = "participants" not in draft.settings and measures < 2
        if free and (joined := people.with_table(draft, sample, table)):
            sample = joined
        else:
            skipped.append(table.path)
            doubtful |= measures > 1
    if doubtful:
        question = "These files have other headings than the rest, but some may hold trials."
        offers = [Offer(skipped, "leave them out"), Offer(None, "you made the headings agree")]
        draft.ask("skip_files", question, offers)
    elif skipped:
        draft.set("skip_files", skipped, "These have other headings, and no trials.")
    return sample
