"""The compiled likelihood of the continuous report, with its exact gradient and information."""

import math

import numpy as np

from conflab.models.compiling import helper, kernel

# A normal density counts as zero this many SDs from its mean.
REACH = 7.0
# Narrower than this, in steps between nodes, the nodes would show as lumps in the density.
NARROWEST = 0.6
# Likelihoods are multiplied in runs too short to underflow, which saves most of the logarithms.
TRIALS_PER_LOG = 16
ROOT_TWO_PI = math.sqrt(2 * math.pi)
# The rows of the scratch array: a cell's masses with their slopes in both noises, then each node's
# chance of passing the bottom and the top, each with its slope in the mean.
MASS, BY_SIGMA, BY_ALPHA, BOTTOM, TOP, ROWS = 0, 1, 2, 3, 5, 7

# A probability, and its slopes in sigma, alpha, the first mean, the step between means, and the SD.
Sums = tuple[float, float, float, float, float, float]
# The first of four spline coefficients, their weights, and their slopes.
Spline = tuple[int, tuple[float, ...], tuple[float, ...]]


def report_sd(noise: float, step: float) -> float:
    """The SD to put on each node. Sharing values between nodes has added step² / 6 already."""
    return math.sqrt(max(noise * noise - step * step / 6, NARROWEST * NARROWEST * step * step))


_report_sd = helper(report_sd)


@helper
def _spline(value: float, low: float, step: float, size: int) -> Spline:
    position = (math.log(value) - low) / step
    cell = min(max(int(position), 0), size - 4)
    t = position - cell
    u, per = 1 - t, 1 / (step * value)
    weights = u * u * u / 6, 2 / 3 - t * t * (1 - t / 2), 2 / 3 - u * u * (1 - u / 2), t * t * t / 6
    slopes = -u * u / 2 * per, t * (1.5 * t - 2) * per, u * (2 - 1.5 * u) * per, t * t / 2 * per
    return cell, weights, slopes


@helper
def _interpolate(
    table: np.ndarray, cell: int, sigma: Spline, alpha: Spline, out: np.ndarray
) -> None:
    """One cell's masses at the two noises, and their slopes in each."""
    (row, by_row, row_slopes), (column, by_column, column_slopes) = sigma, alpha
    for node in range(out.shape[1]):
        mass = by_sigma = by_alpha = 0.0
        for i in range(4):
            value = change = 0.0
            for j in range(4):
                entry = table[np.uint64(cell), np.uint64(row + i), np.uint64(column + j), node]
                value += by_column[j] * entry
                change += column_slopes[j] * entry
            mass += by_row[i] * value
            by_sigma += row_slopes[i] * value
            by_alpha += by_row[i] * change
        out[MASS, node], out[BY_SIGMA, node], out[BY_ALPHA, node] = mass, by_sigma, by_alpha


@helper
def _bell(z: float) -> float:
    """exp(-z² / 2) within 1e-14, as the 64th power of a series. math.exp is not vectorised."""
    x, power = z * z * (-1 / 128), 0.0
    for term in (1 / 40320, 1 / 5040, 1 / 720, 1 / 120, 1 / 24, 1 / 6, 1 / 2, 1.0, 1.0):
        power = power * x + term
    for _ in range(6):
        power *= power
    return power


@helper
def _inside(scratch: np.ndarray, z: float, dz: float, per_sd: float) -> Sums:
    """The density of a report z SDs above the first node's mean, which rises by dz at each node."""
    p = by_sigma = by_alpha = mean = square = 0.0
    for node in range(scratch.shape[1]):
        distance = min(abs(z - node * dz), REACH)
        density = _bell(distance) * (distance < REACH)
        share = scratch[MASS, node] * density
        p, mean, square = p + share, mean + share * node, square + share * node * node
        by_sigma += scratch[BY_SIGMA, node] * density
        by_alpha += scratch[BY_ALPHA, node] * density
    by_first, by_step = z * p - dz * mean, z * mean - dz * square
    by_sd, unit = z * by_first - dz * by_step - p, per_sd / ROOT_TWO_PI
    per = unit * per_sd
    return unit * p, unit * by_sigma, unit * by_alpha, per * by_first, per * by_step, per * by_sd


@helper
def _tails(z: float, dz: float, sd: float, end: int, scratch: np.ndarray) -> None:
    side = 1.0 if end == TOP else -1.0
    for node in range(scratch.shape[1]):
        distance = z - node * dz
        if abs(distance) > REACH:
            scratch[end, node], scratch[end + 1, node] = side * distance < 0, 0
        else:
            scratch[end, node] = 0.5 * math.erfc(side * distance / math.sqrt(2))
            scratch[end + 1, node] = side * math.exp(-distance * distance / 2) / (sd * ROOT_TWO_PI)


@helper
def _at_end(scratch: np.ndarray, z: float, dz: float, end: int) -> Sums:
    p = by_sigma = by_alpha = by_first = by_step = 0.0
    for node in range(scratch.shape[1]):
        tail, slope = scratch[end, node], scratch[end + 1, node]
        p += scratch[MASS, node] * tail
        by_sigma += scratch[BY_SIGMA, node] * tail
        by_alpha += scratch[BY_ALPHA, node] * tail
        by_first += scratch[MASS, node] * slope
        by_step += scratch[MASS, node] * slope * node
    return p, by_sigma, by_alpha, by_first, by_step, z * by_first - dz * by_step


@kernel
def scoring(
    values: np.ndarray,
    masses: np.ndarray,
    axes: np.ndarray,
    lines: np.ndarray,
    cells: np.ndarray,
    alternatives: np.ndarray,
    reports: np.ndarray,
    guesses: np.ndarray,
) -> tuple[float, np.ndarray, np.ndarray]:
    """`masses` is (cells, sigma, alpha, nodes). Trials are sorted by cell (condition, choice).

    `guesses` are the responses' likelihoods on a lapse. The information is the sum of the outer
    products of the trials' gradients.
    """
    intercept, slope, noise, lapse = values[2], values[3], values[4], values[5]
    weight = values[6] if len(values) > 6 else 0.0
    sigma = _spline(values[0], axes[0, 0], axes[0, 1], masses.shape[1])
    alpha = _spline(values[1], axes[1, 0], axes[1, 1], masses.shape[2])
    scratch = np.empty((ROWS, masses.shape[3]))
    trial, total, run, scores = 0, 0.0, 1.0, np.empty((7, len(cells)))
    while trial < len(cells):  # Once for each number of alternatives.
        count = alternatives[trial]
        first_change = lines[count, 1, 0] - lines[count, 0, 0]
        step_change = lines[count, 1, 1] - lines[count, 0, 1]
        first = lines[count, 0, 0] + weight * first_change
        step = lines[count, 0, 1] + weight * step_change
        sd = _report_sd(noise, slope * step)
        per_sd = 1 / sd
        lowest, dz = intercept + slope * first, slope * step * per_sd
        narrowest = sd <= NARROWEST * abs(slope * step) * (1 + 1e-12)
        sd_by_step = (NARROWEST**2 if narrowest else -1 / 6) * dz
        sd_by_noise = 0.0 if narrowest else noise * per_sd
        has_bottom = has_top = False  # Whether these tails are in `scratch`.
        while trial < len(cells) and alternatives[trial] == count:
            report, guess = reports[trial], guesses[trial]
            if trial == 0 or cells[trial] != cells[trial - 1]:
                _interpolate(masses, cells[trial], sigma, alpha, scratch)
            z = (report - lowest) * per_sd
            if report <= 0 or report >= 1:
                end = TOP if report >= 1 else BOTTOM
                if not (has_top if end == TOP else has_bottom):
                    _tails(z, dz, sd, end, scratch)
                has_bottom, has_top = has_bottom or end == BOTTOM, has_top or end == TOP
                sums = _at_end(scratch, z, dz, end)
            else:
                sums = _inside(scratch, z, dz, per_sd)
            p, by_sensory, by_precision, by_first, by_step, by_sd = sums
            likelihood = (1 - lapse) * max(p, 0.0) + lapse * guess  # A spline can dip below zero.
            run *= likelihood
            if trial % TRIALS_PER_LOG == 0:
                total, run = total + math.log(run), 1.0
            scale = (1 - lapse) / likelihood if p > 0 else 0.0
            by_step += by_sd * sd_by_step
            scores[0, trial] = scale * by_sensory
            scores[1, trial] = scale * by_precision
            scores[2, trial] = scale * by_first
            scores[3, trial] = scale * (by_first * first + by_step * step)
            scores[4, trial] = scale * by_sd * sd_by_noise
            scores[5, trial] = (guess - max(p, 0.0)) / likelihood
            scores[6, trial] = scale * slope * (by_first * first_change + by_step * step_change)
            trial += 1
    total += math.log(run)
    gradient, information = np.empty(len(values)), np.empty((len(values), len(values)))
    for i in range(len(values)):
        for j in range(i + 1):
            own = product = 0.0
            for trial in range(len(cells)):
                own, product = own + scores[i, trial], product + scores[i, trial] * scores[j, trial]
            gradient[i], information[i, j], information[j, i] = own, product, product
    return total, gradient, information
