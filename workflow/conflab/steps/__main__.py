"""Run one job. Its rule sends [RECIPE, FILES] as JSON to standard input."""

import sys

from conflab.steps.handover import hand_over

if __name__ == "__main__":
    status = hand_over()
    if status is None:
        from conflab.steps.execute import execute, read_request

        status = execute(*read_request(sys.stdin.fileno()))
    sys.exit(status)
