"""Run checks on every core, judge them, and print the table."""

import sys
import time
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor

import pandas as pd

from calibration.harness import LIMIT, all_checks, totals

# A rate of 6% in 1,000 data sets has a standard error of 0.75%, so among hundreds of cases chance
# alone would cross the limit. While a rate is close to it, that scenario's data sets are doubled,
# at most this often. Every case is judged on all of its data sets.
DOUBLINGS = 4
# A case that arises less often than this has no rate to speak of.
FEWEST = 100
# Data sets in one job.
JOB = 500
HEADER = (
    "| Test or interval | Cases | Data sets each | Rate, % | Most rejections or misses | Holds |\n"
    "|---|--:|--:|--:|---|---|"
)


def run(names: Iterable[str], seed: int, data_sets: int | None = None) -> pd.DataFrame:
    """A row for each case of the named checks. `data_sets` replaces each check's own number."""
    checks = all_checks()
    spans = {
        (name, index): (0, data_sets or checks[name].data_sets)
        for name in names
        for index in range(len(checks[name].scenarios))
    }
    cases = _count(spans, seed)
    for _ in range(0 if data_sets else DOUBLINGS):
        doubtful = set(_close_to_limit(cases)[["check", "scenario"]].itertuples(index=False))
        spans = {
            (name, index): (done, 2 * done)
            for (name, index), (_, done) in spans.items()
            if (name, str(checks[name].scenarios[index])) in doubtful
        }
        if spans:
            cases = totals([cases, _count(spans, seed)])
    return cases


def failures(cases: pd.DataFrame) -> pd.DataFrame:
    """The cases above the limit, and those of a method that never gave a result."""
    silent = cases.groupby("method")["results"].transform("sum") == 0
    above = (cases["rate"] > LIMIT) & (cases["results"] >= FEWEST)
    return cases[(above | silent) & ~cases["reference"]]


def markdown(cases: pd.DataFrame) -> str:
    """A row for each method, with the range of its rates over scenarios and parts."""
    failed, lines = set(failures(cases)["method"]), [HEADER]
    ordered = cases.sort_values("reference", kind="stable")
    for (method, kind, reference), own in ordered.groupby(
        ["method", "kind", "reference"], sort=False
    ):
        worst = own.loc[own["rate"].fillna(-1).idxmax()]
        shown = 100 * (own["rate"] if kind == "test" else 1 - own["rate"])
        verdict = "yes" if own["results"].max() >= FEWEST else "too rare to judge"
        cells = (
            method,
            str(len(own)),
            _range(own["results"], ",d"),
            f"{'rejected' if kind == 'test' else 'covered'} {_range(shown, '.1f')}",
            "; ".join(filter(None, [worst["scenario"], worst["part"]])).replace("|", r"\|"),
            "not judged" if reference else "**no**" if method in failed else verdict,
        )
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def _close_to_limit(cases: pd.DataFrame) -> pd.DataFrame:
    """From one standard error below the limit to three above it."""
    distance = (cases["rate"] - LIMIT) / (LIMIT * (1 - LIMIT) / cases["results"]) ** 0.5
    return cases[distance.between(-1, 3) & ~cases["reference"]]


def _range(values: pd.Series, style: str) -> str:
    return " to ".join(dict.fromkeys(format(end, style) for end in (values.min(), values.max())))


def _count(spans: dict[tuple[str, int], tuple[int, int]], seed: int) -> pd.DataFrame:
    jobs = [
        (name, index, seed, start, min(start + JOB, stop))
        for (name, index), (first, stop) in spans.items()
        for start in range(first, stop, JOB)
    ]
    with ProcessPoolExecutor() as pool:
        counts, seconds = zip(*pool.map(_job, *zip(*jobs, strict=True)), strict=True)
    spent = pd.Series(seconds).groupby([job[0] for job in jobs], sort=False).sum()
    print("CPU seconds:", ", ".join(f"{n} {s:.0f}" for n, s in spent.items()), file=sys.stderr)
    return totals(counts)


def _job(name: str, index: int, seed: int, start: int, stop: int) -> tuple[pd.DataFrame, float]:
    check, started = all_checks()[name], time.process_time()
    return check.count(check.scenarios[index], seed, start, stop), time.process_time() - started
