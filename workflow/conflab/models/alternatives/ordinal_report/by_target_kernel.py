"""The compiled loops of by_target.py."""

import math

import numpy as np

from conflab.models.compiling import helper, kernel

# The trapezoid rule's step, in SDs of its integrand, which leaves a relative error of 4e-5.
STEP = 1.35
REACH = 4.5  # in sensory SDs, along each axis
# Limits on the nodes in one sensory SD, on a line and in the plane. They bind only when a very
# precise readout meets very noisy senses.
MOST_ON_A_LINE, MOST_IN_THE_PLANE = 40, 6
WINDOW = int(2 * REACH * MOST_ON_A_LINE) + 2
# The most nodes that responses share. It exceeds the largest window.
PATCH = 2**13
FAR = 2**62
# Half log-odds are held within this, so that no square of their exp overflows.
EXTREME = 150
# Without sensory noise, a response's one node is within this distance of its target.
FINEST = 1e-10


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
    cells: np.ndarray, rows: int, columns: int, one: float, other: float, root1: float, root2: float
) -> tuple:
    """The four tabulated values, and P's slope in the logarithm of a factor on all log-odds.

    `one` and `other` are half the log-odds of the two unchosen clouds against the chosen one, and
    `root1` and `root2` the roots of those odds.
    """
    both = root1 * root1 + root2 * root2
    own, minor = 1 / (1 + math.sqrt(both)), min(root1, root2) / (root1 + root2)
    row, by_row, row_slopes = _spline(own * (rows - 1), rows)
    column, by_column, column_slopes = _spline(2 * minor * (columns - 1), columns)
    own_slope = -own * (1 - own) * (root1 * root1 * one + root2 * root2 * other) / both * (rows - 1)
    minor_slope = -minor * (1 - minor) * abs(one - other) * 2 * (columns - 1)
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
    return p, per_scale, per_alpha, per_lower, per_upper


@helper
def _step(one: float, other: float, sigma: float, alpha: float, most: int) -> float:
    """The grid's step along an axis on which the two half log-odds have these slopes."""
    steepest = max(one**2, other**2, (one - other) ** 2)
    # The readout's noise is 1 / sqrt(alpha) in half log-odds; the 4 covers a noisy readout.
    return max(STEP / math.sqrt(steepest * (alpha + 4) + 1 / max(sigma, FINEST) ** 2), sigma / most)


@helper
def _window(first: float, step: float, sigma: float, count: int, out: np.ndarray) -> None:
    """Gaussian weights and their slopes in sigma, for nodes from `first` beyond the mean."""
    if count == 1:
        out[0, 0], out[1, 0] = 1, 0
        return
    z, dz = first / sigma, step / sigma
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


@helper
def _weighted(
    patch: np.ndarray,
    corner: int,
    stride: int,
    by_x: np.ndarray,
    width: int,
    by_y: np.ndarray,
    height: int,
) -> tuple:
    """A window's mean of P, that mean's slope through the weights, and its other four means."""
    p = per_sigma = per_scale = per_alpha = per_lower = per_upper = 0.0
    for j in range(height):
        for i in range(width):
            node, weight = np.uint64(corner + j * stride + i), by_x[0, i] * by_y[0, j]
            p += weight * patch[node, 0]
            per_sigma += (by_x[1, i] * by_y[0, j] + by_x[0, i] * by_y[1, j]) * patch[node, 0]
            per_scale += weight * patch[node, 1]
            per_alpha += weight * patch[node, 2]
            per_lower += weight * patch[node, 3]
            per_upper += weight * patch[node, 4]
    return p, per_sigma, per_scale, per_alpha, per_lower, per_upper


@helper
def _fill_line(
    patch: np.ndarray,
    start: int,
    stop: int,
    cells: np.ndarray,
    rows: int,
    columns: int,
    summed: int,
    odds: tuple,
    rises: tuple,
    growths: tuple,
) -> None:
    """Look up a line of nodes. From one to the next, the half log-odds rise and their exps grow."""
    one, other = odds
    root1 = math.exp(min(max(one, -EXTREME), EXTREME))
    root2 = math.exp(min(max(other, -EXTREME), EXTREME))
    for node in range(np.uint64(start), np.uint64(stop)):
        for value in range(5):
            patch[node, value] = 0
        a, b, root_a, root_b = one, other, root1, root2
        for choice in range(summed):
            if choice:  # The next cloud is the chosen one.
                a, b, root_a, root_b = b - a, -a, root_b / root_a, 1 / root_a
            found = _look_up(cells, rows, columns, a, b, root_a, root_b)
            for value in range(5):
                patch[node, value] += found[value]
        one, other = one + rises[0], other + rises[1]
        root1, root2 = root1 * growths[0], root2 * growths[1]


@kernel
def average_over_noise(
    cells: np.ndarray,
    rows: int,
    columns: int,
    sigma: float,
    alpha: float,
    clouds: np.ndarray,
    summed: int,
    kinds: np.ndarray,
    ends: np.ndarray,
    targets: np.ndarray,
    order: np.ndarray,
) -> np.ndarray:
    """Each response's five rows, summed over the choices of the first `summed` clouds.

    A row of `clouds` is their SD and each centre's x and y. The two furthest apart have the same y,
    and on a line y is 0. A kind is a row of `clouds` and a rating. Its responses are those of
    `order` between two `ends`, and `targets` are in that order too.
    """
    result, patch = np.empty((5, len(order))), np.empty((PATCH, 5))
    by_x, by_y = np.empty((2, WINDOW)), np.empty((2, WINDOW))
    corners, spans = np.empty((len(order), 2), np.int64), np.empty((PATCH, 2), np.int64)
    for kind in range(len(kinds)):
        own, table = clouds[kinds[kind, 0]], cells[kinds[kind, 1]]
        variance = own[0] ** 2 + sigma**2
        x0, y0, x1, y1, x2, y2 = own[1], own[2], own[3], own[4], own[5], own[6]
        scale = 0.5 / variance
        offset1 = scale * (x0 * x0 + y0 * y0 - x1 * x1 - y1 * y1) / 2
        offset2 = scale * (x0 * x0 + y0 * y0 - x2 * x2 - y2 * y2) / 2
        x1, y1, x2, y2 = scale * (x1 - x0), scale * (y1 - y0), scale * (x2 - x0), scale * (y2 - y0)
        flat = y1 == 0 and y2 == 0
        most = MOST_ON_A_LINE if flat else MOST_IN_THE_PLANE
        step_x, step_y = _step(x1, x2, sigma, alpha, most), _step(y1, y2, sigma, alpha, most)
        rises = x1 * step_x, x2 * step_x
        growths = math.exp(rises[0]), math.exp(rises[1])
        width = int(2 * REACH * sigma / step_x) + 1
        height = 1 if flat else int(2 * REACH * sigma / step_y) + 1

        # Each response has a window on the grid. Where those overlap, one patch serves them all.
        left, right, bottom, top = FAR, -FAR, FAR, -FAR
        for index in range(ends[kind], ends[kind + 1]):
            i = corners[index, 0] = math.ceil(targets[index, 0] / step_x - width / 2)
            j = corners[index, 1] = math.ceil(targets[index, 1] / step_y - height / 2)
            left, right = min(left, i), max(right, i + width)
            bottom, top = min(bottom, j), max(top, j + height)
        count = ends[kind + 1] - ends[kind]
        shared = 1.0 * (right - left) * (top - bottom) <= min(PATCH, 1.5 * count * width * height)
        batch = count if shared else 1
        for first in range(ends[kind], ends[kind + 1], batch):
            if not shared:
                left, bottom = corners[first, 0], corners[first, 1]
                right, top = left + width, bottom + height
            # On each line of the patch, only the span that some window covers is looked up.
            for j in range(top - bottom):
                spans[j, 0], spans[j, 1] = right, left
            for index in range(first, first + batch):
                i, lowest = corners[index, 0], corners[index, 1] - bottom
                for j in range(lowest, lowest + height):
                    spans[j, 0], spans[j, 1] = min(spans[j, 0], i), max(spans[j, 1], i + width)

            for j in range(top - bottom):
                x, y = spans[j, 0] * step_x, (bottom + j) * step_y
                odds = offset1 + x1 * x + y1 * y, offset2 + x2 * x + y2 * y
                line = j * (right - left) - left
                start, stop = line + spans[j, 0], line + max(spans[j, 0], spans[j, 1])
                _fill_line(patch, start, stop, table, rows, columns, summed, odds, rises, growths)

            for index in range(first, first + batch):
                i, j = corners[index, 0], corners[index, 1]
                _window(i * step_x - targets[index, 0], step_x, sigma, width, by_x)
                _window(j * step_y - targets[index, 1], step_y, sigma, height, by_y)
                corner = (j - bottom) * (right - left) + i - left
                sums = _weighted(patch, corner, right - left, by_x, width, by_y, height)
                p, per_sigma, per_scale, per_alpha, per_lower, per_upper = sums
                per_sigma -= per_scale * 2 * sigma / variance
                for row, value in enumerate((p, per_sigma, per_alpha, per_lower, per_upper)):
                    result[row, order[index]] = value
    return result
