"""A row of the benchmark table, and whether it meets its targets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from math import isfinite

from timing import Cost, loop

# The most that ten times the input may cost, with room for the noise of a single timing.
LINEAR = 12
COLUMNS = (
    *("Feature", "Interface", "Input", "Time", "Peak memory"),
    *("Baseline", "Ratio", "Check", "Target", "Met"),
)
HEADER = f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|"
LEGEND = f"""\
`a / b` is the small input and the large one, ten times its size. Times are CPU times unless marked
as elapsed. A command's row includes start-up, imports and numba's compilation. A row of jobs sums
their logs, which include compilation, but not Snakemake or the imports that jobs share. Both give
the resident memory of the largest process. Python rows are warm calls, and `+` marks the most that
the call had allocated at once, by tracemalloc. The ratio is the baseline's time over ours. Linear
means at most {LINEAR} times as long on the large input."""


@dataclass(frozen=True)
class Baseline:
    name: str
    seconds: Sequence[float]


@dataclass(frozen=True)
class Check:
    """Of the answers, not of their cost."""

    found: str
    wanted: str
    passed: bool


@dataclass(frozen=True)
class Row:
    """`costs` has one for each size of input. The keywords after `check` are targets."""

    feature: str
    interface: str
    input: str
    costs: Sequence[Cost]
    _: KW_ONLY
    baseline: Baseline | None = None
    check: Check | None = None
    loops: Sequence[float] = ()  # for each size in turn
    megabytes: float | None = None
    ratio: float | None = None
    share: float | None = None  # of the baseline's time
    growth: float = LINEAR

    def __str__(self) -> str:
        targets, baseline = dict(self._targets()), self.baseline
        missed = ", ".join(target for target, met in targets.items() if not met)
        cells = (
            *(self.feature, self.interface, self.input, self._time(), self._memory()),
            f"{baseline.name}: {_durations(baseline.seconds)}" if baseline else "",
            " / ".join(map(self._ratio_in_words, self._ratios())),
            self.check.found if self.check else "",
            ", ".join(targets),
            f"**no**: {missed}" if missed else "yes" * bool(targets),
        )
        return f"| {' | '.join(cells)} |"

    def _time(self) -> str:
        elapsed = any(cost.elapsed for cost in self.costs)
        time = _durations([cost.seconds for cost in self.costs]) + " elapsed" * elapsed
        loops = " / ".join(_number(cost.seconds / loop()) for cost in self.costs)
        return f"{time} ({loops} loops)" if self.loops and loops else time

    def _memory(self) -> str:
        sizes = (f"{'+' * cost.traced}{_number(cost.megabytes)}" for cost in self.costs)
        return f"{' / '.join(sizes)} MB" if self.costs else ""

    def _ratios(self) -> list[float]:
        pairs = zip(self.baseline.seconds, self.costs, strict=True) if self.baseline else ()
        return [theirs / ours.seconds for theirs, ours in pairs]

    def _ratio_in_words(self, ratio: float) -> str:
        words = f"{1 / ratio:.2f} of it" if self.share else _number(ratio)
        return words + " (**slower**)" * bool(ratio < 1)

    def _targets(self) -> Iterator[tuple[str, bool]]:
        """What could not be measured is NaN or absent, and so meets no target."""
        times = [cost.seconds for cost in self.costs]
        if self.loops:
            met = _all(time <= most * loop() for time, most in zip(times, self.loops, strict=False))
            yield f"{' / '.join(f'{most:g}' for most in self.loops)} loops", met
        if self.share:
            met = _all(1 / ratio <= self.share for ratio in self._ratios())
            yield f"{self.share:g} of the baseline", met
        if self.megabytes:
            met = _all(cost.megabytes <= self.megabytes for cost in self.costs)
            yield f"{self.megabytes:,} MB", met
        if self.ratio:
            yield f"ratio {self.ratio:,}", _all(ratio >= self.ratio for ratio in self._ratios())
        if len(times) == 2:
            growth = "linear" if self.growth == LINEAR else f"{self.growth} times as long"
            yield growth, times[1] <= self.growth * times[0]
        if self.check:
            yield self.check.wanted, self.check.passed


def sizes(counts: Iterable[int], unit: str) -> str:
    return f"{' / '.join(f'{count:,}' for count in counts)} {unit}"


def _all(conditions: Iterable[bool]) -> bool:
    return set(conditions) == {True}


def _durations(seconds: Sequence[float]) -> str:
    if not seconds or not all(map(isfinite, seconds)):
        return "not measured"
    least = min(seconds)
    unit, factor = ("s", 1) if least >= 0.1 else ("ms", 1e3) if least >= 1e-3 else ("µs", 1e6)
    return f"{' / '.join(_number(factor * time) for time in seconds)} {unit}"


def _number(value: float) -> str:
    if not isfinite(value):
        return "?"
    return f"{value:,.0f}" if value >= 9.95 else f"{value:.2g}"
