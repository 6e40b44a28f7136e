"""Give a job to its run's server. Every job starts here, so this module imports almost nothing."""

import _socket  # The wrapper `socket` would add a quarter to the time of starting a job.
import os
import struct
import sys
from contextlib import closing

# The environment variable that holds the path of the server's socket.
ADDRESS = "CONFLAB_SERVER"
# Standard input, output and error.
STREAMS = (0, 1, 2)
# The server's answer to a job of another Python environment, such as a rule's own conda one.
DECLINED = b"?"


def hand_over(module: str) -> int | None:
    """The job's exit status, or None if there is no server to take it."""
    with closing(_socket.socket(_socket.AF_UNIX)) as server:
        try:
            server.connect(os.environ[ADDRESS])
        except (KeyError, OSError):
            return None
        streams = _socket.SOL_SOCKET, _socket.SCM_RIGHTS, struct.pack("3i", *STREAMS)
        server.sendmsg([os.fsencode(f"{module} {os.path.realpath(sys.prefix)}")], [streams])
        status = server.recv(1)
    if status == DECLINED:
        return None
    return status[0] if status else 1  # A job that is killed sends nothing.
