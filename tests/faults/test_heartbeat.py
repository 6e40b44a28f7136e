"""The signs of life of a cluster's job. A node that really dies is tested in tests/cluster."""

import subprocess

import pytest

from conflab.engine import heartbeat


@pytest.fixture
def heart(tmp_path):
    return heartbeat.Heartbeat(tmp_path / "a lab's job", timeout=10)


def test_only_silence_after_a_first_beat_counts(heart, monkeypatch):
    def stopped_at(second):
        monkeypatch.setattr(heartbeat.time, "monotonic", lambda: second)
        return heart.has_stopped()

    assert not stopped_at(1) and not stopped_at(1000)  # In the queue.
    for beats, second in enumerate([2000, 3000], start=1):
        heart.beats.write_text("\n" * beats)
        assert not stopped_at(second) and not stopped_at(second + 10)
    assert stopped_at(3011)


def test_a_job_that_was_given_up_does_nothing_if_the_scheduler_restarts_it(heart):
    script = ["sh", "-c", f"{heart.command()} && echo finished || echo failed"]
    assert subprocess.run(script, capture_output=True).stdout == b"finished\n"
    assert heart.beats.read_bytes()
    heart.given_up.touch()
    assert subprocess.run(script, capture_output=True).stdout == b""
