"""Where to put ticks."""

from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.axis import Axis, XAxis
from matplotlib.ticker import Locator, MaxNLocator

MOST_TICKS = 6
DIGIT_POINTS, GAP_POINTS = 4.4, 4


def plain(value: float) -> str:
    """With no exponent, as mathematical text is switched off."""
    text = np.format_float_positional(value + 0.0, precision=6, fractional=False, trim="-")
    return text.replace("-", "−")


class RoundLocator(Locator):
    """As many round numbers as have room, whether an axis spans ten decades or a tenth of one."""

    def __call__(self) -> Sequence[float]:
        assert isinstance(self.axis, Axis)
        low, high = sorted(self.axis.get_view_interval())
        across = isinstance(self.axis, XAxis)
        points = 72 * self.axis.axes.bbox.size[0 if across else 1] / self.axis.axes.figure.dpi
        logarithmic = self.axis.get_scale() == "log"
        place = np.log if logarithmic else np.asarray
        for choice in (_decades if logarithmic and high >= 6 * low else _even_steps)(low, high):
            ticks = choice[(low <= choice) & (choice <= high)]
            sizes = np.array([len(plain(tick)) if across else 1.6 for tick in ticks])
            needed = DIGIT_POINTS * (sizes[1:] + sizes[:-1]) / 2 + GAP_POINTS
            room = points * np.diff(place(ticks)) / (place(high) - place(low))
            if len(ticks) <= MOST_TICKS and np.all(room >= needed):
                break
        return list(ticks)


def _even_steps(low: float, high: float) -> Iterator[np.ndarray]:
    """Sets of round numbers, from the densest to the sparsest."""
    for steps in (6, 4, 3, 2):
        ticks = np.asarray(MaxNLocator(steps, steps=[1, 2, 5, 10]).tick_values(low, high))
        yield (ticks := ticks[(low <= ticks) & (ticks <= high)])
    for stride in range(2, len(ticks) + 1):
        yield ticks[::stride]


def _decades(low: float, high: float) -> Iterator[np.ndarray]:
    powers = np.arange(np.floor(np.log10(low)), np.log10(high) + 1)
    for multiples in ([1, 2, 5], [1, 3]):
        yield np.outer(10**powers, multiples).ravel()
    for stride in range(1, len(powers) + 1):
        yield 10 ** powers[powers % stride == 0]
