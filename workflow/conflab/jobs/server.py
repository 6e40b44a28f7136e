"""Fork the jobs of a local run from one process, so that each library is imported once.

Most jobs take less time than importing pandas. Each still has a process of its own, and starts
from a server that has computed nothing, so no job can affect another.
"""

import atexit
import gc
import json
import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from conflab.engine.environment import Python
from conflab.jobs.execute import execute, read_request
from conflab.jobs.handover import ADDRESS, DECLINED, STREAMS
from conflab.jobs.preload import USUAL_RECIPES, preload

# The environment variable that describes a server that was started before the run.
AHEAD = "CONFLAB_SERVER_AHEAD"
_OWN_PYTHON = Python(sys.executable, {})
# Snakemake sets these for a job, but the libraries read them when the server imports them.
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}


class Server(NamedTuple):
    address: str
    process: int
    # The server ends when this descriptor closes, which it does however our process ends.
    lifeline: int

    def stop(self) -> None:
        os.close(self.lifeline)
        with suppress(ChildProcessError):  # It has died, and `subprocess` has noticed.
            os.waitpid(self.process, 0)
        shutil.rmtree(Path(self.address).parent, ignore_errors=True)


def start(python: Python) -> None:
    """Serve the jobs that this process starts, until it ends. Without a server they run alone."""
    ahead = json.loads(os.environ.pop(AHEAD, "null"))
    server = Server(*ahead) if ahead and python == _OWN_PYTHON else _launch(python)
    if server:
        atexit.register(server.stop)
        os.environ[ADDRESS] = server.address


def start_ahead() -> None:
    """Load a lab's libraries on a spare core, while this process plans and becomes Snakemake."""
    if server := _launch(_OWN_PYTHON, "--ahead"):
        os.set_inheritable(server.lifeline, True)
        os.environ[AHEAD] = json.dumps(server)


def _launch(python: Python, *options: str) -> Server | None:
    if sys.platform != "linux":  # The system libraries of macOS do not survive a fork.
        return None
    folder = tempfile.mkdtemp(prefix="conflab-")  # Only this user can enter it.
    address = str(Path(folder, "jobs"))
    with socket.socket(socket.AF_UNIX) as listener, suppress(OSError):
        listener.bind(address)
        listener.listen()
        theirs, ours = os.pipe()
        process = subprocess.Popen(
            [python.executable, "-m", __name__, str(listener.fileno()), *options],
            env=os.environ | python.variables | ONE_THREAD,
            pass_fds=[listener.fileno()],
            stdin=theirs,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        os.close(theirs)
        return Server(address, process.pid, ours)
    shutil.rmtree(folder)
    return None


def load_while_idle(listener: socket.socket) -> None:
    for recipe in USUAL_RECIPES:
        if select.select([listener, sys.stdin], [], [], 0)[0]:
            return
        preload(recipe)


def serve(listener: socket.socket) -> None:
    while listener in select.select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as client:
            message, streams, _, _ = socket.recv_fds(client, 8192, len(STREAMS))
            module, _, environment = os.fsdecode(message).partition(" ")
            if environment != os.path.realpath(sys.prefix):
                client.send(DECLINED)
            else:
                recipe, files = read_request(streams[0])
                preload(recipe)
                gc.freeze()  # A garbage collection in the job would copy all shared memory.
                if os.fork() == 0:
                    listener.close()
                    _become_job(client, streams, module, recipe, files)
        for stream in streams:
            os.close(stream)
        _collect_ended_jobs()
    _collect_ended_jobs()


def _become_job(client: socket.socket, streams: list[int], *request: Any) -> NoReturn:
    status = 1
    try:
        for theirs, ours in zip(streams, STREAMS, strict=True):
            os.dup2(theirs, ours)
        threading.Thread(target=_end_with, args=[client]).start()
        status = execute(*request)
    except Exception:
        traceback.print_exc()
    finally:
        try:
            sys.stdout.flush()
            client.send(bytes([status]))
        finally:
            os._exit(status)


def _end_with(client: socket.socket) -> None:
    """End this job if the command that handed it over is killed, as Snakemake does to stop it."""
    client.recv(1)
    os._exit(1)


def _collect_ended_jobs() -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


if __name__ == "__main__":
    with socket.socket(fileno=int(sys.argv[1])) as inherited:
        if "--ahead" in sys.argv:
            load_while_idle(inherited)
        serve(inherited)
        shutil.rmtree(Path(inherited.getsockname()).parent, ignore_errors=True)
    os._exit(0)  # Unloading the libraries would only keep the user waiting.
