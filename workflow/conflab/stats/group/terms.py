"""What a study asks of its group, as tables: means, differences, slopes and correlations.

One model has a single value for each person. It gives the mean, the SD, the differences between
groups, the covariates' slopes and each person's shrunken estimate. Each pair of levels of a within
factor then has a model of its own, as it would have a paired t test, so nothing assumes sphericity.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd

from conflab.stats.group.curves import Curves
from conflab.stats.group.posterior import TAIL, Draws, GroupModel, Posterior, Prior

# A factor with more levels has each compared with its first only.
MOST_FOR_ALL_PAIRS = 4
# Each group has its own SD, unless there are more groups than this, or one is smaller than this.
MOST_SDS, FEWEST_FOR_AN_SD = 4, 8
# A pair of levels is compared if this many people have both.
FEWEST_PAIRS = 3
Row = dict[str, Any]
# Each factor's name, with its levels in order.
Factors = Mapping[str, Sequence[Any]]


@dataclass(frozen=True)
class Group:
    # `term`, `estimate`, `sd`, `ci_low`, `ci_high`, `kind`, `factor`, `n` and `effective_points`.
    # The kinds are mean, sd, covariate, difference, interaction and correlation.
    terms: pd.DataFrame
    # The same for the mean at each `level` of each `factor`.
    levels: pd.DataFrame
    # Each `participant`'s shrunken `estimate`, with `sd`, `ci_low`, `ci_high` and `at_edge`.
    people: pd.DataFrame
    # Of the model with one value for each person.
    posterior: Posterior


def infer(
    grid: np.ndarray,
    log_likelihoods: np.ndarray,
    units: pd.DataFrame,
    prior: Prior,
    between: Factors | None = None,
    within: Factors | None = None,
    covariates: Sequence[str] = (),
    whole: np.ndarray | None = None,
    own_tail: float = TAIL,
) -> Group:
    """`log_likelihoods` is (curves, grid), finite, and smooth enough for a cubic spline.

    `units` has a row for each curve, with its `participant`, factors and covariates. A person's
    curves are added up wherever a model does not tell them apart. People who lack a group or a
    covariate are left out. Slopes are per SD of the covariate, and all else is at its mean.
    `whole` marks the curves that together hold each person's trials once; by default, all.
    `own_tail` is the probability beyond each end of a person's own interval.
    """
    between, within = between or {}, within or {}
    people = units.groupby("participant", sort=False)[[*between, *covariates]].first().dropna()
    layout = Layout(people, between, covariates)
    person = people.index.get_indexer(pd.Index(units["participant"]))

    def fit(*conditions: np.ndarray) -> Posterior:
        summed = np.zeros((len(people), len(conditions), len(grid)))
        for number, chosen in enumerate(own & (person >= 0) for own in conditions):
            np.add.at(summed[:, number], person[chosen], log_likelihoods[chosen])
        spread = layout.spread * (len(conditions) == 1)
        curves = Curves.from_grid(grid, summed)
        return Posterior(GroupModel(curves, layout.design, len(layout.cells), spread, prior))

    overall = fit(np.ones(len(units), bool) if whole is None else whole)
    rows = list(_described(overall, overall_terms(overall.draws, layout), len(people)))
    for factor, levels in within.items():
        for pair in _pairs(levels):
            first, second = ((units[factor] == level).to_numpy() for level in pair)
            both = np.intersect1d(person[first], person[second])
            if (n := int(np.sum(both >= 0))) >= FEWEST_PAIRS:
                paired = fit(first, second)
                rows += _described(paired, _paired_terms(paired, layout, factor, pair), n)
    table = pd.DataFrame(rows).drop_duplicates(["term", "kind"])
    is_level = table["kind"] == "level"
    own = {name: values[:, 0] for name, values in overall.people(own_tail).items()}
    return Group(
        table[~is_level].drop(columns="level").reset_index(drop=True),
        table[is_level].drop(columns="kind").reset_index(drop=True),
        pd.DataFrame({"participant": people.index, **own}),
        overall,
    )


class Layout:
    """The design: a column for each cell of the between factors, then one for each covariate."""

    def __init__(self, people: pd.DataFrame, between: Factors, covariates: Sequence[str]) -> None:
        self.between, self.covariates = between, covariates
        own = [tuple(row) for row in people[list(between)].to_numpy(object)]
        self.cells = [cell for cell in product(*between.values()) if cell in set(own)]
        cell = np.array([self.cells.index(row) for row in own])
        values = people[list(covariates)].to_numpy(float)
        values = values - values.mean(axis=0)
        sds = np.sqrt(np.sum(values**2, axis=0) / max(len(values) - 1, 1))
        marks = np.eye(len(self.cells))[cell]
        self.design = np.hstack([marks, values / np.where(sds > 0, sds, 1)])
        separate = len(self.cells) <= MOST_SDS and marks.sum(axis=0).min() >= FEWEST_FOR_AN_SD
        self.spread = cell * separate

    def mean(self, coefficients: np.ndarray, factor: str = "", level: Any = None) -> np.ndarray:
        """Over all cells, or those at one level of a factor. Each cell counts equally."""
        place = list(self.between).index(factor) if factor else 0
        chosen = [n for n, cell in enumerate(self.cells) if not factor or cell[place] == level]
        return coefficients[..., chosen].mean(axis=-1)

    def levels(self) -> Iterator[tuple[str, list[Any]]]:
        for place, (factor, levels) in enumerate(self.between.items()):
            yield factor, [own for own in levels if any(c[place] == own for c in self.cells)]

    def differences(self, coefficients: np.ndarray) -> Iterator[tuple[str, str, np.ndarray]]:
        for factor, levels in self.levels():
            for pair in _pairs(levels):
                first, second = (self.mean(coefficients, factor, level) for level in pair)
                yield _difference(factor, pair), factor, second - first


def overall_terms(draws: Draws, layout: Layout) -> Iterator[tuple[Row, np.ndarray]]:
    coefficients, sds = draws.coefficients[:, 0], draws.sds[:, 0]
    yield _term("mean", "mean"), layout.mean(coefficients)
    yield _term("sd", "sd"), np.sqrt(sds**2 @ np.bincount(layout.spread) / len(layout.spread))
    for factor, levels in layout.levels():
        for level in levels:
            yield _level(factor, level), layout.mean(coefficients, factor, level)
    for name, factor, values in layout.differences(coefficients):
        yield _term(name, "difference", factor), values
    for column, name in enumerate(layout.covariates, len(layout.cells)):
        yield _term(name, "covariate"), coefficients[:, column]


def _paired_terms(
    posterior: Posterior, layout: Layout, factor: str, pair: tuple[Any, Any]
) -> Iterator[tuple[Row, np.ndarray]]:
    first, second = posterior.draws.coefficients.swapaxes(0, 1)
    yield _level(factor, pair[0]), layout.mean(first)
    yield _level(factor, pair[1]), layout.mean(second)
    name = _difference(factor, pair)
    yield _term(name, "difference", factor), layout.mean(second - first)
    for other, _, values in layout.differences(second - first):
        yield _term(f"({name}) × ({other})", "interaction", factor), values
    name = f"{factor}: correlation of {_text(pair[0])} and {_text(pair[1])}"
    yield _term(name, "correlation", factor), posterior.draws.correlation


def _described(
    posterior: Posterior, terms: Iterator[tuple[Row, np.ndarray]], n: int
) -> Iterator[Row]:
    quality = {"n": n, "effective_points": round(posterior.effective_points)}
    for row, values in terms:
        yield {"term": row["term"]} | posterior.summary(values) | row | quality


def _pairs(levels: Sequence[Any]) -> list[tuple[Any, Any]]:
    pairs = list(combinations(levels, 2))
    return pairs if len(levels) <= MOST_FOR_ALL_PAIRS else pairs[: len(levels) - 1]


def _term(name: str, kind: str, factor: str = "") -> Row:
    return {"term": name, "kind": kind, "factor": factor, "level": ""}


def _level(factor: str, level: Any) -> Row:
    return _term(f"{factor}: {_text(level)}", "level", factor) | {"level": _text(level)}


def _difference(factor: str, pair: tuple[Any, Any]) -> str:
    return f"{factor}: {_text(pair[1])} − {_text(pair[0])}"


def _text(level: Any) -> str:
    return f"{level:.12g}" if isinstance(level, float) else str(level)
