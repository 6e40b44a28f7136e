"""A terminal gets one line of progress and then the summary. Anything else gets the log."""

import io
import os
import pty
import re
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from conflab.engine.progress import ERASE_LINE, Progress
from harness import Workdir

TRIALS = "results/demo/dual_decision/experiments/study1_gdp/trials.csv"


def in_terminal(folder, *arguments):
    """All that a run wrote, and the lines that it left on the screen."""
    ours, theirs = pty.openpty()
    folder.prefix = ["env", "TERM=xterm"]
    run, written = folder.start(*arguments, stdout=theirs, stderr=theirs), b""
    os.close(theirs)
    with suppress(OSError):  # Linux ends a terminal's output with an error.
        while chunk := os.read(ours, 4096):
            written += chunk
    os.close(ours)
    run.wait()
    lines = (line.rpartition(ERASE_LINE)[2] for line in written.decode().split("\r\n"))
    return written.decode(), [line for line in lines if line.strip()]


def test_a_terminal_shows_progress_and_the_log_goes_to_its_file(tmp_path):
    folder = Workdir(tmp_path)
    written, screen = in_terminal(folder, TRIALS)
    assert re.search(r"\[[#-]+\] \d of 2 jobs", written)
    assert len(screen) <= 3 and screen[-1].startswith("Finished in about")
    [log] = (tmp_path / ".snakemake" / "log").iterdir()
    assert "2 of 2 steps" in log.read_text()
    folder.config["full_log"] = True
    written, _ = in_terminal(folder, TRIALS, "--force")
    assert "1 of 1 steps" in written and ERASE_LINE not in written


def test_a_failure_is_left_on_the_terminal(tmp_path):
    _, screen = in_terminal(Workdir(tmp_path), "data/comay2023/data_experiment1.csv")
    assert "could not be downloaded" in "".join(screen) and "printf" not in "".join(screen)
    assert len(screen) < 15


@given(st.lists(st.sampled_from([5, 10, 30]), min_size=2, max_size=8), st.sampled_from([1, 2]))
def test_the_time_left_is_exact_for_a_run_at_a_steady_pace(seconds, slowness):
    progress, now = Progress(io.StringIO(), lambda: dict(enumerate(seconds))), 0
    for job, own in enumerate(seconds[:-1]):
        progress.start([job], now)
        now += slowness * own
        progress.end(job)
    left = f"{len(seconds) - 1} of {len(seconds)} jobs, about {slowness * seconds[-1]} s left"
    assert progress.line(now).endswith(left)
