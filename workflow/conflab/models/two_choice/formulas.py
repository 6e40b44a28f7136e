"""The four formulas behind every two-choice model, with their derivatives.

The observer draws evidence x around −d/2 or d/2, with unit variance, and gives the second response
if x exceeds a criterion. Everything is then mirrored, so that larger means more support for the
response that was given. A formula gives a tail: the probability of that response together with a
rating above one boundary. A rating's probability is the difference of two tails, which keeps its
precision where it is tiny.

A formula reads its quantities from `own`, by the indices below, and writes the tail's derivative
by each into `by`.
"""

import math

import numpy as np

from conflab.models.compiling import helper, kernel

# The formulas. LOG_ODDS is a variant of DIRECT, and TRUNCATED of SECOND_SAMPLE.
DIRECT, LOG_ODDS, SECOND_SAMPLE, TRUNCATED, GAUSSIAN, LOGNORMAL = range(6)
# The quantities. A boundary lies at ANCHOR × CRITERION + DISTANCE. SPREAD is the SD of the second
# stimulus's evidence. The formulas explain the others.
SENSITIVITY, CRITERION, LAPSE, ANCHOR, SPREAD, EVIDENCE, SAMPLE, VISIBILITY, NOISE = range(9)
DISTANCE, MEAN = 9, 10

# Ten nodes give the bivariate normal to about 1e-14, which cells as small as 1e-18 need.
_ROOTS, _WEIGHTS = np.polynomial.legendre.leggauss(10)
_NODES = (_ROOTS + 1) / 2
# The lognormal integral reaches further down, where the rare high ratings of errors come from.
_LOWEST_Z, _HIGHEST_Z = -9.0, 7.0
_TINY = 1e-300


@helper
def _cdf(z: float) -> float:
    return 0.5 * math.erfc(-z * 0.7071067811865476)


@helper
def _pdf(z: float) -> float:
    return 0.3989422804014327 * math.exp(-0.5 * z * z)


@helper
def _direct(own: np.ndarray, by: np.ndarray, log_odds: bool) -> float:
    """The evidence is rated as it is, or as log odds, which are the evidence times d."""
    gain = own[SENSITIVITY] + 1e-9 if log_odds else 1.0
    z = (own[MEAN] - own[CRITERION] - own[DISTANCE] / gain) / own[SPREAD]
    density = _pdf(z) / own[SPREAD]
    by[MEAN], by[CRITERION], by[DISTANCE] = density, -density, -density / gain
    by[SPREAD] = -density * z
    by[SENSITIVITY] = density * own[DISTANCE] / (gain * gain) if log_odds else 0.0
    return _cdf(z)


@helper
def _second_sample(own: np.ndarray, by: np.ndarray, truncated: bool) -> float:
    """A new sample, SAMPLE times as sensitive, is rated. If truncated, it supports the choice."""
    lead = own[MEAN] - own[CRITERION]
    second = own[SAMPLE] * own[MEAN] - own[ANCHOR] * own[CRITERION]
    allowed = _cdf(second) + _TINY if truncated else 1.0
    chosen, above = _cdf(lead), _cdf(second - own[DISTANCE]) / allowed
    by_lead = _pdf(lead) * above
    by[DISTANCE] = -chosen * _pdf(second - own[DISTANCE]) / allowed
    by_second = -by[DISTANCE] - (chosen * above * _pdf(second) / allowed if truncated else 0.0)
    by[MEAN] = by_lead + by_second * own[SAMPLE]
    by[CRITERION] = -by_lead - by_second * own[ANCHOR]
    by[SAMPLE], by[ANCHOR] = by_second * own[MEAN], -by_second * own[CRITERION]
    return chosen * above


@helper
def _excess(a: float, b: float, rho: float, q: float) -> float:
    """Φ₂(a, b; ρ) − Φ(a)Φ(b), for |ρ| ≤ 1/√2 and q = √(1 − ρ²).

    This is Sheppard's integral over the angle, in the tangent of its half to spare the sines.
    """
    end, total = rho / (1 + q), 0.0
    for node in range(len(_NODES)):
        t = end * _NODES[node]
        plus, minus = 1 + t * t, 1 - t * t
        exponent = (2 * a * b * t - 0.5 * (a * a + b * b) * plus) * plus / (minus * minus)
        total += _WEIGHTS[node] * math.exp(exponent) / plus
    return total * end / (2 * math.pi)


@helper
def _gaussian(own: np.ndarray, by: np.ndarray) -> float:
    """EVIDENCE × x + VISIBILITY × d + normal NOISE is rated, after sampling for SAMPLE longer.

    That sum and x are jointly normal, so the tail is Φ₂(a, b; ρ).
    """
    weight = own[EVIDENCE]
    added = math.sqrt(own[NOISE] * own[NOISE] + own[SAMPLE])
    sd = math.sqrt(weight * weight + added * added)
    rho, q = weight / sd, added / sd
    a = own[MEAN] - own[CRITERION]
    centre = (weight + own[SAMPLE]) * own[MEAN] + own[VISIBILITY] * own[SENSITIVITY]
    b = (centre - own[ANCHOR] * own[CRITERION] - own[DISTANCE]) / sd
    u = (b - rho * a) / q
    by_a, by_rho = _pdf(a) * _cdf(u), _pdf(a) * _pdf(u) / q
    by_centre = _pdf(b) * _cdf((a - rho * b) / q) / sd
    by_variance = -(by_centre * b + by_rho * rho / sd) / (2 * sd)
    by[MEAN] = by_a + by_centre * (weight + own[SAMPLE])
    by[CRITERION] = -by_a - by_centre * own[ANCHOR]
    by[EVIDENCE] = by_centre * (own[MEAN] - b * rho) + by_rho * q * q / sd
    by[SAMPLE], by[NOISE] = by_centre * own[MEAN] + by_variance, 2 * own[NOISE] * by_variance
    by[SENSITIVITY], by[VISIBILITY] = by_centre * own[VISIBILITY], by_centre * own[SENSITIVITY]
    by[ANCHOR], by[DISTANCE] = -by_centre * own[CRITERION], -by_centre
    if rho <= q:
        return _cdf(a) * _cdf(b) + _excess(a, b, rho, q)
    # One rotation turns a high correlation into a low one.
    return _cdf(a) * _cdf(u) + _cdf(b) * _cdf(-u) + _excess(b, -u, -q, rho)


@helper
def _lognormal(own: np.ndarray, by: np.ndarray) -> float:
    """The boundaries' distances are multiplied by a lognormal factor of mean 1 and scale NOISE.

    The trapezoid rule with this step is good to 5e-9. Gauss-Hermite fails above a scale of 0.4.
    """
    lead, scale = own[MEAN] - own[CRITERION], own[NOISE]
    step = 1 / math.sqrt(1 / 0.8**2 + (scale / 0.14) ** 2)
    # From node to node, the factor and the normal weight change by products alone.
    z, factor = _LOWEST_Z, math.exp(scale * (_LOWEST_Z - scale / 2))
    weight, rise = step * _pdf(z), math.exp(-step * (z + step / 2))
    growth, bend = math.exp(scale * step), math.exp(-step * step)
    tail = by_lead = by_distance = by_scale = 0.0
    while z < _HIGHEST_Z:
        margin = lead - own[DISTANCE] * factor
        term, density = weight * _cdf(margin), weight * _pdf(margin)
        tail += term
        by_lead += density
        by_distance -= density * factor
        by_scale -= density * factor * (z - scale)
        if term <= 1e-14 * tail:  # The terms have one peak, and it is past.
            break
        z, factor, weight, rise = z + step, factor * growth, weight * rise, rise * bend
    by[MEAN], by[CRITERION] = by_lead, -by_lead
    by[DISTANCE], by[NOISE] = by_distance, by_scale * own[DISTANCE]
    return tail


@kernel
def fill_tails(
    formula: int,
    quantities: np.ndarray,
    chain: np.ndarray,
    edges: np.ndarray,
    strengths: np.ndarray,
    scratch: np.ndarray,
    tails: np.ndarray,
    slopes: np.ndarray,
) -> None:
    """Fill `tails` (edges) and their `slopes` (edges, parameters).

    `quantities` is (strata, quantities), with all boundaries' distances from DISTANCE on, and
    `chain` is their derivative by each parameter. A row of `edges` is a stratum, a stimulus, a
    response and the number of ratings below the edge. `scratch` is (2, MEAN + 1).
    """
    own, by = scratch[0], scratch[1]
    boundaries = (quantities.shape[1] - DISTANCE) // 2
    for edge in range(len(edges)):
        stratum, stimulus, response = edges[edge, 0], edges[edge, 1], edges[edge, 2]
        below = edges[edge, 3]
        column = DISTANCE + response * boundaries + below - 1
        side, half = 2.0 * response - 1, 0.5 if stimulus == response else -0.5
        for index in range(DISTANCE):
            own[index], by[index] = quantities[stratum, index], 0.0
        own[SENSITIVITY] *= strengths[edge]
        own[CRITERION] *= side
        own[MEAN] = half * own[SENSITIVITY]
        own[SPREAD] = own[SPREAD] if stimulus else 1.0
        own[DISTANCE] = quantities[stratum, column] if below else 0.0
        if below == 0 or formula <= LOG_ODDS:
            tail = _direct(own, by, formula == LOG_ODDS)
        elif formula <= TRUNCATED:
            tail = _second_sample(own, by, formula == TRUNCATED)
        elif formula == GAUSSIAN:
            tail = _gaussian(own, by)
        else:
            tail = _lognormal(own, by)
        by[SENSITIVITY] = (by[SENSITIVITY] + half * by[MEAN]) * strengths[edge]
        by[CRITERION] *= side
        by[SPREAD] *= stimulus
        # A lapse gives every response and rating alike.
        guess, attentive = 0.5 - 0.5 * below / (boundaries + 1), 1 - own[LAPSE]
        tails[edge] = attentive * tail + own[LAPSE] * guess
        by[LAPSE] = (guess - tail) / attentive
        by_distance = by[DISTANCE] if below else 0.0
        for parameter in range(chain.shape[1]):
            slope = by_distance * chain[stratum, parameter, column]
            for index in range(DISTANCE):
                slope += by[index] * chain[stratum, parameter, index]
            slopes[edge, parameter] = attentive * slope
