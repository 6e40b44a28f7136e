"""Simulate each default test and interval where the truth is known, and print their error rates."""

import argparse
import secrets
import sys
from pathlib import Path

from calibration import suite
from calibration.harness import LIMIT, all_checks
from conflab.errors import suggestion


def main(arguments: list[str]) -> None:
    checks = all_checks()
    parser = argparse.ArgumentParser(prog="benchmarks/run calibration", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CHECK", help=f"{', '.join(checks)}; or all")
    parser.add_argument("--seed", type=int, help="of the simulated data; by default, a fresh one")
    parser.add_argument("--data-sets", type=int, help="in each scenario, for a first look")
    parser.add_argument("--cases", type=Path, metavar="CSV", help="save every case's rate here")
    given = parser.parse_intermixed_args(arguments)
    for name in given.names:
        if name not in checks:
            parser.error(f"There is no check '{name}'. {suggestion(name, checks)}")
    if given.data_sets is not None and given.data_sets < 1:
        parser.error("--data-sets must be at least 1.")
    seed = secrets.randbelow(10**9) if given.seed is None else given.seed
    fewer = ["--data-sets", str(given.data_sets)] if given.data_sets else []
    print(f"`{' '.join([parser.prog, *given.names, *fewer, '--seed', str(seed)])}`\n", flush=True)
    cases = suite.run(given.names or checks, seed, given.data_sets)
    print(suite.markdown(cases))
    if given.cases:
        cases.to_csv(given.cases, index=False)
    failed = suite.failures(cases)[["method", "scenario", "part", "results", "rate"]]
    if len(failed):
        listed = failed.to_string(index=False, float_format="{:.1%}".format)
        sys.exit(f"\nThese cases err in more than {LIMIT:.0%} of data sets:\n{listed}")
