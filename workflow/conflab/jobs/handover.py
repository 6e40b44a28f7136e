"""Give a job to its run's server. Every job starts here, so this module imports almost nothing."""

import os
import socket

# The environment variable that holds the path of the server's socket.
ADDRESS = "CONFLAB_SERVER"
# Standard input, output and error.
STREAMS = (0, 1, 2)


def hand_over() -> int | None:
    """The job's exit status, or None if there is no server to take it."""
    with socket.socket(socket.AF_UNIX) as server:
        try:
            server.connect(os.environ[ADDRESS])
        except (KeyError, OSError):
            return None
        socket.send_fds(server, [b"."], STREAMS)
        status = server.recv(1)
    return status[0] if status else 1  # A job that is killed sends nothing.
