"""Each participant's log-likelihood over one or two parameters, maximised over the others.

The whole curve goes on to the group. An estimate with its curvature would not do: these curves are
skewed, have plateaus, and often peak at a bound. Two parameters get one surface and not a curve
each, since maximising over a poorly known parameter biases any other that trades off with it.
"""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
import pandas as pd
from scipy.interpolate import CubicSpline

from conflab.errors import InputError, suggestion
from conflab.fitting.participants import by_participant
from conflab.fitting.progress import with_progress
from conflab.fitting.search import Search
from conflab.fitting.variant import Variant
from conflab.models.base import Model, Surface, Trials

# For each model, the names of one or two of its parameters.
Wanted = Mapping[str, Sequence[str]]
# A curve ends where the log-likelihood has fallen by this much, or at a bound. Beyond, it is flat.
DEPTH = 12
# In plausible ranges. After the first, each step aims at `STRIDE` standard errors.
FIRST_STEP, STRIDE = 0.1, 1.5
MOST_STEPS = 14
# A surface gets another line of nodes wherever its spline errs by more than `MISSED`, at a place
# that is within `RELEVANT` of the top. A gap is halved at most so often.
MISSED, RELEVANT, MOST_HALVINGS = 0.05, 5, 2
# A likelihood of zero is stored as this much below the top, so that a spline can pass through it.
DEEPEST = 1000


def curves_table(
    models: Variant, wanted: Wanted, trials: pd.DataFrame, fits: pd.DataFrame, label: str = ""
) -> pd.DataFrame:
    """A row for each node of each fitted participant's curve. Each starts from their fit."""
    require_parameters(models, wanted)
    own_trials = by_participant(trials)
    fitted = fits[fits["model"].isin(list(wanted)) & fits["log_likelihood"].notna()]
    curves = []
    for fit in with_progress(fitted.to_dict("records"), label):
        model, own = models[fit["model"]], models.prepare(own_trials[fit["participant"]])
        curves.append(curve(model, own, model.values_from(fit), wanted[fit["model"]]))
    sizes = [len(own["log_likelihood"]) for own in curves]
    table = fitted[["participant", "model"]].iloc[np.repeat(np.arange(len(sizes)), sizes)]
    table = table.reset_index(drop=True)
    for name in dict.fromkeys([*(n for own in wanted.values() for n in own), "log_likelihood"]):
        each = (own.get(name, np.full(n, np.nan)) for own, n in zip(curves, sizes, strict=True))
        table[name] = np.concatenate([[], *each])
    return table


def scales_table(models: Variant, wanted: Wanted) -> pd.DataFrame:
    """What the group's model needs to know of each parameter, so that it needs no model."""
    require_parameters(models, wanted)
    rows = []
    for model, names in wanted.items():
        for name in names:
            own = models[model].parameters[models[model].names.index(name)]
            scale = "log" if own.log_scale else "root" if own.variance else "linear"
            label = models.family.about(model).label
            rows.append((model, label, name, scale, *own.plausible, *(own.reach or own.bounds)))
    columns = [
        "model",
        "label",
        "parameter",
        "scale",
        "usual_from",
        "usual_to",
        "lowest",
        "highest",
    ]
    return pd.DataFrame(rows, columns=columns)


def require_parameters(models: Mapping[str, Model], wanted: Wanted) -> None:
    for model, names in wanted.items():
        for name in names:
            if name not in models[model].names:
                raise InputError(
                    f"The setting 'group' names '{name}', which is not a parameter of the model "
                    f"'{model}'. {suggestion(name, models[model].names)}"
                )


def curve(
    model: Model, trials: Trials, fitted: np.ndarray, names: Sequence[str]
) -> dict[str, np.ndarray]:
    """The parameters' values on a grid of this participant's own, and the `log_likelihood`."""
    nodes, heights = model.surface(trials, fitted, names) or _searched(model, trials, fitted, names)
    return {**nodes, "log_likelihood": np.fmax(heights, np.nanmax(heights) - DEEPEST)}


def _searched(model: Model, trials: Trials, fitted: np.ndarray, names: Sequence[str]) -> Surface:
    indices = [model.names.index(name) for name in names]
    search = Search(model, trials, widened=indices)
    # A parameter that the trials cannot show has no estimate, and its curve comes out flat.
    centre = search.scale.coordinates(np.where(np.isnan(fitted), search.scale.lowest, fitted))
    ridges = [_Ridge(search, centre, [index]) for index in indices]
    axes, ridge = [ridge.walk() for ridge in ridges], ridges[0]
    if len(indices) == 2:
        ridge = _Ridge(search, centre, indices)
        for axis in (0, 1) * MOST_HALVINGS:
            axes[axis] = sorted([*axes[axis], *ridge.missed(axes, axis)])
    heights = ridge.grid(axes).ravel()
    values = np.array([search.scale.values(ridge.tops[node]) for node in product(*axes)])
    return dict(zip(names, values[:, indices].T, strict=True)), heights


class _Ridge:
    """The tops of a likelihood with some parameters held, in the search's coordinates."""

    def __init__(self, search: Search, centre: np.ndarray, held: list[int]) -> None:
        self.search, self.centre, self.held = search, centre, held
        self.tops: dict[tuple[float, ...], np.ndarray] = {}
        self._heights: dict[tuple[float, ...], float] = {}
        self._information = search.information(centre)

    def height(self, node: tuple[float, ...]) -> float:
        if node not in self.tops:
            start = self._start(node)
            scale = self.search.scale
            top = self.search.climb_nearby(scale.values(start), self.held, self._information)
            self.tops[node] = scale.coordinates(top.values)
            self.tops[node][self.held] = node
            self._heights[node] = top.log_likelihood
        return self._heights[node]

    def grid(self, axes: list[list[float]]) -> np.ndarray:
        """The heights at every combination of these places."""
        nodes, centre = list(product(*axes)), self.centre[self.held]
        # Outwards from the estimate, so that each climb can start from a neighbour's top.
        for node in sorted(set(nodes) - set(self.tops), key=lambda n: (sum(abs(n - centre)), n)):
            self.height(node)
        return np.reshape([self._heights[node] for node in nodes], [len(own) for own in axes])

    def missed(self, axes: list[list[float]], axis: int) -> list[float]:
        """The middles of those gaps along one axis of a surface that a spline cannot bridge.

        Where two parameters trade off, the ridge that `walk` follows is much flatter than the
        surface is across it, so its steps are too long.
        """
        places, heights = np.array(axes[axis]), self.grid(axes)
        heights = np.fmax(heights, np.nanmax(heights) - DEEPEST)
        middles = (places[1:] + places[:-1]) / 2
        expected = np.moveaxis(CubicSpline(places, heights, axis)(middles), axis, 0)
        found = []
        for middle, line in zip(middles.tolist(), expected, strict=True):
            relevant = np.flatnonzero(line > heights.max() - RELEVANT)
            for other in {*relevant[:1], *relevant[-1:]}:
                node = (middle, axes[1][other]) if axis == 0 else (axes[0][other], middle)
                if abs(self.height(node) - line[other]) > MISSED:
                    found.append(middle)
                    break
        return found

    def _start(self, node: tuple[float, ...]) -> np.ndarray:
        """The nearest top. On a curve, it is moved along the line through the two nearest."""
        known = np.array([*self.tops.values()] or [self.centre])
        nearest = known[np.abs(known[:, self.held] - node).sum(axis=1).argsort()[:2]]
        start = nearest[0].copy()
        if len(node) == 1 and len(nearest) == 2:
            last, before = nearest[:, self.held[0]]
            start += (start - nearest[1]) * np.clip((node[0] - last) / (last - before), -1, 1)
        start[self.held] = node
        return start

    def walk(self) -> list[float]:
        """Places along the one held parameter, on both sides of the estimate."""
        (index,), scale = self.held, self.search.scale
        centre = float(self.centre[index])
        top = self.height((centre,))
        for end in (scale.lower[index], scale.upper[index]):
            place, step, distance = centre, FIRST_STEP, 0.0
            for _ in range(MOST_STEPS):
                if abs(end - place) < 1e-9:
                    break
                # No sliver is left before the bound, since close nodes would make a spline swing.
                place = (
                    end if abs(end - place) < 1.5 * step else place + np.sign(end - place) * step
                )
                top = max(top, self.height((place,)))
                if not (fall := top - self.height((place,))) < DEPTH:
                    break
                moved, distance = abs(np.sqrt(2 * fall) - distance), np.sqrt(2 * fall)
                step *= np.clip(STRIDE / max(moved, 1e-9), 0.5, 2)
        return sorted(place for (place,) in self.tops)
