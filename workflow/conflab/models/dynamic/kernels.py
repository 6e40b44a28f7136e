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


@helper
def _read(
    t: float,
    i: int,
    sign: float,
    times: np.ndarray,
    density: np.ndarray,
    cumulative: np.ndarray,
    into: np.ndarray,
) -> float:
    """Add `sign` times the integrals up to t, which follows times[i], and give the density at t.

    This is Hermite's cubic, since both an integral and its slope are known at each time.
    """
    if t <= times[0]:
        return 0.0
    step = times[i + 1] - times[i]
    s = (t - times[i]) / step
    rise, left, right = s * s * (3 - 2 * s), step * s * (1 - s) ** 2, step * s * s * (s - 1)
    for d in range(density.shape[1]):
        inside = rise * (cumulative[i + 1, d] - cumulative[i, d])
        into[d] += sign * (
            cumulative[i, d] + inside + left * density[i, d] + right * density[i + 1, d]
        )
    d = density.shape[1] - 1
    mean = (cumulative[i + 1, d] - cumulative[i, d]) / step
    ends = (1 - s) * (1 - 3 * s) * density[i, d] + s * (3 * s - 2) * density[i + 1, d]
    return 6 * s * (1 - s) * mean + ends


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
    lower, upper, value = own, own + 1, own + 2
    density = np.empty((len(times), own + 3))
    cumulative = np.empty((len(times), own + 3))
    for cell in range(len(cells)):
        row, j = cells[cell, 0], cells[cell, 1]
        count, above = counts[row], min(j + 1, tails.shape[1] - 1)
        bounded = 1.0 if above > j else 0.0
        for i in range(count):
            for d in range(own):
                density[i, d] = tails[row, j, i, d] - bounded * tails[row, above, i, d]
            density[i, lower] = tails[row, j, i, own]
            density[i, upper] = -bounded * tails[row, above, i, own]
            density[i, value] = tails[row, j, i, own + 1] - bounded * tails[row, above, i, own + 1]
        for d in range(own + 3):
            cumulative[0, d] = 0.0
        # A sixth-order rule for each step, from the three points on either side of it.
        for i in range(count - 3):
            near, far = max(i - 1, 0), max(i - 2, 0)
            for d in range(own + 3):
                cumulative[i + 1, d] = cumulative[i, d] + (
                    802 * (density[i, d] * stretch[i] + density[i + 1, d] * stretch[i + 1])
                    - 93 * (density[near, d] * stretch[near] + density[i + 2, d] * stretch[i + 2])
                    + 11 * (density[far, d] * stretch[far] + density[i + 3, d] * stretch[i + 3])
                ) * (1 / 1440)
        delay, width = windows[cell, 0], windows[cell, 1]
        earliest, latest = windows[cell, 2], windows[cell, 3]
        before = after = 0
        for trial in range(firsts[cell], firsts[cell + 1]):
            into = slopes[trial]
            for d in range(own + 5):
                into[d] = 0.0
            start, end = max(rt[trial] - delay - width, earliest), min(rt[trial] - delay, latest)
            if end <= start:
                continue
            while times[before + 1] < start:
                before += 1
            while times[after + 1] < end:
                after += 1
            at_start = _read(start, before, -1 / width, times, density, cumulative, into) / width
            at_end = _read(end, after, 1 / width, times, density, cumulative, into) / width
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
                    score[d] = slopes[trial, d] * factor
                score[size - 1] = min((lapses[trial] - attentive) / density, 1e9)
                for d in range(size):
                    sums[cell, d] += score[d]
                    for e in range(size):
                        products[cell, d, e] += score[d] * score[e]
    return total
