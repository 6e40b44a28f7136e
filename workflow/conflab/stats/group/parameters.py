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
# The same for the root of a variance, whose mean's prior is centred on 0. Data seldom rule out a
# large variance, and a wide prior would pull every parameter that trades off with it along.
ROOT_MEAN_PRIOR, ROOT_SD_PRIOR = 0.5, 0.25
# From a parameter's own units to the scale of the group's model, and back.
SCALES: dict[str, tuple[Callable[..., Any], Callable[..., Any]]] = {
    "linear": (np.positive, np.positive),
    "log": (np.log, np.exp),
    "root": (np.sqrt, np.square),
}
# With 1, the interval of an SD missed a true value of 0 in 8% of simulated groups.
ABOUT_AS_SHORT = 1.05
# The posterior probability beyond each end of a 95% interval, for a curve and for a surface. Two
# parameters trade off, and intervals that held 95% of their posterior covered only 89%.
TAILS = {1: TAIL, 2: 0.01}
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
        centre, mean, sd = (
            self.scaled([self.usual_from, self.usual_to]).mean(),
            MEAN_PRIOR,
            SD_PRIOR,
        )
        if self.scale == "root":
            centre, mean, sd = 0.0, ROOT_MEAN_PRIOR, ROOT_SD_PRIOR
        return Prior(centre, mean * self.width, lambda sds: -((sds / sd / self.width) ** 2) / 2)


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
    heights = np.exp(likelihoods.logs[known])
    parts = [_model(likelihoods, index, heights, layout) for index in range(len(likelihoods.axes))]
    model = parts[0] if len(parts) == 1 else SurfaceModel(parts, heights)
    points, weights = weighted_points(model.log_density, *model.guess())
    quality = {"n": int(known.sum()), "effective_points": round(effective(weights))}
    for axis, part, own in zip(likelihoods.axes, parts, np.hsplit(points, len(parts)), strict=True):
        bounds = {"mean": (*axis.bounds,), "level": (*axis.bounds,), "sd": (0, np.inf)}
        for row, values in overall_terms(part.unpack(own), layout):
            lowest, highest = bounds.get(row["kind"], (-np.inf, np.inf))
            summary = _summary(values, weights, lowest, highest, TAILS[len(parts)])
            if row["kind"] in ("mean", "level"):
                own_units = axis.in_units([summary[k] for k in ("estimate", "ci_low", "ci_high")])
                summary |= zip(IN_UNITS, own_units, strict=True)
            yield {"parameter": axis.parameter, "scale": axis.scale} | row | summary | quality


def _model(
    likelihoods: Likelihoods, index: int, heights: np.ndarray, layout: Layout
) -> BoundedModel:
    """One parameter's model. Of a surface it gets the highest points, which only guide a guess."""
    axis = likelihoods.axes[index]
    along = heights if heights.ndim == 2 else heights.max(axis=2 - index)
    curves, cells = Curves(likelihoods.lattices[index], along[:, None]), len(layout.cells)
    return BoundedModel(curves, layout.design, cells, layout.spread, axis.prior, axis.bounds)


def _summary(
    values: np.ndarray, weights: np.ndarray, lowest: float, highest: float, tail: float
) -> dict[str, float]:
    """The 95% interval is central, unless one that starts at a bound is about as short.

    A central interval could never include a value at the bound, such as no noise.
    """
    first, low, high, last = quantiles(values, weights, [2 * tail, tail, 1 - tail, 1 - 2 * tail])
    at_bound = min((lowest, last), (first, highest), key=np.ptp)
    if np.ptp(at_bound) < ABOUT_AS_SHORT * (high - low):
        low, high = at_bound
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
