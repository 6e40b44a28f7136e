"""The values of the trial that really came before each one.

They are taken before any rule under `exclude` applies, so an excluded trial still lends its own. A
trial has none if the one before it was never read as a trial, as after a timeout.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from conflab.lab.reading.clues import BLOCK, SESSION, TRIAL
from conflab.lab.reading.identity import Sittings
from conflab.lab.reading.ledger import Ledger
from conflab.lab.reading.selection import like_decisions
from conflab.lab.reading.table import Rows, Settings


def earlier_values(
    trials: pd.DataFrame, everything: Rows, sittings: Sittings, ledger: Ledger, settings: Settings
) -> Mapping[str, pd.Series]:
    """`trials` are indexed by their place in `everything`, and `sittings` has a number for each."""
    if "earlier" not in settings:
        return {}
    rows = everything.only(ledger.trials)
    keys = [sittings.number, *(rows.cells[name] for name in [SESSION] if name in rows.cells)]
    run = trials.groupby(keys).ngroup()
    # Counting the trials that were left out too, each one's place among its identifier's.
    who = everything.cells[everything.who]
    counted = pd.Series(_were_trials(everything, ledger, settings), who.index)
    place = counted.groupby(who.where(who != "").ffill(), dropna=False).cumsum()[trials.index]
    follows = (place.groupby(run).diff() == 1) & ~_after_a_gap(rows, run)
    found = {}
    for name, (source, lag) in settings["earlier"].items():
        if source in trials:  # The regression itself says what is lacking.
            found[name] = trials[source]
            for _ in range(lag):
                found[name] = found[name].groupby(run).shift().where(follows)
    return found


def _were_trials(rows: Rows, ledger: Ledger, settings: Settings) -> np.ndarray:
    """`keep` and `drop` remove both trials and other screens. A kind of row is one or the other."""
    alike = like_decisions(rows, ledger.trials, settings["columns"])
    if not alike.any() and isinstance(rating := settings["columns"].get("confidence"), str):
        alike = (rows.cells[rating] != "").to_numpy()
    picking = [rows.cells[heading] for key in ("keep", "drop") for heading in settings.get(key, {})]
    if picking:
        alike = alike | (pd.Series(alike).groupby(picking).transform("mean") > 0.5).to_numpy()
    return (
        ledger.trials
        | ledger.among("no_response", "missing")
        | ledger.among("keep", "drop") & alike
    )


def _after_a_gap(rows: Rows, run: pd.Series) -> pd.Series | bool:
    """Where the file's own trial numbers show that a trial was removed before we read it."""
    if TRIAL not in rows.cells:
        return np.False_
    number = rows.as_numbers(TRIAL)
    block = [run, *(rows.cells[name] for name in [BLOCK] if name in rows.cells)]
    step = number.groupby(block).diff()
    # Numbers that start again, as in each block, repeat. In a file that was sorted, they only fall.
    repeated = number.groupby([*block, number]).transform("size") > 1
    complaint = (
        "is lower than the trial number in the row before, so previous() cannot trust the order "
        "of the rows. Sort them by trial, or rename the column if it does not count trials"
    )
    restarts = repeated.groupby(block).transform("any")
    rows.require(~(step < 0) | restarts, TRIAL, complaint)
    # Some programs number their screens, and not their trials.
    return (step > 1) & (step.median() == 1)
