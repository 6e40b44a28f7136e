"""Time conflab's features, and print one Markdown table."""

import argparse
import os
import platform
import re
import secrets
import sys
import time
import traceback
from pathlib import Path

import table
from calibration import command as calibration
from conflab.errors import suggestion
from conflab.seeds import stable_rng
from sections import (
    built_in,
    dynamic,
    fits,
    group,
    lab,
    libraries,
    likelihoods,
    regression,
    two_choice,
    whole,
)
from timing import loop

# Each takes a random generator and yields rows. Its docstring's first line is its help.
SECTIONS = {
    "studies": whole.studies,
    "demo": whole.demo,
    "tests": whole.tests,
    "first_run": lab.first_run,
    "fits": fits.fits,
    "likelihoods": likelihoods.likelihoods,
    "boundaries": fits.stopping,
    "two_choice": two_choice.two_choice,
    "dynamic": dynamic.dynamic,
    "group": group.group,
    "statistics": libraries.statistics,
    "regression": regression.regressions,
    "lab": lab.analyses,
    "lab_models": lab.models,
    "workflow": built_in.workflow,
    "scale": built_in.scale,
}
GROUPS = {"whole": list(SECTIONS)[:3], "features": list(SECTIONS)[3:]}


def main() -> None:
    if sys.argv[1:2] == ["calibration"]:
        calibration.main(sys.argv[2:])
        return
    names, seed = _arguments()
    print("# Benchmarks\n")
    print(f"{_machine()}. A loop took {loop():.2f} s.  ")
    print(f"`benchmarks/run {' '.join([*names, '--seed', str(seed)])}`\n")
    print(table.LEGEND, table.HEADER, sep="\n\n", flush=True)
    failed = []
    for name in dict.fromkeys(s for n in names or SECTIONS for s in GROUPS.get(n, [n])):
        started = time.perf_counter()
        try:
            # So that a section gets the same inputs alone as among the others.
            for row in SECTIONS[name](stable_rng(seed, name)):
                print(row, flush=True)
        except Exception:
            traceback.print_exc()
            failed.append(name)
        print(f"({name} took {time.perf_counter() - started:.0f} s)", file=sys.stderr)
    if failed:
        sys.exit(f"These sections did not finish: {', '.join(failed)}.")


def _arguments() -> tuple[list[str], int]:
    helps = {name: section.__doc__.splitlines()[0] for name, section in SECTIONS.items()}
    helps |= {name: ", ".join(sections) for name, sections in GROUPS.items()}
    parser = argparse.ArgumentParser(
        prog="benchmarks/run",
        description=__doc__,
        epilog="sections:\n"
        + "\n".join(f"  {name:<13}{text}" for name, text in helps.items())
        + "\n\nFor the error rates of the statistics, see benchmarks/run calibration --help.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="sections; by default, all")
    parser.add_argument("--seed", type=int, help="of the generated inputs; by default, a fresh one")
    given = parser.parse_intermixed_args()
    for name in given.names:
        if name not in helps:
            parser.error(f"There is no section '{name}'. {suggestion(name, helps)}")
    return given.names, secrets.randbelow(10**9) if given.seed is None else given.seed


def _machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text() if info.exists() else "")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{cores} cores of {model[1] if model else platform.machine()}, {memory:.0f} GB, "
        f"{platform.system()}, Python {platform.python_version()}"
    )


if __name__ == "__main__":
    main()
