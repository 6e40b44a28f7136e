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
def _inside(z: float, dz: float, sd: float, terms: np.ndarray) -> None:
    """Each node's density of a report z SDs above the first node, and its slopes in mean and SD."""
    nodes = terms.shape[1]
    start, stop = 0, nodes
    if abs(dz) > 1e-9:
        one, other = (z - REACH) / dz, (z + REACH) / dz
        start = int(min(max(min(one, other) + 1, 0), nodes))
        stop = int(min(max(max(one, other) + 1, 0), nodes))
    for node in range(nodes):
        terms[0, node] = 0
    # Successive densities have ratios in geometric progression, so no node needs an exponential.
    first = z - start * dz
    density = math.exp(-first * first / 2) / (sd * ROOT_TWO_PI)
    ratio, change = math.exp(min(first * dz - dz * dz / 2, 300)), math.exp(-dz * dz)
    for node in range(start, stop):
        terms[0, node] = density
        density *= ratio
        ratio *= change
    for node in range(nodes):
        distance = z - node * dz
        terms[1, node] = terms[0, node] * distance / sd
        terms[2, node] = terms[0, node] * (distance * distance - 1) / sd


@compiled
def _beyond(z: float, dz: float, sd: float, side: float, terms: np.ndarray) -> None:
    """The same for the probability of passing the top of the scale (side 1) or its bottom (-1)."""
    for node in range(terms.shape[1]):
        distance = z - node * dz
        density = math.exp(-min(distance * distance, 400) / 2) / (sd * ROOT_TWO_PI)
        terms[0, node] = 0.5 * math.erfc(min(side * distance / math.sqrt(2), 14))
        terms[1, node] = side * density
        terms[2, node] = side * density * distance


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
    mass, per_sigma, per_alpha = np.empty(nodes), np.empty(nodes), np.empty(nodes)
    inside, bottom, top = np.empty((3, nodes)), np.empty((3, nodes)), np.empty((3, nodes))
    bottom_for = top_for = 0
    total, gradient = 0.0, np.zeros(len(values))
    for trial in range(len(cells)):
        cell, count, report = cells[trial], alternatives[trial], reports[trial]
        if trial == 0 or cell != cells[trial - 1]:
            _interpolate(masses[cell], row, column, by_sigma, by_alpha, mass, per_sigma, per_alpha)
        first_change = lines[count, 1, 0] - lines[count, 0, 0]
        step_change = lines[count, 1, 1] - lines[count, 0, 1]
        first = lines[count, 0, 0] + weight * first_change
        step = lines[count, 0, 1] + weight * step_change
        sd = report_sd(noise, slope * step)
        z, dz = (report - intercept - slope * first) / sd, slope * step / sd
        terms, guess = inside, LAPSE_AT_EACH_END
        if report <= 0:
            if bottom_for != count:
                _beyond(z, dz, sd, -1.0, bottom)
            terms, bottom_for = bottom, count
        elif report >= 1:
            if top_for != count:
                _beyond(z, dz, sd, 1.0, top)
            terms, top_for = top, count
        else:
            _inside(z, dz, sd, inside)
            guess = 1 - 2 * LAPSE_AT_EACH_END
        guess *= (count - 2 if cell % 3 == 2 else 1) / count
        p = by_sensory = by_precision = by_first = by_step = by_sd = 0.0
        for node in range(nodes):
            p += mass[node] * terms[0, node]
            by_sensory += per_sigma[node] * terms[0, node]
            by_precision += per_alpha[node] * terms[0, node]
            by_first += mass[node] * terms[1, node]
            by_step += mass[node] * terms[1, node] * node
            by_sd += mass[node] * terms[2, node]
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
    mass: np.ndarray,
    per_sigma: np.ndarray,
    per_alpha: np.ndarray,
) -> None:
    """One cell's masses at the two noises, and their slopes in each."""
    for node in range(len(mass)):
        mass[node] = per_sigma[node] = per_alpha[node] = 0
    a0, a1, a2, a3 = by_alpha[0, 0], by_alpha[0, 1], by_alpha[0, 2], by_alpha[0, 3]
    d0, d1, d2, d3 = by_alpha[1, 0], by_alpha[1, 1], by_alpha[1, 2], by_alpha[1, 3]
    for i in range(4):
        block, weight, slope = table[row + i, column : column + 4], by_sigma[0, i], by_sigma[1, i]
        for node in range(len(mass)):
            t0, t1, t2, t3 = block[0, node], block[1, node], block[2, node], block[3, node]
            value = a0 * t0 + a1 * t1 + a2 * t2 + a3 * t3
            mass[node] += weight * value
            per_sigma[node] += slope * value
            per_alpha[node] += weight * (d0 * t0 + d1 * t1 + d2 * t2 + d3 * t3)
