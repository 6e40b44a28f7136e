"""Run each bench_*.py file's `measurements()` and print them as a Markdown table."""

import importlib
import sys
from pathlib import Path

from conflab.errors import suggestion


def main(names: list[str]) -> None:
    files = sorted(Path(__file__).parent.glob("bench_*.py"))
    known = [file.stem.removeprefix("bench_") for file in files]
    for name in set(names) - set(known):
        sys.exit(f"There is no benchmark '{name}'. {suggestion(name, known)}")
    print("| Benchmark | Measured | Result | Target |\n|---|---|---|---|")
    for name in names or known:
        for row in importlib.import_module(f"bench_{name}").measurements():
            print(f"| {name} | {row.what} | {row.result} | {row.target} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
