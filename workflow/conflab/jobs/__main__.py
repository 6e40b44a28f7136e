"""Run one job. Its rule sends [RECIPE, FILES] as JSON to standard input."""

import sys

from conflab.jobs.handover import hand_over


def main() -> int:
    if (status := hand_over()) is not None:
        return status
    from conflab.jobs.execute import execute, read_request

    return execute(*read_request(sys.stdin.fileno()))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("Error: the run was interrupted. Run it again; finished results are kept.")
