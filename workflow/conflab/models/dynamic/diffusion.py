"""Evidence that diffuses to one of two bounds, and then runs on for a second stage.

All is mirrored so that the choice is made at 0 and the other bound lies at BOUND. Confidence is

    (w × evidence + (1 − w) × visibility) / (decision time + second stage)^exponent

Given the decision time and the start, its numerator is normal. The drift's variability integrates
in closed form, and the start's by quadrature. `tails` has the form that `process.py` describes.
"""

import math

import numpy as np

from conflab.models.compiling import helper, kernel

# DRIFT is towards the choice, and STRENGTH is its size. The start is uniform over a share RANGE of
# the bound, and PLACE says where in the remaining room that range lies. GAIN multiplies the drift
# in the second stage, which lasts for STAGE. The three variances are the drift's, the noise's of
# visibility, and that of visibility's own drift.
BOUND, PLACE, RANGE, DRIFT, DRIFT_VARIANCE, STAGE, GAIN, WEIGHT = range(8)
STRENGTH, VISIBILITY_NOISE, VISIBILITY_VARIANCE, EXPONENT, THRESHOLD, VALUE = range(8, 14)


@helper
def _driftless(t: float, x: float, a: float) -> tuple[float, float, float]:
    """The density of first passing 0 from x before a, with its slopes by x and by a.

    Each series is within 1e-9 on its side of the switch (Navarro & Fuss, 2009).
    """
    density, by_x, by_a = 0.0, 0.0, 0.0
    if t < 0.35 * a * a:
        scale = 0.3989422804014327 / (t * math.sqrt(t))
        for n in range(-2, 2):
            image = x + 2 * n * a
            term = scale * math.exp(-image * image / (2 * t))
            slope = term * (1 - image * image / t)
            density, by_x, by_a = density + term * image, by_x + slope, by_a + 2 * n * slope
    else:
        for n in range(1, 4):
            k = n * math.pi / a
            term = k / a * math.exp(-k * k * t / 2)
            wave, slope = term * math.sin(k * x), term * k * math.cos(k * x)
            density, by_x = density + wave, by_x + slope
            by_a += (wave * (k * k * t - 2) - slope * x) / a
    return density, by_x, by_a


@kernel
def tails(
    own: np.ndarray,
    thresholds: np.ndarray,
    times: np.ndarray,
    counts: np.ndarray,
    nodes: np.ndarray,
    out: np.ndarray,
) -> None:
    starts = nodes.shape[1]
    # The driftless densities serve all rows that follow with the same bounds, start and times.
    kept, known = np.empty((times.shape[1], starts, 3)), 0
    work = np.empty((starts, 7))
    for row in range(len(own)):
        a, place, spread = own[row, BOUND], own[row, PLACE], own[row, RANGE]
        u, sv2, tau = own[row, DRIFT], own[row, DRIFT_VARIANCE], own[row, STAGE]
        gain, w, v = own[row, GAIN], own[row, WEIGHT], own[row, STRENGTH]
        noise, variance = own[row, VISIBILITY_NOISE], own[row, VISIBILITY_VARIANCE]
        exponent, run = own[row, EXPONENT], gain * tau
        for index in range(DRIFT):
            if len(times) > 1 or own[row, index] != own[max(row - 1, 0), index]:
                known = 0
        nearest = place * (1 - spread)
        for i in range(counts[row]):
            t = times[min(row, len(times) - 1), i]
            total = t + tau
            shrink, log_total = 1 / (1 + sv2 * t), math.log(total)
            scale = math.exp(exponent * log_total)
            of_evidence = tau + run * run * sv2 * shrink
            of_visibility = (noise + variance * total) * total
            precision = 1 / math.sqrt(w * w * of_evidence + (1 - w) ** 2 * of_visibility)
            # The mean of the evidence is base + growth × x.
            base, growth = run * u * shrink, 1 + run * sv2 * shrink
            for n in range(starts):
                share = nearest + spread * nodes[0, n]
                x = a * share
                if i >= known:
                    kept[i, n, 0], kept[i, n, 1], kept[i, n, 2] = _driftless(t, x, a)
                # Where this would overflow, the driftless density has long since vanished.
                tilt = math.exp(min((2 * u * x + sv2 * x * x - u * u * t) * shrink / 2, 600))
                tilt *= nodes[1, n] * math.sqrt(shrink)
                f, e = kept[i, n, 0] * tilt, (x - u * t) * shrink
                by_x = kept[i, n, 1] * tilt + f * (u + sv2 * x) * shrink
                work[n, 0], work[n, 1], work[n, 2] = f, f * e, f * (e * e - t * shrink) / 2
                work[n, 3], work[n, 4] = by_x, by_x * share + kept[i, n, 2] * tilt
                work[n, 5] = by_x * (nodes[0, n] - place)
                work[n, 6] = w * (base + growth * x) + (1 - w) * v * total
            known = max(known, i + 1)
            for j in range(thresholds.shape[1]):
                cut = thresholds[row, j] * scale
                value = by_u = by_sv2 = by_x = by_a = by_spread = 0.0
                by_mean = at_node = by_variance = 0.0
                for n in range(starts):
                    z = (work[n, 6] - cut) * precision
                    if z < -30:
                        continue
                    above = 1.0
                    if z < 8.5:
                        above = 0.5 * math.erfc(-z * 0.7071067811865476)
                        edge = work[n, 0] * precision * 0.3989422804014327 * math.exp(-z * z / 2)
                        by_mean += edge
                        at_node += edge * nodes[0, n]
                        by_variance -= edge * z * precision / 2
                    value += above * work[n, 0]
                    by_u += above * work[n, 1]
                    by_sv2 += above * work[n, 2]
                    by_x += above * work[n, 3]
                    by_a += above * work[n, 4]
                    by_spread += above * work[n, 5]
                # Sums over the starts of the slope by the mean, times the share and the drift.
                at_share = nearest * by_mean + spread * at_node
                at_drift = (u * by_mean + sv2 * a * at_share) * shrink
                by_evidence, by_visibility = by_variance * w * w, by_variance * (1 - w) ** 2
                by_run = w * at_drift + 2 * by_evidence * run * sv2 * shrink
                at_surprise = (a * at_share - u * t * by_mean) * shrink
                slopes = out[row, j, i]
                slopes[VALUE], slopes[THRESHOLD] = value, -by_mean * scale
                slopes[BOUND] = by_a + w * growth * at_share
                slopes[PLACE] = a * (1 - spread) * (by_x + w * growth * by_mean)
                slopes[RANGE] = a * (by_spread + w * growth * (at_node - place * by_mean))
                slopes[DRIFT] = by_u + by_mean * w * run * shrink
                slopes[DRIFT_VARIANCE] = by_sv2 + run * shrink * (
                    w * at_surprise + by_evidence * run * shrink
                )
                slopes[STAGE] = (
                    gain * by_run
                    + by_evidence
                    + by_mean * ((1 - w) * v - cut * exponent / total)
                    + by_visibility * (noise + 2 * variance * total)
                )
                slopes[GAIN] = tau * by_run
                slopes[WEIGHT] = (
                    by_mean * (base - v * total)
                    + growth * a * at_share
                    + 2 * by_variance * (w * of_evidence - (1 - w) * of_visibility)
                )
                slopes[STRENGTH] = by_mean * (1 - w) * total
                slopes[VISIBILITY_NOISE] = by_visibility * total
                slopes[VISIBILITY_VARIANCE] = by_visibility * total * total
                slopes[EXPONENT] = -by_mean * cut * log_total
