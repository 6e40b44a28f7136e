"""Run one job. Its rule names the step's module, and pipes [RECIPE, FILES] to it as JSON."""

import sys

from conflab.jobs.handover import hand_over


def main(module: str) -> int:
    if (status := hand_over(module)) is not None:
        return status
    from conflab.jobs.execute import execute, read_request

    return execute(module, *read_request(sys.stdin.fileno()))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1]))
    except KeyboardInterrupt:
        sys.exit("Error: the run was interrupted. Run it again; finished results are kept.")
