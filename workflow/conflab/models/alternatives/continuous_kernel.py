"""The compiled likelihood of the continuous report, with its exact gradient."""

import math

import numpy as np
from numba import njit

LAPSE_AT_EACH_END = 0.05
# A normal density counts as zero this many SDs from its mean.
REACH = 7.0
# Narrower than this, in steps between nodes, the nodes would show as lumps in the density.
NARROWEST = 0.6
ROOT_TWO_PI = math.sqrt(2 * math.pi)

# A probability, and its slopes in sigma, alpha, the first mean, the step between means, and the SD.
Sums = tuple[float, float, float, float, float, float]

compiled = njit(cache=True, fastmath=True, error_model="numpy")


@compiled
def report_sd(noise: float, step: float) -> float:
    """The SD to put on each node. Sharing values between nodes has added step² / 6 already."""
    return math.sqrt(max(noise**2 - step**2 / 6, (NARROWEST * step) ** 2))


@compiled
def _spline(value: float, low: float, step: float, size: int, weights: np.ndarray) -> int:
    """The first of four coefficients at log(value). Fills in their weights and slopes."""
    position = (math.log(value) - low) / step
    cell = min(max(int(position), 0), size - 4)
    t = position - cell
    u, scale = 1 - t, 1 / (step * value)
    weights[0, 0], weights[1, 0] = u * u * u / 6, -u * u / 2 * scale
    weights[0, 1], weights[1, 1] = 2 / 3 - t * t * (1 - t / 2), t * (1.5 * t - 2) * scale
    weights[0, 2], weights[1, 2] = 2 / 3 - u * u * (1 - u / 2), u * (2 - 1.5 * u) * scale
    weights[0, 3], weights[1, 3] = t * t * t / 6, t * t / 2 * scale
    return cell


@compiled
def _inside(masses: np.ndarray, z: float, dz: float, sd: float) -> Sums:
    """The density of a report z SDs above the first node's mean, which rises by dz at each node."""
    start, stop = 0, masses.shape[1]
    if abs(dz) > 1e-9:
        one, other = (z - REACH) / dz, (z + REACH) / dz
        start = int(min(max(min(one, other) + 1, 0), stop))
        stop = int(min(max(max(one, other) + 1, 0), stop))
    # Successive densities have ratios in geometric progression, so no node needs an exponential.
    first = z - start * dz
    density = math.exp(-first * first / 2) / (sd * ROOT_TWO_PI)
    ratio, change = math.exp(min(first * dz - dz * dz / 2, 300)), math.exp(-dz * dz)
    p = by_sigma = by_alpha = mean = square = 0.0
    place = float(start)
    for node in range(np.uint64(start), np.uint64(stop)):
        share = masses[0, node] * density
        p, mean, square = p + share, mean + share * place, square + share * place * place
        by_sigma += masses[1, node] * density
        by_alpha += masses[2, node] * density
        density, ratio, place = density * ratio, ratio * change, place + 1
    by_first, by_step = z * p - dz * mean, z * mean - dz * square
    return (
        p,
        by_sigma,
        by_alpha,
        by_first / sd,
        by_step / sd,
        (z * by_first - dz * by_step - p) / sd,
    )


@compiled
def _tails(z: float, dz: float, sd: float, side: float, tails: np.ndarray) -> None:
    """Each node's chance of passing the top (side 1) or bottom (-1), and its slope in the mean."""
    for node in range(tails.shape[1]):
        distance = z - node * dz
        if abs(distance) > REACH:
            tails[0, node], tails[1, node] = side * distance < 0, 0
        else:
            tails[0, node] = 0.5 * math.erfc(side * distance / math.sqrt(2))
            tails[1, node] = side * math.exp(-distance * distance / 2) / (sd * ROOT_TWO_PI)


@compiled
def _at_end(masses: np.ndarray, z: float, dz: float, tails: np.ndarray) -> Sums:
    p = by_sigma = by_alpha = by_first = by_step = 0.0
    for node in range(masses.shape[1]):
        p += masses[0, node] * tails[0, node]
        by_sigma += masses[1, node] * tails[0, node]
        by_alpha += masses[2, node] * tails[0, node]
        by_first += masses[0, node] * tails[1, node]
        by_step += masses[0, node] * tails[1, node] * node
    return p, by_sigma, by_alpha, by_first, by_step, z * by_first - dz * by_step


@compiled
def log_likelihood_and_gradient(
    values: np.ndarray,
    masses: np.ndarray,
    axes: np.ndarray,
    lines: np.ndarray,
    cells: np.ndarray,
    alternatives: np.ndarray,
    reports: np.ndarray,
) -> tuple[float, np.ndarray]:
    """`masses` is (cells, sigma, alpha, nodes). Trials are sorted by cell (condition, choice)."""
    intercept, slope, noise, lapse = values[2], values[3], values[4], values[5]
    weight = values[6] if len(values) > 6 else 0.0
    by_sigma, by_alpha, nodes = np.empty((2, 4)), np.empty((2, 4)), masses.shape[3]
    row = _spline(values[0], axes[0, 0], axes[0, 1], masses.shape[1], by_sigma)
    column = _spline(values[1], axes[1, 0], axes[1, 1], masses.shape[2], by_alpha)
    mass, bottom, top = np.empty((3, nodes)), np.empty((2, nodes)), np.empty((2, nodes))
    bottom_for = top_for = 0
    total, gradient = 0.0, np.zeros(len(values))
    for trial in range(len(cells)):
        cell, count, report = cells[trial], alternatives[trial], reports[trial]
        if trial == 0 or cell != cells[trial - 1]:
            _interpolate(masses[cell], row, column, by_sigma, by_alpha, mass)
        first_change = lines[count, 1, 0] - lines[count, 0, 0]
        step_change = lines[count, 1, 1] - lines[count, 0, 1]
        first = lines[count, 0, 0] + weight * first_change
        step = lines[count, 0, 1] + weight * step_change
        sd = report_sd(noise, slope * step)
        z, dz = (report - intercept - slope * first) / sd, slope * step / sd
        guess = LAPSE_AT_EACH_END
        if report <= 0:
            if bottom_for != count:
                _tails(z, dz, sd, -1.0, bottom)
            sums, bottom_for = _at_end(mass, z, dz, bottom), count
        elif report >= 1:
            if top_for != count:
                _tails(z, dz, sd, 1.0, top)
            sums, top_for = _at_end(mass, z, dz, top), count
        else:
            sums, guess = _inside(mass, z, dz, sd), 1 - 2 * LAPSE_AT_EACH_END
        guess *= (count - 2 if cell % 3 == 2 else 1) / count
        p, by_sensory, by_precision, by_first, by_step, by_sd = sums
        likelihood = (1 - lapse) * max(p, 0.0) + lapse * guess  # A spline can dip below zero.
        total += math.log(likelihood)
        gradient[5] += (guess - max(p, 0.0)) / likelihood
        if p > 0:
            scale = (1 - lapse) / likelihood
            narrowest = sd <= NARROWEST * abs(slope * step) * (1 + 1e-12)
            by_step += by_sd * (NARROWEST**2 if narrowest else -1 / 6) * dz
            gradient[0] += scale * by_sensory
            gradient[1] += scale * by_precision
            gradient[2] += scale * by_first
            gradient[3] += scale * (by_first * first + by_step * step)
            gradient[4] += 0.0 if narrowest else scale * by_sd * noise / sd
            if len(values) > 6:
                gradient[6] += scale * slope * (by_first * first_change + by_step * step_change)
    return total, gradient


@compiled
def _interpolate(
    table: np.ndarray,
    row: int,
    column: int,
    by_sigma: np.ndarray,
    by_alpha: np.ndarray,
    out: np.ndarray,
) -> None:
    """One cell's masses at the two noises, and their slopes in each: (3, nodes)."""
    a0, a1, a2, a3 = by_alpha[0, 0], by_alpha[0, 1], by_alpha[0, 2], by_alpha[0, 3]
    d0, d1, d2, d3 = by_alpha[1, 0], by_alpha[1, 1], by_alpha[1, 2], by_alpha[1, 3]
    for node in range(out.shape[1]):
        out[0, node] = out[1, node] = out[2, node] = 0
    for i in range(4):
        block, weight, slope = table[row + i, column:], by_sigma[0, i], by_sigma[1, i]
        for node in range(out.shape[1]):
            t0, t1, t2, t3 = block[0, node], block[1, node], block[2, node], block[3, node]
            value = a0 * t0 + a1 * t1 + a2 * t2 + a3 * t3
            out[0, node] += weight * value
            out[1, node] += slope * value
            out[2, node] += weight * (d0 * t0 + d1 * t1 + d2 * t2 + d3 * t3)
