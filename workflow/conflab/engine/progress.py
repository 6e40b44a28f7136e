"""One line in the terminal that shows how far a run has come, and the time left."""

import shutil
import threading
import time
from collections.abc import Callable
from typing import TextIO

BAR_WIDTH = 20
ERASE_LINE = "\r\033[K"
# No time is given before this many seconds, since the first jobs also load the libraries.
SETTLING_SECONDS = 5


class Progress:
    """`remaining` gives the expected seconds of each unfinished job, by its id."""

    def __init__(self, stream: TextIO, remaining: Callable[[], dict[int, float]]) -> None:
        self.stream, self.remaining = stream, remaining
        # What to show until the first job starts.
        self.status = ""
        self.expected: dict[int, float] = {}
        self.running: dict[int, float] = {}
        self.finished: set[int] = set()
        self.failed: set[int] = set()
        self.began: float | None = None
        # Held by whoever changes the counts or writes to the terminal.
        self.lock = threading.RLock()
        self._closed = threading.Event()

    def start(self, jobs: list[int], now: float) -> None:
        if self.began is None or any(job not in self.expected for job in jobs if type(job) is int):
            self.expected |= self.remaining()  # A checkpoint adds jobs as the run goes on.
        self.began = now if self.began is None else self.began
        self.running |= {job: now for job in jobs if job in self.expected}

    def end(self, job: int, *, failed: bool = False) -> None:
        self.running.pop(job, None)
        self.failed.discard(job)  # It may have been tried again.
        if job in self.expected:
            (self.failed if failed else self.finished).add(job)

    def line(self, now: float) -> str:
        if self.began is None or not self.expected:
            return self.status
        done = sum(self.expected[job] for job in self.finished | self.failed)
        # A running job counts for the time that it has had, but never as finished.
        done += sum(min(now - t, 0.9 * self.expected[job]) for job, t in self.running.items())
        share, elapsed = done / sum(self.expected.values()), now - self.began
        bar = ("#" * round(share * BAR_WIDTH)).ljust(BAR_WIDTH, "-")
        parts = [f"[{bar}] {len(self.finished)} of {len(self.expected)} jobs"]
        if self.failed:
            parts.append(f"{len(self.failed)} failed")
        if elapsed >= SETTLING_SECONDS and 0 < share < 1:
            parts.append(f"about {_in_words(elapsed * (1 - share) / share)} left")
        return ", ".join(parts)

    def outcome(self) -> str:
        """For a run that succeeded."""
        if self.began is None:
            return "Everything is up to date."
        return f"Finished in about {_in_words(time.monotonic() - self.began)}."

    def show_until_closed(self) -> None:
        def redraw() -> None:
            while not self._closed.wait(0.5):
                self.draw()

        threading.Thread(target=redraw, daemon=True).start()

    def draw(self) -> None:
        with self.lock:
            text = "" if self._closed.is_set() else self.line(time.monotonic())
            if text:  # The cursor is left at the start, so other output overwrites it.
                self._write(text[: shutil.get_terminal_size().columns - 1] + "\r")

    def erase(self) -> None:
        self._write("")

    def close(self) -> None:
        with self.lock:
            self._closed.set()
            self.erase()

    def _write(self, text: str) -> None:
        print(ERASE_LINE + text, end="", file=self.stream, flush=True)


def _in_words(seconds: float) -> str:
    if seconds < 90:
        return f"{max(5, 5 * round(seconds / 5))} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
