"""Jobs that are forked from a run's server behave as jobs that run alone."""

import json
import os
import signal
import subprocess
import sys

import pytest

from conflab.jobs.handover import ADDRESS
from harness import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the server")
STEPS = """
import os, sys, time
STATE = []
def count(path, settings, rng):
    STATE.append(1)
    path.write_text(f"{len(STATE)} {os.getppid()}")
def fail(path, settings, rng):
    raise ZeroDivisionError("the job's own fault")
def hang(path, settings, rng):
    print(os.getpid(), file=sys.stderr, flush=True)
    time.sleep(100)
"""
OWNER = f"""
import os, sys, time
from conflab.engine.environment import Python
from conflab.jobs import server
server.start(Python(sys.executable, {{}}))
print(os.environ["{ADDRESS}"], flush=True)
time.sleep(100)
"""


@pytest.fixture
def owner(tmp_path):
    """A process that stands for Snakemake, with the address of its server."""
    (tmp_path / "own_steps.py").write_text(STEPS)
    (tmp_path / "data").mkdir()
    options = {"cwd": tmp_path, "env": os.environ | {"TMPDIR": "."}, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", OWNER], text=True, **options) as process:
        process.address = os.path.relpath(tmp_path / process.stdout.readline().strip(), tmp_path)
        yield process
        process.kill()


def start_job(folder, address, function):
    settings = {"function": f"own_steps:{function}", "seed": 1, "file": "a"}
    recipe = {"step": "simulate_file", "modules": ["own_steps"], "settings": settings}
    settings["experiment_settings"] = {}
    files = {"inputs": {}, "outputs": {"file": "data/a"}, "untracked": {}, "wildcards": {}}
    (folder / "request").write_text(json.dumps([recipe, files]))
    with (folder / "request").open() as request:
        command = [sys.executable, "-m", "conflab.jobs", "conflab.steps.simulate_file"]
        options = {"cwd": folder, "env": os.environ | {ADDRESS: address}, "text": True}
        return subprocess.Popen(command, stdin=request, stderr=subprocess.PIPE, **options)


def has_ended(pid):
    state = subprocess.getoutput(f"cut -d' ' -f3 /proc/{pid}/stat 2> /dev/null")
    return state in ("", "Z")


def counted(folder, address):
    """How many jobs the job saw, and its parent."""
    job = start_job(folder, address, "count")
    assert "Done" in job.communicate()[1] and job.returncode == 0
    return tuple(map(int, (folder / "data/a").read_text().split()))


def test_jobs_share_a_server_but_no_state_and_a_failure_reaches_its_own_log(owner, tmp_path):
    seen, server = counted(tmp_path, owner.address)
    failed = start_job(tmp_path, owner.address, "fail")
    assert "ZeroDivisionError: the job's own fault" in failed.communicate()[1]
    assert failed.returncode == 1
    assert counted(tmp_path, owner.address) == (seen, server) == (1, server)
    assert server != os.getpid()


def test_a_killed_run_leaves_no_server_and_later_jobs_run_alone(owner, tmp_path):
    _, server = counted(tmp_path, owner.address)
    owner.kill()
    wait_until(lambda: has_ended(server), "the server's end", seconds=20)
    assert counted(tmp_path, owner.address) == (1, os.getpid())
    assert not list(tmp_path.glob("conflab-*"))


@pytest.mark.parametrize("victim", ["command", "job"])
def test_a_job_and_its_command_die_together(owner, tmp_path, victim):
    command = start_job(tmp_path, owner.address, "hang")
    job = int(command.stderr.readline())
    os.kill(command.pid if victim == "command" else job, signal.SIGKILL)
    command.communicate(timeout=20)
    assert command.returncode != 0
    wait_until(lambda: has_ended(job), "the job's end", seconds=20)


def test_a_figure_and_its_records_are_the_same_without_a_server(make_small, tmp_path):
    served, alone = make_small(), make_small()
    (too_long_for_a_socket := tmp_path / ("x" * 120)).mkdir()
    alone.prefix = ["env", f"TMPDIR={too_long_for_a_socket}"]
    figure = "results/demo/dual_decision/figures/criterion_shift.pdf"
    assert served.build(figure).contents() == alone.build(figure).contents()
    assert not list(too_long_for_a_socket.iterdir())
