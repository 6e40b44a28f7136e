"""The compiled loops of densities.py. They interpolate its tables linearly, and give slopes too."""

import math

import numpy as np

from conflab.models.compiling import helper, kernel

# Exponents are cut here, so that a product of two exponentials is still finite.
HUGE = 300.0
SERIES = tuple(1 / math.factorial(power) for power in range(11, -1, -1))
# Trials are summed this many at a time, in loops that the processor runs on several at once.
BATCH = 32
# The rows of `given` and of `sums` begin with densities.INPUTS, and the slopes by those.
LOG_WEIGHT, ROW, POSITION, CENTRE, TIME, AGE, DRIFT, VARIANCE = range(8)
LOW, HIGH, NOISE, LATENESS, SPREAD, LONGEST, INPUTS = range(8, 15)
# `given` goes on with `_cell` for the row and the position, and what else holds for a whole trial.
IN_ROW, HAS_ROW, IN_POSITION, HAS_POSITION = range(INPUTS, INPUTS + 4)
SHARPNESS, STEEPNESS, AT_LOW, AT_HIGH, RUNNING, GIVEN_ROWS = range(INPUTS + 4, INPUTS + 10)
# `sums` goes on with the slopes by one cell's edges. Then comes what held at its earlier edge: the
# two numbers of `_delay`, and the four of `_stopped` for each side.
BY_EARLIER, BY_LATER, BY_WIDTH, Z, SHORTER, BEFORE = range(INPUTS, INPUTS + 6)
SUM_ROWS = BEFORE + 8
# `cell` has the table's 16 entries around the later edge, `_cell` for its reading, and the width.
IN_READING, HAS_READING, WIDTH, CELL_ROWS = range(16, 20)


@helper
def _cell(position: float, size: int) -> tuple[int, float, float]:
    """The node below, the way to the next, and 0 in place of 1 beyond the table's ends."""
    inside = min(max(position, 0.0), size - 1 - 1e-9)
    return int(inside), inside - int(inside), 1.0 if inside == position else 0.0


@helper
def _exp(exponent: float) -> float:
    """Within 1e-12, as the 1,024th power of a series. math.exp is not vectorised."""
    x, power = min(max(exponent, -HUGE), HUGE) * (1 / 1024), 0.0
    for term in SERIES:
        power = power * x + term
    for _ in range(10):
        power *= power
    return power


@helper
def _between(a: float, b: float, c: float, d: float, di: float, dj: float) -> tuple[float, ...]:
    """From a square's corners (00, 01, 10, 11) to the value within it, and its two slopes."""
    one, other = a + dj * (b - a), c + dj * (d - c)
    return one + di * (other - one), other - one, b - a + di * (d - c - b + a)


@kernel
def look_up_boundary(curve: np.ndarray, places: np.ndarray, out: np.ndarray) -> None:
    """The height and the clock, and then their slopes, at places that count the curve's nodes."""
    for n in range(len(places)):
        i, part, inside = _cell(places[n], len(curve))
        for which in range(2):
            slope = curve[i + 1, which] - curve[i, which]
            out[which, n], out[2 + which, n] = curve[i, which] + part * slope, slope * inside


@kernel
def look_up_decisions(table: np.ndarray, places: np.ndarray, out: np.ndarray) -> None:
    """The table's value at each trial's row and column, and its slopes along both."""
    for n in range(places.shape[1]):
        i, di, in_rows = _cell(places[0, n], table.shape[0])
        j, dj, in_columns = _cell(places[1, n], table.shape[1])
        value, by_row, by_column = _between(
            table[i, j], table[i, j + 1], table[i + 1, j], table[i + 1, j + 1], di, dj
        )
        out[0, n], out[1, n], out[2, n] = value, by_row * in_rows, by_column * in_columns


@helper
def _begin(given: np.ndarray, sums: np.ndarray, n: int) -> None:
    sharpness, steepness = 1 / given[NOISE, n], 1 / given[SPREAD, n]
    given[SHARPNESS, n], given[STEEPNESS, n], given[RUNNING, n] = sharpness, steepness, 1
    given[AT_LOW, n] = _exp(-given[LOW, n] * sharpness)
    given[AT_HIGH, n] = _exp(-given[HIGH, n] * sharpness)
    sums[Z, n] = given[LATENESS, n] * steepness
    sums[SHORTER, n] = 1 / (1 + _exp(-sums[Z, n]))


@helper
def _stopped(given: np.ndarray, cell: np.ndarray, side: int, n: int) -> tuple[float, ...]:
    """One side's chance to have stopped, and its slopes by row, position and reading."""
    di, dj, dm, at = given[IN_ROW, n], given[IN_POSITION, n], cell[IN_READING, n], side + 2
    a, a_row, a_position = _between(
        cell[side, n], cell[side + 4, n], cell[side + 8, n], cell[side + 12, n], di, dj
    )
    b, b_row, b_position = _between(
        cell[at, n], cell[at + 4, n], cell[at + 8, n], cell[at + 12, n], di, dj
    )
    by_row, by_position = a_row + dm * (b_row - a_row), a_position + dm * (b_position - a_position)
    return a + dm * (b - a), by_row, by_position, (b - a) * cell[HAS_READING, n]


@helper
def _add_side(
    given: np.ndarray,
    cell: np.ndarray,
    sums: np.ndarray,
    n: int,
    side: int,
    elapsed: float,
    delay: tuple[float, float, float],
    under_prior: float,
) -> None:
    """Add one trial's term for one side of one cell. `delay` is a density and its two slopes."""
    v, variance, low, high = given[DRIFT, n], given[VARIANCE, n], given[LOW, n], given[HIGH, n]
    t, age, sharpness = given[TIME, n] + elapsed, given[AGE, n] + elapsed, given[SHARPNESS, n]
    per_root = 1 / math.sqrt(age)
    shrink, per_age = 1 / (1 + variance * t), per_root * per_root
    factor = math.sqrt(shrink * (age if under_prior else 1.0)) * given[RUNNING, n]
    sign, at, new = 1 - 2 * side, BEFORE + 4 * side, _stopped(given, cell, side, n)
    old = sums[at, n], sums[at + 1, n], sums[at + 2, n], sums[at + 3, n]
    sums[at, n], sums[at + 1, n], sums[at + 2, n], sums[at + 3, n] = new
    y = given[CENTRE, n] + sign * cell[WIDTH, n]
    u = y * per_root
    exponent = (y * (2 * v + variance * y) - v * v * t) * shrink - under_prior * u * u
    weight, odds = factor * _exp(given[LOG_WEIGHT, n] + exponent / 2), _exp(u * sharpness)
    below_low, below_high = 1 / (1 + odds * given[AT_LOW, n]), 1 / (1 + odds * given[AT_HIGH, n])
    mass, rated = new[0] - old[0], weight * (below_high - below_low)
    by_mass, by_delay, by_rated = rated * delay[0], rated * mass, weight * mass * delay[0]
    term = by_mass * mass
    on_low = by_rated * below_low * (1 - below_low) * sharpness
    on_high = by_rated * below_high * (1 - below_high) * sharpness
    surprise, likely_drift = (y - v * t) * shrink, (v + variance * y) * shrink
    by_u = on_low - on_high
    by_y = term * (likely_drift - under_prior * y * per_age) + by_u * per_root
    sums[LOG_WEIGHT, n] += term
    sums[ROW, n] += by_mass * (new[1] - old[1])
    sums[POSITION, n] += by_mass * (new[2] - old[2])
    sums[CENTRE, n] += by_y
    sums[TIME, n] -= term * (likely_drift * likely_drift + variance * shrink) / 2
    sums[AGE, n] += (term * under_prior * (1 + u * u) - by_u * u) * per_age / 2
    sums[DRIFT, n] += term * surprise
    sums[VARIANCE, n] += term * (surprise * surprise - t * shrink) / 2
    sums[LOW, n] -= on_low
    sums[HIGH, n] += on_high
    sums[NOISE, n] += (on_low * (low - u) - on_high * (high - u)) * sharpness
    sums[LATENESS, n] += by_delay * delay[1]
    sums[SPREAD, n] += by_delay * delay[2]
    sums[LONGEST, n] += weight * mass
    sums[BY_EARLIER, n] -= by_mass * old[3]
    sums[BY_LATER, n] += by_mass * new[3]
    sums[BY_WIDTH, n] += sign * by_y


@helper
def _delay(
    given: np.ndarray, sums: np.ndarray, n: int, share: float, log_rest: float
) -> tuple[float, float, float]:
    """The density of a delay that fills the confidence time, and its slopes by lateness and spread.

    SHORTER is the chance that the delay is shorter than what is left of that time at an edge.
    """
    steepness, z, shorter = given[STEEPNESS, n], sums[Z, n], sums[SHORTER, n]
    next_z = (given[LATENESS, n] + log_rest) * steepness
    next_shorter, per_second = 1 / (1 + _exp(-next_z)), 1 / (share * given[LONGEST, n])
    first, last = shorter * (1 - shorter), next_shorter * (1 - next_shorter)
    sums[Z, n], sums[SHORTER, n] = next_z, next_shorter
    scale = steepness * per_second
    by_spread = (last * next_z - first * z) * scale
    return (shorter - next_shorter) * per_second, (first - last) * scale, by_spread


@kernel
def sum_endings(
    table: np.ndarray,
    shares: np.ndarray,
    log_rests: np.ndarray,
    timed: bool,
    under_prior: float,
    trials: np.ndarray,
    edges: np.ndarray,
    by_trial: np.ndarray,
    by_edge: np.ndarray,
) -> None:
    """Each trial's density, summed over the cells of time and the sides at which it could end.

    A term is the chance of that exit in `table`, times the weight of such a path under the trial's
    drifts, the chance of the rating there, and the density of the rest of the confidence time.
    `trials` has the rows of densities.INPUTS, and `edges` the table's reading and the boundaries'
    half width at each edge of a cell. `by_trial` and `by_edge` receive the slopes by each of those.
    `longest` needs none, so its row receives the density of deciding and then stopping in any cell.
    """
    flat, (rows, positions, readings, _) = table.reshape(-1), table.shape
    per_position, per_row = 2 * readings, 2 * readings * positions
    given, sums = np.empty((GIVEN_ROWS, BATCH)), np.empty((SUM_ROWS, BATCH))
    cell, corners = np.empty((CELL_ROWS, BATCH)), np.empty(BATCH, np.int64)
    for first in range(0, trials.shape[1], BATCH):
        count = min(BATCH, trials.shape[1] - first)
        for n in range(count):
            for row in range(INPUTS):
                given[row, n] = trials[row, first + n]
            for row in range(SUM_ROWS):
                sums[row, n] = 0
            i, given[IN_ROW, n], given[HAS_ROW, n] = _cell(given[ROW, n], rows)
            j, given[IN_POSITION, n], given[HAS_POSITION, n] = _cell(given[POSITION, n], positions)
            corners[n] = i * per_row + j * per_position
        for n in range(count):
            _begin(given, sums, n)
        for k in range(len(shares) - 1):
            for n in range(count):  # Looking up is the one part that goes trial by trial.
                trial = np.uint64(first + n)
                m, cell[IN_READING, n], cell[HAS_READING, n] = _cell(
                    edges[0, k + 1, trial], readings
                )
                cell[WIDTH, n] = (edges[1, k, trial] + edges[1, k + 1, trial]) / 2
                for corner in range(4):
                    at = corners[n] + 2 * m + corner // 2 * per_row + corner % 2 * per_position
                    for entry in range(4):
                        cell[4 * corner + entry, n] = flat[np.uint64(at + entry)]
            share, middle = shares[k + 1] - shares[k], (shares[k] + shares[k + 1]) / 2
            log_rest = log_rests[k + 1]
            for n in range(count):
                delay = _delay(given, sums, n, share, log_rest) if timed else (1.0, 0.0, 0.0)
                elapsed = middle * given[LONGEST, n]
                sums[BY_EARLIER, n] = sums[BY_LATER, n] = sums[BY_WIDTH, n] = 0
                _add_side(given, cell, sums, n, 0, elapsed, delay, under_prior)
                _add_side(given, cell, sums, n, 1, elapsed, delay, under_prior)
            running = 0.0
            for n in range(count):
                trial = np.uint64(first + n)
                by_edge[0, k, trial] += sums[BY_EARLIER, n]
                by_edge[0, k + 1, trial] = sums[BY_LATER, n]
                by_edge[1, k, trial] += sums[BY_WIDTH, n] / 2
                by_edge[1, k + 1, trial] = sums[BY_WIDTH, n] / 2
                # Beyond the table's last reading or position, every path has stopped.
                given[RUNNING, n] *= cell[HAS_READING, n] * given[HAS_POSITION, n]
                running += given[RUNNING, n]
            if not running:
                break
        for n in range(count):
            for row in range(INPUTS):
                by_trial[row, first + n] = sums[row, n]
            by_trial[ROW, first + n] *= given[HAS_ROW, n]
            by_trial[POSITION, first + n] *= given[HAS_POSITION, n]
