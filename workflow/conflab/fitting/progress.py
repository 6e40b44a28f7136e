"""Progress lines for long jobs, plain enough for a log file or several jobs on one terminal."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
SECONDS_BETWEEN_LINES = 10


def with_progress(items: Sequence[Item], label: str) -> Iterator[Item]:
    started = last = time.monotonic()
    for done, item in enumerate(items):
        now = time.monotonic()
        if label and done and now - last > SECONDS_BETWEEN_LINES:
            left = (now - started) * (len(items) - done) / done
            print(f"{label}: {done} of {len(items)}, about {left:.0f} s left", file=sys.stderr)
            last = now
        yield item
