"""Multi-start maximum likelihood of several models for one participant."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from conflab.fitting.search import SAME_OPTIMUM, Optimum, Search
from conflab.models.base import CannotFit, Model, Peak, Trials
from conflab.seeds import stable_rng

# A start this close to a known optimum, in plausible ranges, would only lead back to it.
SAME_BASIN = 0.2
# Of the peaks that a scan finds, the highest so many are climbed.
PEAKS_CLIMBED = 2
# An optimum stands if a finer grid moves its log-likelihood by less than this.
SAME_ON_FINER = 0.1
# If it loses more than this, it was made by the coarse grid, and a climb starts afresh.
MIRAGE = 20


@dataclass(frozen=True)
class Estimate:
    values: np.ndarray
    log_likelihood: float
    converged: bool
    # Further columns for the table of fits.
    details: Mapping[str, float | str] = field(default_factory=dict)
    # The indices of parameters that these trials cannot show.
    unidentified: Sequence[int] = ()


# From models, trials and a seed, to each model's estimate or the reason why it has none.
Estimator = Callable[[Mapping[str, Model], Trials, int], Mapping[str, Estimate | CannotFit]]


@dataclass(frozen=True)
class MaximumLikelihood:
    """Climb from each model's own starts, from random ones, and from the other models' optima."""

    random_starts: int = 2
    # Of the other models' optima, how many to climb from: those that start highest.
    borrowed_starts: int = 2
    # For a likelihood with many small peaks: at how many values to scan each parameter for them.
    scan_points: int = 0

    def __call__(
        self, models: Mapping[str, Model], trials: Trials, seed: int
    ) -> dict[str, Estimate | CannotFit]:
        searches, optima = {}, {}
        results: dict[str, Estimate | CannotFit] = {}
        peaks: dict[str, list[Peak]] = {}
        for name, model in models.items():
            try:
                searches[name] = search = Search(model, trials)
                starts = model.starts_after(trials, peaks)
                optima[name] = self._climb_from_own(search, starts, (seed, name))
                peaks[name] = _distinct(model, optima[name])
            except CannotFit as reason:
                results[name] = reason
        for name, found in optima.items():
            if self.borrowed_starts:
                others = [own[0].estimates for other, own in peaks.items() if other != name]
                found += self._climb_from_others(searches[name], found, others)
            _finish_best(searches[name], found)
            results[name] = _estimate(*_checked(searches[name], found, trials), trials)
        return {name: results[name] for name in models}

    def _climb_from_own(
        self, search: Search, starts: list[np.ndarray], key: tuple[int, str]
    ) -> list[Optimum]:
        shape = self.random_starts, len(search.model.parameters)
        random = stable_rng(*key).random(shape) if self.random_starts else ()
        starts = [*starts, *map(search.scale.values, random)]
        found = [search.climb(starts[0])]
        for start in starts[1:]:
            found.append(search.climb(start, to_beat=_best(found).log_likelihood))
        if not np.isfinite(_best(found).log_likelihood):
            raise CannotFit("the likelihood is zero or undefined from every start")
        _finish_best(search, found)
        if self.scan_points:
            peaks = search.other_peaks(_best(found).values, self.scan_points)
            found += map(search.climb, peaks[:PEAKS_CLIMBED])
        return found

    def _climb_from_others(
        self, search: Search, found: list[Optimum], others: list[Mapping[str, float]]
    ) -> list[Optimum]:
        scale, own = search.scale, _best(found)
        starts = [scale.coordinates(search.model.borrow(own.values, other)) for other in others]
        heights = [search.log_likelihood(scale.values(start)) for start in starts]
        new: list[Optimum] = []
        for index in np.argsort(np.negative(heights), kind="stable"):
            known = [scale.coordinates(optimum.values) for optimum in [*found, *new]]
            elsewhere = np.abs(known - starts[index]).max(axis=1).min() > SAME_BASIN
            higher = heights[index] > _best([own, *new]).log_likelihood + SAME_OPTIMUM
            if len(new) < self.borrowed_starts and (elsewhere or higher):
                new.append(search.climb(scale.values(starts[index]), to_beat=own.log_likelihood))
        return new


def _best(optima: list[Optimum]) -> Optimum:
    return max(optima, key=lambda optimum: optimum.log_likelihood)


def _distinct(model: Model, optima: list[Optimum]) -> list[Peak]:
    peaks: list[Peak] = []
    for optimum in sorted(optima, key=lambda optimum: -optimum.log_likelihood):
        if not peaks or -np.inf < optimum.log_likelihood < peaks[-1].log_likelihood - SAME_OPTIMUM:
            estimates = dict(zip(model.names, optimum.values.tolist(), strict=True))
            peaks.append(Peak(estimates, optimum.log_likelihood))
    return peaks


def _finish_best(search: Search, optima: list[Optimum]) -> None:
    index = np.argmax([optimum.log_likelihood for optimum in optima])
    optima[index] = search.finish(optima[index])


def _checked(search: Search, optima: list[Optimum], trials: Trials) -> tuple[Search, list[Optimum]]:
    """Climb on from the best optimum on finer grids, until two agree.

    A search will find any place where a coarse grid overstates the likelihood.
    """
    while finer := search.model.finer():
        search, best = Search(finer, trials), _best(optima)
        further = search.finish(search.climb(best.values))
        shift = further.log_likelihood - best.log_likelihood
        further = replace(further, evaluations=best.evaluations + further.evaluations)
        others = [optimum for optimum in optima if optimum is not best]
        if abs(shift) < SAME_ON_FINER:
            moved = [replace(o, log_likelihood=o.log_likelihood + shift) for o in others]
            return search, [further, *moved]
        scored = [replace(o, log_likelihood=search.log_likelihood(o.values)) for o in others]
        optima = [further, *scored]
        if shift < -MIRAGE:
            optima.append(search.finish(search.climb(finer.starts(trials)[0])))
    return search, optima


def _estimate(search: Search, optima: list[Optimum], trials: Trials) -> Estimate:
    best = _best(optima)
    agreeing = [o for o in optima if o.log_likelihood > best.log_likelihood - SAME_OPTIMUM]
    details = {
        "starts": len(optima),
        "starts_at_best": len(agreeing),
        "evaluations": sum(optimum.evaluations for optimum in optima),
    }
    converged = any(optimum.converged for optimum in agreeing)
    values = search.model.canonical(best.values)
    columns = {**search.model.derived(values, trials), **details}
    return Estimate(values, best.log_likelihood, converged, columns, search.unidentified)
