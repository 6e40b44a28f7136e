"""The compiled loops of densities.py. They interpolate its tables linearly, and give slopes too."""

import math

import numpy as np

from conflab.models.compiling import helper, kernel

# Exponents are cut here, so that a product of two exponentials is still finite.
HUGE = 300.0


@helper
def _cell(position: float, size: int) -> tuple[int, float, float]:
    """The node below, the way to the next, and 0 in place of 1 beyond the table's ends."""
    inside = min(max(position, 0.0), size - 1 - 1e-9)
    return int(inside), inside - int(inside), 1.0 if inside == position else 0.0


@helper
def _exp(exponent: float) -> float:
    return math.exp(min(max(exponent, -HUGE), HUGE))


@helper
def _between(a: float, b: float, c: float, d: float, di: float, dj: float) -> tuple[float, ...]:
    """From a square's corners (00, 01, 10, 11) to the value within it, and its two slopes."""
    one, other = a + dj * (b - a), c + dj * (d - c)
    return one + di * (other - one), other - one, b - a + di * (d - c - b + a)


@helper
def _in_table(
    flat: np.ndarray, at: int, row: int, column: int, di: float, dj: float
) -> tuple[float, ...]:
    """`_between` in a flattened table. Unsigned indices spare numba's check for negative ones."""
    first, second = flat[np.uint64(at)], flat[np.uint64(at + column)]
    third, fourth = flat[np.uint64(at + row)], flat[np.uint64(at + row + column)]
    return _between(first, second, third, fourth, di, dj)


@helper
def _stopped(
    flat: np.ndarray, at: int, row: int, column: int, di: float, dj: float, dm: float, inside: float
) -> tuple[float, float, float, float]:
    """One side's chance to have stopped, and its slopes by row, position and reading."""
    a, a_row, a_position = _in_table(flat, at, row, column, di, dj)
    b, b_row, b_position = _in_table(flat, at + 2, row, column, di, dj)
    by_row, by_position = a_row + dm * (b_row - a_row), a_position + dm * (b_position - a_position)
    return a + dm * (b - a), by_row, by_position, (b - a) * inside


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
    flat, per_position = table.reshape(-1), 2 * table.shape[2]
    per_row = per_position * table.shape[1]
    for n in range(trials.shape[1]):
        i, di, in_rows = _cell(trials[1, n], table.shape[0])
        j, dj, in_positions = _cell(trials[2, n], table.shape[1])
        log_weight, centre, decided, age = trials[0, n], trials[3, n], trials[4, n], trials[5, n]
        v, variance, low, high = trials[6, n], trials[7, n], trials[8, n], trials[9, n]
        sharpness, lateness, steepness = 1 / trials[10, n], trials[11, n], 1 / trials[12, n]
        longest, at_low, at_high = trials[13, n], _exp(-low * sharpness), _exp(-high * sharpness)
        total = by_row = by_position = by_centre = by_time = by_age = by_drift = by_variance = 0.0
        by_low = by_high = by_noise = by_lateness = by_spread = stopped = 0.0
        # At a cell's earlier edge: each side's chance to have stopped, with its three slopes, and
        # the chance that the delay is shorter than what is then left of the confidence time.
        before = ((0.0, 0.0, 0.0, 0.0), (0.0, 0.0, 0.0, 0.0))
        z = lateness * steepness
        shorter = 1 / (1 + _exp(-z))
        for k in range(len(shares) - 1):
            m, dm, in_readings = _cell(edges[0, k + 1, n], table.shape[2])
            at = i * per_row + j * per_position + 2 * m
            after = (
                _stopped(flat, at, per_row, per_position, di, dj, dm, in_readings),
                _stopped(flat, at + 1, per_row, per_position, di, dj, dm, in_readings),
            )
            delay, delay_by_lateness, delay_by_spread = 1.0, 0.0, 0.0
            if timed:
                next_z = (lateness + log_rests[k + 1]) * steepness
                next_shorter = 1 / (1 + _exp(-next_z))
                per_second = 1 / ((shares[k + 1] - shares[k]) * longest)
                first, last = shorter * (1 - shorter), next_shorter * (1 - next_shorter)
                delay = (shorter - next_shorter) * per_second
                delay_by_lateness = (first - last) * steepness * per_second
                delay_by_spread = (last * next_z - first * z) * steepness * per_second
                shorter, z = next_shorter, next_z
            elapsed = longest * (shares[k] + shares[k + 1]) / 2
            t, per_root = decided + elapsed, 1 / math.sqrt(age + elapsed)
            shrink, per_age = 1 / (1 + variance * t), per_root * per_root
            factor = math.sqrt(shrink / per_age if under_prior else shrink)
            width = (edges[1, k, n] + edges[1, k + 1, n]) / 2
            by_width = by_earlier = by_later = 0.0
            for side in range(2):
                sign, old, new = (-1.0, before[1], after[1]) if side else (1.0, before[0], after[0])
                y = centre + sign * width
                u = y * per_root
                exponent = (y * (2 * v + variance * y) - v * v * t) * shrink - under_prior * u * u
                weight, odds = factor * _exp(log_weight + exponent / 2), _exp(u * sharpness)
                below_low, below_high = 1 / (1 + odds * at_low), 1 / (1 + odds * at_high)
                mass, rated = new[0] - old[0], weight * (below_high - below_low)
                by_mass, by_delay, by_rated = rated * delay, rated * mass, weight * mass * delay
                term = by_mass * mass
                total, stopped = total + term, stopped + weight * mass
                by_row += by_mass * (new[1] - old[1])
                by_position += by_mass * (new[2] - old[2])
                by_earlier -= by_mass * old[3]
                by_later += by_mass * new[3]
                by_lateness += by_delay * delay_by_lateness
                by_spread += by_delay * delay_by_spread
                on_low = by_rated * below_low * (1 - below_low) * sharpness
                on_high = by_rated * below_high * (1 - below_high) * sharpness
                by_low, by_high, by_u = by_low - on_low, by_high + on_high, on_low - on_high
                by_noise += (on_low * (low - u) - on_high * (high - u)) * sharpness
                surprise, likely_drift = (y - v * t) * shrink, (v + variance * y) * shrink
                by_drift += term * surprise
                by_variance += term * (surprise * surprise - t * shrink) / 2
                by_time -= term * (likely_drift * likely_drift + variance * shrink) / 2
                by_age += (term * under_prior * (1 + u * u) - by_u * u) * per_age / 2
                by_y = term * (likely_drift - under_prior * y * per_age) + by_u * per_root
                by_centre, by_width = by_centre + by_y, by_width + sign * by_y
            by_edge[0, k, n] += by_earlier
            by_edge[0, k + 1, n] = by_later
            by_edge[1, k, n] += by_width / 2
            by_edge[1, k + 1, n] = by_width / 2
            before = after
            if not in_readings or not in_positions:  # Every path has stopped.
                break
        by_trial[0, n], by_trial[1, n] = total, by_row * in_rows
        by_trial[2, n], by_trial[3, n] = by_position * in_positions, by_centre
        by_trial[4, n], by_trial[5, n], by_trial[6, n] = by_time, by_age, by_drift
        by_trial[7, n], by_trial[8, n], by_trial[9, n] = by_variance, by_low, by_high
        by_trial[10, n], by_trial[11, n], by_trial[12, n] = by_noise, by_lateness, by_spread
        by_trial[13, n] = stopped
