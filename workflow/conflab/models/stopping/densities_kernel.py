"""The compiled loops of densities.py, which interpolate its tables linearly."""

import math

import numpy as np

from conflab.models.compiling import helper, kernel

# The first node and the step of a boundary's curve, and the same for the rows of its table.
Axes = tuple[float, float, float, float]


@helper
def _cell(position: float, size: int) -> tuple[int, float]:
    position = min(max(position, 0.0), size - 1 - 1e-9)
    return int(position), position - int(position)


@helper
def _on_boundary(curve: np.ndarray, axes: Axes, place: float) -> tuple[float, float]:
    """The height and the clock."""
    i, part = _cell((place - axes[0]) / axes[1], curve.shape[1])
    height = curve[0, i] + part * (curve[0, i + 1] - curve[0, i])
    return height, curve[1, i] + part * (curve[1, i + 1] - curve[1, i])


@kernel
def look_up_decisions(
    table: np.ndarray,
    curve: np.ndarray,
    axes: Axes,
    last_reading: float,
    log_times: np.ndarray,
    out: np.ndarray,
) -> None:
    """From each trial's log scaled time at its start and its decision, to log density and u."""
    for n in range(out.shape[1]):
        _, began = _on_boundary(curve, axes, log_times[0, n])
        out[1, n], ended = _on_boundary(curve, axes, log_times[1, n])
        column = math.sqrt(max(ended - began, 0.0) / last_reading) * table.shape[1] - 0.5
        i, di = _cell((log_times[0, n] - axes[2]) / axes[3], table.shape[0])
        j, dj = _cell(column, table.shape[1])
        one = table[i, j] + dj * (table[i, j + 1] - table[i, j])
        other = table[i + 1, j] + dj * (table[i + 1, j + 1] - table[i + 1, j])
        out[0, n] = one + di * (other - one) if column < table.shape[1] else -1e3


@kernel
def look_up_endings(
    table: np.ndarray,
    curve: np.ndarray,
    axes: Axes,
    last_reading: float,
    closing: float,
    shares: np.ndarray,
    trials: np.ndarray,
    out: np.ndarray,
) -> None:
    """Fills in (mass or u, side, cell, trial), where it is not zero."""
    for n in range(trials.shape[1]):
        v, prior_time, decided, decided_u = trials[0, n], trials[1, n], trials[2, n], trials[3, n]
        cost, longest, age = trials[4, n], trials[5, n], decided
        logit = math.log(cost * age / max(closing - cost * age, 1e-12))
        height, began = _on_boundary(curve, axes, logit)
        i, di = _cell((logit - axes[2]) / axes[3], table.shape[0])
        j, dj = _cell(decided_u / height * (table.shape[1] - 1), table.shape[1])
        one_stage, upper, lower = decided_u >= height, 0.0, 0.0
        for k in range(out.shape[2]):
            later = decided + longest * shares[k + 1]
            logit = math.log(cost * later / max(closing - cost * later, 1e-12))
            next_height, clock = _on_boundary(curve, axes, logit)
            root = math.sqrt(max(clock - began, 0.0) / last_reading)
            m, dm = _cell(root * (table.shape[2] - 1), table.shape[2])
            next_upper = next_lower = 0.0
            for corner in range(8):
                a, b, c = corner // 4, corner // 2 % 2, corner % 2
                weight = (di if a else 1 - di) * (dj if b else 1 - dj) * (dm if c else 1 - dm)
                place = np.uint64(i + a), np.uint64(j + b), np.uint64(m + c)
                next_upper += weight * table[place[0], place[1], place[2], 0]
                next_lower += weight * table[place[0], place[1], place[2], 1]
            s, u = (age + later) / 2, (height + next_height) / 2
            if k == 0:
                s, u = age, max(height, decided_u)
            # The drift ratio, with its part that changes with the side kept apart.
            ratio = math.sqrt(s / prior_time) * math.exp((v * v * (prior_time - s) - u * u) / 2)
            lean = math.exp(v * u * math.sqrt(s))
            out[0, 0, k, n] = (next_upper - upper) * ratio * lean
            out[0, 1, k, n] = (next_lower - lower) * ratio / lean
            out[1, 0, k, n], out[1, 1, k, n] = u, -u
            age, height, upper, lower = later, next_height, next_upper, next_lower
            if one_stage or root >= 1:
                break
