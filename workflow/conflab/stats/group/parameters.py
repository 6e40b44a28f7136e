"""From each person's likelihood curves for a model's parameters to the group's values."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.interpolate import CubicSpline

from conflab.stats.group.bounded import BoundedModel, SurfaceModel
from conflab.stats.group.curves import Curves
from conflab.stats.group.integration import effective, quantiles, weighted_points
from conflab.stats.group.posterior import TAIL, Prior
from conflab.stats.group.terms import Factors, Layout, overall_terms

IN_UNITS = ("in_units", "in_units_from", "in_units_to")
COLUMNS = [
    *("model", "parameter", "term", "estimate", "sd", "ci_low", "ci_high"),
    *("scale", *IN_UNITS, "kind", "n", "effective_points"),
]
FEWEST_PEOPLE = 3
# In plausible ranges: the SDs of the prior on a mean or a slope, and of the half-normal on an SD.
MEAN_PRIOR, SD_PRIOR = 2.0, 0.5
# The same for the SD of the root of a variance. Trials hardly tell a group's variance from its
# spread, and a wide prior would let the spread stand in for it.
ROOT_SD_PRIOR = 0.25
# From a parameter's own units to the scale of the group's model, and back.
SCALES: dict[str, tuple[Callable[..., Any], Callable[..., Any]]] = {
    "linear": (np.positive, np.positive),
    "log": (np.log, np.exp),
    "root": (np.sqrt, np.square),
}
# With 1, the interval of an SD missed a true value of 0 in 8% of simulated groups.
ABOUT_AS_SHORT = 1.05
# The lattice's points along one parameter, for a curve and for a surface.
POINTS = {1: 161, 2: 49}
# The lattice ends this many plausible ranges beyond the peaks of the central 80% of people.
REACH = 4


@dataclass(frozen=True)
class Axis:
    """A row of the table `curve_scales`."""

    parameter: str
    scale: str
    usual_from: float
    usual_to: float
    lowest: float
    highest: float

    def scaled(self, values: Any) -> np.ndarray:
        return SCALES[self.scale][0](np.asarray(values, float))

    def in_units(self, scaled: Any) -> np.ndarray:
        return SCALES[self.scale][1](np.asarray(scaled, float))

    def limits_in_units(self, row: dict[str, Any]) -> np.ndarray:
        return self.in_units([row["estimate"], row["ci_low"], row["ci_high"]])

    def smooth(self, scaled: np.ndarray) -> np.ndarray:
        """The places at which a spline is laid: those in which the search spaced its nodes."""
        return self.in_units(scaled) if self.scale == "root" else scaled

    @property
    def bounds(self) -> np.ndarray:
        return self.scaled([self.lowest, self.highest])

    @property
    def width(self) -> float:
        return float(np.ptp(self.scaled([self.usual_from, self.usual_to])))

    @property
    def prior(self) -> Prior:
        centre = self.scaled([self.usual_from, self.usual_to]).mean()
        sd = self.width * (ROOT_SD_PRIOR if self.scale == "root" else SD_PRIOR)
        return Prior(centre, MEAN_PRIOR * self.width, lambda sds: -((sds / sd) ** 2) / 2)


@dataclass(frozen=True)
class Likelihoods:
    """Everyone's curves or surfaces for one model, carried by cubic splines to one lattice."""

    axes: list[Axis]
    lattices: list[np.ndarray]
    participants: pd.Index
    # Shaped (people, lattice) or (people, lattice, lattice), with a peak of 0.
    logs: np.ndarray

    @classmethod
    def of(cls, curves: pd.DataFrame, scales: pd.DataFrame) -> "Likelihoods":
        """From one model's rows of the tables `likelihood_curves` and `curve_scales`."""
        axes = [Axis(*row) for row in scales[list(Axis.__annotations__)].to_numpy()]
        places = np.array([axis.scaled(curves[axis.parameter].to_numpy(float)) for axis in axes])
        heights, people = curves["log_likelihood"].to_numpy(), curves["participant"].unique()
        rows = curves.groupby("participant", sort=False).indices
        peaks = places[:, [own[heights[own].argmax()] for own in rows.values()]]
        lattices = []
        for axis, nodes, tops in zip(axes, places, peaks, strict=True):
            ends = np.quantile(tops, [0.1, 0.9]) + REACH * axis.width * np.array([-1, 1])
            low, high = ends.clip(nodes.min(), nodes.max())
            lattices.append(np.linspace(low, high, POINTS[len(axes)]))
        nodes = np.array([axis.smooth(own) for axis, own in zip(axes, places, strict=True)])
        targets = [axis.smooth(own) for axis, own in zip(axes, lattices, strict=True)]
        logs = [_carried(nodes[:, rows[name]], heights[rows[name]], targets) for name in people]
        return cls(axes, lattices, pd.Index(people), np.array(logs))

    def edges_reached(self, index: int, mean: dict[str, Any]) -> list[int]:
        """The ends of a parameter's lattice, 0 or -1, at whose bound its mean's interval ends."""
        ends = zip((0, -1), (mean["ci_low"], mean["ci_high"]), self.axes[index].bounds, strict=True)
        return [edge for edge, limit, bound in ends if limit == bound]

    def sample(self, people: np.ndarray) -> "Likelihoods":
        """The people at these places, numbered anew."""
        return Likelihoods(self.axes, self.lattices, pd.RangeIndex(len(people)), self.logs[people])


def group_parameters(
    curves: pd.DataFrame,
    scales: pd.DataFrame,
    people: pd.DataFrame | None = None,
    between: Factors | None = None,
    covariates: Sequence[str] = (),
) -> pd.DataFrame:
    """Each model's terms. `people`, indexed by participant, has any groups and covariates."""
    rows = []
    for model, own in curves.groupby("model", sort=False):
        likelihoods = Likelihoods.of(own, scales[scales["model"] == model])
        rows += [{"model": model} | row for row in terms(likelihoods, people, between, covariates)]
    return pd.DataFrame(rows, columns=COLUMNS)


def terms(
    likelihoods: Likelihoods,
    people: pd.DataFrame | None = None,
    between: Factors | None = None,
    covariates: Sequence[str] = (),
) -> Iterator[dict[str, Any]]:
    """Each parameter's mean, SD, differences between groups and slopes on covariates."""
    people = (pd.DataFrame() if people is None else people).reindex(likelihoods.participants)
    known = people.notna().all(axis="columns").to_numpy()
    if known.sum() < FEWEST_PEOPLE:
        return
    layout = Layout(people[known], between or {}, covariates)
    found = _terms(likelihoods.axes, likelihoods.lattices, likelihoods.logs[known], layout)
    for index, rows in enumerate(found):
        if len(found) == 2:
            other = next(row for row in found[1 - index] if row["kind"] == "mean")
            for edge in likelihoods.edges_reached(1 - index, other):
                logs = likelihoods.logs[known].take(edge, axis=2 - index)
                logs -= logs.max(axis=1, keepdims=True)
                one = slice(index, index + 1)
                (given,) = _terms(likelihoods.axes[one], likelihoods.lattices[one], logs, layout)
                rows = [joined(*pair) for pair in zip(rows, given, strict=True)]
        axis = likelihoods.axes[index]
        for row in rows:
            if row["kind"] in ("mean", "level"):
                row = row | dict(zip(IN_UNITS, axis.limits_in_units(row), strict=True))
            yield {"parameter": axis.parameter, "scale": axis.scale} | row


def joined(row: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """A term's interval, stretched over the one that it has if the other parameter is at its bound.

    A prior can only put the other parameter inside its bounds. If everyone is at the bound, as
    when nobody has any noise, the posterior is off to one side, and so is whatever trades off.
    """
    low, high = min(row["ci_low"], given["ci_low"]), max(row["ci_high"], given["ci_high"])
    return row | {"ci_low": low, "ci_high": high}


def _terms(
    axes: list[Axis], lattices: list[np.ndarray], logs: np.ndarray, layout: Layout
) -> list[list[dict[str, Any]]]:
    """For each parameter, the terms of one posterior."""
    heights = np.exp(logs)
    parts = [_model(axes[i], lattices[i], i, heights, layout) for i in range(len(axes))]
    model = parts[0] if len(parts) == 1 else SurfaceModel(parts, heights)
    points, weights = weighted_points(model.log_density, *model.guess())
    quality = {"n": len(logs), "effective_points": round(effective(weights))}
    found: list[list[dict[str, Any]]] = []
    for axis, part, own in zip(axes, parts, np.hsplit(points, len(parts)), strict=True):
        bounds = {"mean": (*axis.bounds,), "level": (*axis.bounds,), "sd": (0, np.inf)}
        found.append([])
        for row, values in overall_terms(part.unpack(own), layout):
            lowest, highest = bounds.get(row["kind"], (-np.inf, np.inf))
            found[-1].append(row | summary(values, weights, lowest, highest) | quality)
    return found


def _model(
    axis: Axis, lattice: np.ndarray, index: int, heights: np.ndarray, layout: Layout
) -> BoundedModel:
    """One parameter's model. Of a surface it gets the highest points, which only guide a guess."""
    along = heights if heights.ndim == 2 else heights.max(axis=2 - index)
    curves, cells = Curves(lattice, along[:, None]), len(layout.cells)
    return BoundedModel(curves, layout.design, cells, layout.spread, axis.prior, axis.bounds)


def summary(
    values: np.ndarray, weights: np.ndarray, lowest: float, highest: float
) -> dict[str, float]:
    """The central 95% interval, run on to any bound if one that starts there is about as short.

    A central interval could never include a value at the bound, such as no noise. Its other end
    stays where it is: a limit that is one-sided only when the data are low would miss too often.
    """
    first, low, high, last = quantiles(values, weights, [2 * TAIL, TAIL, 1 - TAIL, 1 - 2 * TAIL])
    longest = ABOUT_AS_SHORT * (high - low)
    low = lowest if last - lowest < longest else low
    high = highest if highest - first < longest else high
    mean = weights @ values
    sd = np.sqrt(weights @ (values - mean) ** 2)
    return {"estimate": mean, "sd": sd, "ci_low": low, "ci_high": high}


def _carried(places: np.ndarray, heights: np.ndarray, lattices: list[np.ndarray]) -> np.ndarray:
    """One person's log-likelihood on the lattice. Beyond their own grid it is flat."""
    grids = [np.unique(own) for own in places]
    logs = heights[np.lexsort(places[::-1])].reshape([len(grid) for grid in grids])
    for axis, (grid, lattice) in enumerate(zip(grids, lattices, strict=True)):
        logs = CubicSpline(grid, logs, axis)(lattice.clip(grid[0], grid[-1]))
    return logs - logs.max()
