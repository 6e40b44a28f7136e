"""From tabulated tails to each trial's density, and from those to the log-likelihood.

A *cell* is a row of the table with one rating. Trials are sorted by cell, and within it by time;
`firsts` has each cell's first trial, and then their number. A trial's `slopes` are those of its
density by each quantity of the process, by its lower and upper threshold, by the delay and by the
delay's range. The density itself comes last.
"""

import math

import numpy as np

from conflab.models.compiling import helper, kernel

# A trial that is impossible still leaves a finite likelihood, with a cost that no search accepts.
FLOOR = 1e-200
# Where a density is mere rounding error, its score could overflow when squared.
STEEPEST = 1e12


@helper
def _hermite(t: float, first: float, second: float) -> tuple[float, ...]:
    """The weights of an integral and of its slope at two times, for its value at t between them.

    Then the same for its slope at t, where the first integral's weight is minus the second's.
    """
    step = second - first
    s = max(t - first, 0.0) / step
    rise, inside = s * s * (3 - 2 * s), 1.0 if s > 0 else 0.0
    left, right = step * s * (1 - s) ** 2, step * s * s * (s - 1)
    by_left, by_right = inside * (1 - s) * (1 - 3 * s), s * (3 * s - 2)
    return 1 - rise, rise, left, right, 6 * s * (1 - s) / step, by_left, by_right


@kernel
def read_trials(
    tails: np.ndarray,
    times: np.ndarray,
    stretch: np.ndarray,
    counts: np.ndarray,
    cells: np.ndarray,
    windows: np.ndarray,
    firsts: np.ndarray,
    rt: np.ndarray,
    slopes: np.ndarray,
) -> None:
    """Average each cell's density over the decision times that the delay's range allows.

    `cells` has each one's row and lower tail. `windows` has its delay, the delay's range, and the
    earliest and latest decision time, which are its thresholds if those cut time itself.
    """
    own = tails.shape[3] - 2
    lower, upper, value, size = own, own + 1, own + 2, own + 3
    # Each has `size` numbers for each time. Flat arrays let one long loop serve all of them.
    length = (len(times) + 2) * size
    g, mass, total = np.zeros(length), np.zeros(length), np.zeros(length)
    for cell in range(len(cells)):
        row, j = cells[cell, 0], cells[cell, 1]
        delay, width = windows[cell, 0], windows[cell, 1]
        earliest, latest = windows[cell, 2], windows[cell, 3]
        count, above = counts[row], min(j + 1, tails.shape[1] - 1)
        while count > 4 and times[count - 4] >= rt[firsts[cell + 1] - 1] - delay:
            count -= 1
        bounded = 1.0 if above > j else 0.0
        for i in range(count):
            low, high, here = tails[row, j, i], tails[row, above, i], g[i * size :]
            for d in range(own):
                here[d] = low[d] - bounded * high[d]
            here[lower], here[upper] = low[own], -bounded * high[own]
            here[value] = low[own + 1] - bounded * high[own + 1]
            weighed = mass[(i + 2) * size :]  # Two times without any mass come first.
            for d in range(size):
                weighed[d] = here[d] * stretch[i]
        # A sixth-order rule for each step, from the three points on either side of it.
        m1, m2, m3 = mass[size:], mass[2 * size :], mass[3 * size :]
        m4, m5, next_total = mass[4 * size :], mass[5 * size :], total[size:]
        for k in range((count - 3) * size):
            step = 802 * (m2[k] + m3[k]) - 93 * (m1[k] + m4[k]) + 11 * (mass[k] + m5[k])
            next_total[k] = step * (1 / 1440)
        for k in range((count - 3) * size):
            next_total[k] += total[k]
        before = after = 0
        for trial in range(firsts[cell], firsts[cell + 1]):
            into = slopes[trial]
            start, end = max(rt[trial] - delay - width, earliest), min(rt[trial] - delay, latest)
            if end <= start:
                for d in range(own + 5):
                    into[d] = 0.0
                continue
            while times[before + 1] < start:
                before += 1
            while times[after + 1] < end:
                after += 1
            a = _hermite(start, times[before], times[before + 1])
            b = _hermite(end, times[after], times[after + 1])
            a0, a1 = total[before * size :], total[(before + 1) * size :]
            a2, a3 = g[before * size :], g[(before + 1) * size :]
            b0, b1 = total[after * size :], total[(after + 1) * size :]
            b2, b3 = g[after * size :], g[(after + 1) * size :]
            for d in range(size):
                to_start = a[0] * a0[d] + a[1] * a1[d] + a[2] * a2[d] + a[3] * a3[d]
                to_end = b[0] * b0[d] + b[1] * b1[d] + b[2] * b2[d] + b[3] * b3[d]
                into[d] = (to_end - to_start) / width
            at_start = (
                a[4] * (a1[value] - a0[value]) + a[5] * a2[value] + a[6] * a3[value]
            ) / width
            at_end = (b[4] * (b1[value] - b0[value]) + b[5] * b2[value] + b[6] * b3[value]) / width
            if start == earliest:
                into[lower], at_start = into[lower] - at_start, 0.0
            if end == latest:
                into[upper], at_end = into[upper] + at_end, 0.0
            into[own + 4] = into[value]
            into[own + 2], into[own + 3] = at_start - at_end, at_start - into[value] / width


@kernel
def sum_scores(
    slopes: np.ndarray,
    firsts: np.ndarray,
    rates: np.ndarray,
    lapses: np.ndarray,
    sums: np.ndarray,
    products: np.ndarray,
) -> float:
    """The log-likelihood with lapses. Each cell's sums of scores and of their products are filled.

    The last score is by the rate of lapses.
    """
    total, size = 0.0, slopes.shape[1]
    score = np.empty(size)
    for cell in range(len(rates)):
        for trial in range(firsts[cell], firsts[cell + 1]):
            attentive = max(slopes[trial, size - 1], 0.0)
            density = (1 - rates[cell]) * attentive + rates[cell] * lapses[trial]
            total += math.log(max(density, FLOOR))
            if density > FLOOR:
                factor = (1 - rates[cell]) / density if attentive > 0 else 0.0
                for d in range(size - 1):
                    score[d] = min(max(slopes[trial, d] * factor, -STEEPEST), STEEPEST)
                score[size - 1] = min((lapses[trial] - attentive) / density, STEEPEST)
                for d in range(size):
                    sums[cell, d] += score[d]
                    for e in range(size):
                        products[cell, d, e] += score[d] * score[e]
    return total
