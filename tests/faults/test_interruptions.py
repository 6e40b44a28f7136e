import fcntl
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from conflab.engine import lock
from conflab.errors import DISK_FULL
from conflab.jobs.job import Job


def test_a_run_killed_during_a_fit_resumes_without_being_unlocked(small, clean_fits, tmp_path):
    run = small.start_and_stall(tmp_path, ".pickle", after="*.pickle", start_new_session=True)
    os.killpg(run.pid, signal.SIGKILL)
    run.communicate()
    (finished,) = small.batches.glob("*.pickle")
    made = finished.stat().st_ino, finished.stat().st_mtime_ns
    assert list(small.batches.glob(".*partial*"))
    assert not (small.path / small.fits).exists()
    assert list((small.path / lock.LOCKS).iterdir())

    assert small.build(small.fits).tables() == clean_fits
    assert (finished.stat().st_ino, finished.stat().st_mtime_ns) == made
    assert not list(small.batches.glob(".*partial*"))


def test_a_job_that_outlived_its_run_cannot_replace_a_newer_result(tmp_path):
    old, new = (Job({}, {}, {"fits": tmp_path / "fits.csv"}, {}) for _ in range(2))
    with pytest.raises(FileNotFoundError), old.all_or_nothing():
        old.draft("fits").write_text("old")
        with new.all_or_nothing():
            new.draft("fits").write_text("new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["new"]


def test_of_two_runs_started_at_once_one_works(make_small, clean_fits):
    small = make_small(batch_size=100)
    runs = [small.start(small.fits) for _ in range(2)]
    outputs = [run.communicate()[0] for run in runs]
    assert sum(output.count("(Rule: fit)") for output in outputs) == 1
    for run, output in zip(runs, outputs, strict=True):
        refusals = ("another run is working in this folder", "Directory cannot be locked")
        assert run.returncode == 0 or any(words in output for words in refusals)
    assert small.tables() == clean_fits


def test_only_the_locks_of_a_run_known_to_be_dead_are_cleared(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lock.LOCKS.mkdir(parents=True)
    (theirs := lock.LOCKS / "0.output.lock").touch()
    lock.LOCK.write_text("another-login-node")
    lock.clear_if_abandoned()
    lock.LOCK.write_text(os.uname().nodename)
    with lock.LOCK.open() as live:
        fcntl.flock(live, fcntl.LOCK_EX)
        lock.clear_if_abandoned()
        with pytest.raises(SystemExit, match="another run is working"):
            lock.hold()
    assert theirs.exists()
    lock.clear_if_abandoned()
    assert not theirs.exists()


@pytest.fixture
def small_disk(make_small):
    """A working folder on a 4 MB file system that only this test sees."""
    small = make_small(batch_size=100)
    mount = 'mount -t tmpfs -o size=4m none "$0" && echo ready && exec cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, small.path]
    if sys.platform != "linux":
        pytest.skip("needs Linux, to make a small file system")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if holder.stdout.readline() != b"ready\n":
            pytest.skip("needs user namespaces, to make a small file system")
        enter = [f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials"]
        small.path = Path(f"/proc/{holder.pid}/root{small.path}")
        small.prefix = ["nsenter", *enter, f"--wd={small.path}"]
        yield small


def test_a_full_disk_is_named_and_the_next_run_finishes(small_disk, clean_fits, tmp_path):
    small, filler = small_disk, small_disk.path / "filler"
    run = small.start_and_stall(tmp_path, "fits.csv")
    with pytest.raises(OSError, match="No space left"):
        filler.write_bytes(bytes(5 * 2**20))
    (tmp_path / "stalled").unlink()
    output, _ = run.communicate()
    assert run.returncode and DISK_FULL in output, output
    finished = {name: data for name, data in clean_fits.items() if "fits" not in name}
    assert small.tables() == finished

    run = small.snakemake(small.fits)
    assert run.returncode and DISK_FULL in run.stdout and "Traceback" not in run.stdout
    filler.unlink()
    run = small.snakemake(small.fits)
    assert small.tables() == clean_fits and "(Rule: clean)" not in run.stdout
