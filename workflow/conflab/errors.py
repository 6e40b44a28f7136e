"""Errors that the user can put right."""

import difflib
from collections.abc import Iterable

# The first line of every job's log, by which a later run knows that it may replace the file.
LOG_HEADING = "A log of conflab's. The job's next run replaces it.\n"
# Starts the message of a job that ended with an InputError, so that the workflow can repeat it.
LOG_PREFIX = "Error: "
# Starts the last line in the log of a job that succeeded.
DONE_PREFIX = "Done: "
DISK_FULL = (
    "The disk is full, or your quota is used up. Free some space, and run the same command again; "
    "finished results are kept."
)


class InputError(Exception):
    """Bad data or settings. The message names the cause and the remedy; no traceback is shown."""


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else all of them."""
    names = [str(name) for name in known]
    nearest = difflib.get_close_matches(wrong, names, n=1)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(names)}."
