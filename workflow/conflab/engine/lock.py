"""One run at a time in a folder.

Snakemake's own lock is a set of files. Two runs that start together can both pass it, and a run
that is killed leaves it behind. The system's lock on an open file has neither fault.
"""

import fcntl
import os
import socket
import sys
import time
from pathlib import Path

from conflab.engine.snakemake_internals import LOCKS

LOCK = Path(".snakemake/running")
BUSY = (
    "Error: another run is working in this folder. Let it finish or stop it, then run again; "
    "what it has made will be kept."
)


def clear_if_abandoned() -> None:
    """Remove the locks of a dead run. Only its own host can be sure that it is dead."""
    try:
        with LOCK.open("r+") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if file.read() == socket.gethostname():
                for stale in LOCKS.iterdir():
                    stale.unlink()
    except OSError:  # No run yet, a live one, or a file system without locks.
        pass


def hold() -> None:
    """Take the lock until this process ends, or exit if another run has it."""
    descriptor = os.open(LOCK, os.O_RDWR | os.O_CREAT, 0o666)
    if not _take(descriptor):
        time.sleep(0.5)  # A dry run holds it for a moment, in clear_if_abandoned.
        if not _take(descriptor):
            sys.exit(BUSY)
    os.ftruncate(descriptor, 0)
    os.write(descriptor, socket.gethostname().encode())


def _take(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:  # A file system without locks has only Snakemake's.
        pass
    return True
