"""The compiled loops of by_target.py."""

import math

import numpy as np

from conflab.models.compiling import helper, kernel

# The trapezoid rule's step, in SDs of its integrand, which leaves a relative error of 4e-5.
STEP = 1.35
REACH = 4.8  # in sensory SDs
# Limits on the nodes in one sensory SD, on a line and in the plane. They bind only when a very
# precise readout meets very noisy senses.
MOST_ON_A_LINE, MOST_IN_THE_PLANE = 40, 6
WINDOW = int(2 * REACH * MOST_ON_A_LINE) + 2
# Nodes lie on one grid for all trials, so neighbouring trials reuse each other's.
MEMO_WIDTH = 64
MEMO_SIZE = MEMO_WIDTH**2


@kernel
def rating_tables(
    table: np.ndarray, by_alpha: np.ndarray, firsts: np.ndarray, by_level: np.ndarray
) -> np.ndarray:
    """(rating, lattice, 4): P(choice, rating), and its slopes in alpha and its two criteria."""
    size = table.shape[2]
    cells = np.empty((len(firsts), size, 4))
    above, per_alpha, per_level = np.empty(size), np.empty(size), np.empty(size)
    a0, a1, a2, a3 = by_alpha[0, 0], by_alpha[0, 1], by_alpha[0, 2], by_alpha[0, 3]
    d0, d1, d2, d3 = by_alpha[1, 0], by_alpha[1, 1], by_alpha[1, 2], by_alpha[1, 3]
    for edge in range(len(firsts)):
        for node in range(size):
            above[node] = per_alpha[node] = per_level[node] = 0
        for k in range(4 if edge else 1):
            level, weight, slope = firsts[edge] + k, by_level[edge, 0, k], by_level[edge, 1, k]
            t0, t1, t2, t3 = table[0, level], table[1, level], table[2, level], table[3, level]
            for node in range(size):
                value = a0 * t0[node] + a1 * t1[node] + a2 * t2[node] + a3 * t3[node]
                change = d0 * t0[node] + d1 * t1[node] + d2 * t2[node] + d3 * t3[node]
                above[node] += weight * value
                per_alpha[node] += weight * change
                per_level[node] += slope * value
        own, lower = cells[edge], cells[edge - 1]
        for node in range(size):
            own[node, 0], own[node, 1] = above[node], per_alpha[node]
            own[node, 2], own[node, 3] = per_level[node], 0
            if edge:
                lower[node, 0] -= above[node]
                lower[node, 1] -= per_alpha[node]
                lower[node, 3] = -per_level[node]
    return cells


@helper
def _spline(position: float, size: int) -> tuple:
    """The first coefficient, four weights and four slopes, at a position in steps."""
    cell = min(int(position), size - 2)
    t = position - cell
    u = 1 - t
    weights = u * u * u / 6, 2 / 3 - t * t * (1 - t / 2), 2 / 3 - u * u * (1 - u / 2), t * t * t / 6
    return cell, weights, (-u * u / 2, t * (1.5 * t - 2), u * (2 - 1.5 * u), t * t / 2)


@helper
def _look_up(
    cells: np.ndarray, rows: int, columns: int, one: float, other: float, out: np.ndarray
) -> None:
    """The four tabulated values, and P's slope in the logarithm of a factor on all log-odds.

    `one` and `other` are half the log-odds of the two unchosen clouds against the chosen one.
    """
    strong, weak = max(one, other), min(one, other)
    ratio = math.exp(max(weak - strong, -40))
    squared = ratio * ratio
    own = 1 / (1 + math.exp(min(max(strong, -40), 40)) * math.sqrt(1 + squared))
    minor = ratio / (1 + ratio)
    row, by_row, row_slopes = _spline(own * (rows - 1), rows)
    column, by_column, column_slopes = _spline(2 * minor * (columns - 1), columns)
    own_slope = -own * (1 - own) * (strong + squared * weak) / (1 + squared) * (rows - 1)
    minor_slope = minor * (1 - minor) * (weak - strong) * 2 * (columns - 1)
    p = per_alpha = per_lower = per_upper = per_scale = 0.0
    for i in range(4):
        start = np.uint64((row + i) * (columns + 2) + column)
        along = across = 0.0
        for j in range(4):
            node, weight = start + np.uint64(j), by_row[i] * by_column[j]
            along += by_column[j] * cells[node, 0]
            across += column_slopes[j] * cells[node, 0]
            per_alpha += weight * cells[node, 1]
            per_lower += weight * cells[node, 2]
            per_upper += weight * cells[node, 3]
        p += by_row[i] * along
        per_scale += row_slopes[i] * along * own_slope + by_row[i] * across * minor_slope
    out[0], out[1], out[2], out[3], out[4] = p, per_scale, per_alpha, per_lower, per_upper


@helper
def _window(centre: float, sigma: float, step: float, out: np.ndarray) -> tuple[int, int]:
    """The first grid node within reach, and their number. Fills in weights and slopes in sigma."""
    first = math.ceil((centre - REACH * sigma) / step)
    count = math.floor((centre + REACH * sigma) / step) - first + 1
    z, dz = (first * step - centre) / sigma, step / sigma
    weight, ratio, change = 1.0, math.exp(-z * dz - dz * dz / 2), math.exp(-dz * dz)
    total = second_moment = 0.0
    for node in range(count):
        out[0, node], out[1, node] = weight, (z + node * dz) ** 2
        total += weight
        second_moment += weight * out[1, node]
        weight *= ratio
        ratio *= change
    for node in range(count):
        out[0, node] /= total
        out[1, node] = out[0, node] * (out[1, node] - second_moment / total) / sigma
    return first, count


@kernel
def average_over_noise(
    cells: np.ndarray,
    rows: int,
    columns: int,
    sigma: float,
    alpha: float,
    centres: np.ndarray,
    cloud_sds: np.ndarray,
    ratings: np.ndarray,
    kind_of: np.ndarray,
    targets: np.ndarray,
    order: np.ndarray,
) -> np.ndarray:
    """Each response's five rows. A kind's centres start with the chosen one; on a line, y is 0."""
    result, memo = np.empty((5, len(order))), np.empty((MEMO_SIZE, 5))
    memo_keys = np.full(MEMO_SIZE, -1)
    by_x, by_y = np.empty((2, WINDOW)), np.empty((2, WINDOW))
    for response in order:
        kind = kind_of[response]
        (x0, y0), (x1, y1), (x2, y2) = centres[kind, 0], centres[kind, 1], centres[kind, 2]
        variance = cloud_sds[kind] ** 2 + sigma**2
        scale, table = 0.5 / variance, cells[ratings[kind]]
        offset1 = scale * (x0 * x0 + y0 * y0 - x1 * x1 - y1 * y1) / 2
        offset2 = scale * (x0 * x0 + y0 * y0 - x2 * x2 - y2 * y2) / 2
        x1, y1, x2, y2 = scale * (x1 - x0), scale * (y1 - y0), scale * (x2 - x0), scale * (y2 - y0)
        x, y, flat = targets[response, 0], targets[response, 1], y1 == 0 and y2 == 0
        steepest = max(x1 * x1 + y1 * y1, x2 * x2 + y2 * y2, (x1 - x2) ** 2 + (y1 - y2) ** 2)
        # The readout's noise is 1 / sqrt(alpha) in half log-odds; the 4 covers a noisy readout.
        step = STEP / math.sqrt(steepest * (alpha + 4) + 1 / max(sigma, 1e-9) ** 2)
        step = max(step, sigma / (MOST_ON_A_LINE if flat else MOST_IN_THE_PLANE))
        left = bottom = 0
        width = height = 1
        by_x[0, 0] = by_y[0, 0] = 1
        by_x[1, 0] = by_y[1, 0] = 0
        if sigma > 0:
            left, width = _window(x, sigma, step, by_x)
            x = 0
            if not flat:
                bottom, height = _window(y, sigma, step, by_y)
            y = 0
        p = per_sigma = per_scale = per_alpha = per_lower = per_upper = 0.0
        faintest = by_x[0, width // 2] * by_y[0, height // 2] * math.exp(-(REACH**2) / 2)
        for j in range(height):
            line = bottom + j
            label = ((kind if sigma > 0 else response) << 44) + (line << 22) + (1 << 43)
            for i in range(width):
                weight = by_x[0, i] * by_y[0, j]
                if weight < faintest:
                    continue
                slot = np.uint64((line * MEMO_WIDTH + left + i) & (MEMO_SIZE - 1))
                if memo_keys[slot] != label + left + i:
                    memo_keys[slot] = label + left + i
                    at_x, at_y = x + (left + i) * step, y + line * step
                    one, other = offset1 + x1 * at_x + y1 * at_y, offset2 + x2 * at_x + y2 * at_y
                    _look_up(table, rows, columns, one, other, memo[slot])
                p += weight * memo[slot, 0]
                per_sigma += (by_x[1, i] * by_y[0, j] + by_x[0, i] * by_y[1, j]) * memo[slot, 0]
                per_scale += weight * memo[slot, 1]
                per_alpha += weight * memo[slot, 2]
                per_lower += weight * memo[slot, 3]
                per_upper += weight * memo[slot, 4]
        result[0, response], result[1, response] = p, per_sigma - per_scale * 2 * sigma / variance
        result[2, response] = per_alpha
        result[3, response], result[4, response] = per_lower, per_upper
    return result
