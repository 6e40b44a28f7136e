"""The winner of a model comparison, in words.

The lowest summed AIC alone can mislead. So a winner is always named with the models that tie with
it, the intervals of its lead, how many people it fits best, and whether it fits them at all.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from conflab.review.numbers import fixed, to_float
from conflab.review.wording import joined
from conflab.significance import DECISIVE

# A DataFrame, or rows as the csv module reads them. The report's jobs do not load pandas.
Table = Any
CRITERIA = {"aic": "AIC", "bic": "BIC", "cv_deviance": "cross-validated deviance"}
UNCHECKED = "Whether any of them fits well in absolute terms was not tested."


@dataclass(frozen=True)
class Place:
    """How one model did. `behind` is its summed criterion less the best model's."""

    model: str
    behind: float
    low: float
    high: float
    wins: float
    # Whether the data or the design make it the same model as the best one.
    twin: bool
    # One person gives no interval.
    alone: bool

    @property
    def tied(self) -> bool:
        """A model is worse than the best only if its whole interval says so."""
        return self.twin or not (self.behind >= DECISIVE if self.alone else self.low > 0)

    @property
    def gap(self) -> str:
        """`206, 95% CI −60 to 457`."""
        decimals = int(min(abs(self.behind), abs(self.low)) < 1)
        size, low, high = (fixed(str(x), decimals, ",") for x in (self.behind, self.low, self.high))
        return size if low == "nan" else f"{size}, 95% CI {low} to {high}"


@dataclass(frozen=True)
class Ranking:
    """The models of one comparison, from best to worst."""

    places: list[Place]
    people: int

    @property
    def best(self) -> Place:
        return self.places[0]

    @property
    def leaders(self) -> list[Place]:
        """The best model and all that tie with it."""
        return [self.best, *(place for place in self.places[1:] if place.tied)]

    @property
    def beaten(self) -> list[Place]:
        return [place for place in self.places[1:] if not place.tied]


def ranking(
    comparison: Table, criterion: str = "aic", alike: Iterable[Collection[str]] = ()
) -> Ranking | None:
    """From the rows of one fit in comparison.csv. None if nobody was fitted.

    `alike` has the pairs of models that the design cannot tell apart, which always tie.
    """
    rows = [row for row in _rows(comparison) if row["criterion"] == criterion]
    if not rows:
        return None
    rows.sort(key=lambda row: _number(row, "total"))
    best = rows[0]
    twins = set(str(best.get("same_as")).split(";"))
    twins.update(*(pair for pair in alike if best["model"] in pair))
    places = [
        Place(
            row["model"],
            _number(row, "total") - _number(best, "total"),
            *_limits(row, best),
            wins=_number(row, "winners"),
            twin=row["model"] in twins,
            alone=_number(best, "n") == 1,
        )
        for row in rows
    ]
    return Ranking(places, int(_number(best, "n")))


def winner_in_words(
    comparison: Table,
    name: Callable[[str], str] = lambda model: model.replace("_", " "),
    *,
    quality: Table = None,
    criterion: str = "aic",
    alike: Iterable[Collection[str]] = (),
    unchecked: str = UNCHECKED,
) -> str:
    """Sentences on the rows of one fit in comparison.csv. `name` spells a model for readers.

    `quality` has a `fit` of `poor` or `adequate` for each `participant` and `model`. Without it the
    last sentence is `unchecked`, which a caller may leave empty to say it once for several fits.
    """
    found = ranking(comparison, criterion, alike)
    if found is None:
        return "Nobody could be fitted, so no models are compared."
    if len(found.places) == 1:
        result = f"Only {name(found.best.model)} was fitted, so no models are compared."
    else:
        result = f"{_lead(found, name, CRITERIA[criterion])} {_people(found, name)}"
    poor = poor_fits(quality, [place.model for place in found.leaders], name)
    return f"{result} {f'The fit is poor for {poor}.' if poor else unchecked}".strip()


def poor_fits(quality: Table, models: Iterable[str], name: Callable[[str], str]) -> str:
    """`40 of 40 people under A and 39 of 40 people under B`; empty if none was checked."""
    poor: dict[str, dict[str, bool]] = {}
    for row in [] if quality is None else _rows(quality):
        poor.setdefault(row["model"], {})[row["participant"]] = row["fit"] == "poor"
    shares = {
        name(model): f"{sum(poor[model].values()):,} of {people(len(poor[model]))}"
        for model in models
        if model in poor
    }
    if len(shares) > 1 and len(same := set(shares.values())) == 1:
        return f"{same.pop()} under each of {joined(shares)}"
    return joined(f"{share} under {model}" for model, share in shares.items())


def people(count: int) -> str:
    return f"{count:,} {'person' if count == 1 else 'people'}"


def _lead(found: Ranking, name: Callable[[str], str], criterion: str) -> str:
    best, *ties = found.leaders
    opening = f"The lowest summed {criterion} is that of {name(best.model)}"
    tied = joined(
        f"{name(tie.model)} (higher by {tie.gap}{'; nearly the same model' * tie.twin})"
        for tie in ties
    )
    if not found.beaten:
        return f"{opening}, but it ties with {tied}."
    nearest = found.beaten[0]
    others = " and every other model" * (len(found.beaten) > 1)
    ahead = f"clearly ahead of {name(nearest.model)} (higher by {nearest.gap}){others}"
    return f"{opening}, tied with {tied}. It is {ahead}." if ties else f"{opening}, {ahead}."


def _people(found: Ranking, name: Callable[[str], str]) -> str:
    """Also names a beaten model that fits more people best, since sums and counts can disagree."""
    if found.people == 1:
        return f"One person gives no interval, so a gap below {DECISIVE} counts as a tie."
    shown = found.leaders + [place for place in found.beaten if place.wins > found.best.wins]
    counts = joined(f"{name(place.model)} for {round(place.wins, 1):,g}" for place in shown)
    shared = any(place.twin or round(place.wins, 1) % 1 for place in shown)
    remark = " (tied models share a person)" * shared
    return f"Of {people(found.people)}, the best model is {counts}{remark}."


def _limits(row: Mapping[str, Any], best: Mapping[str, Any]) -> tuple[float, float]:
    """Of a model's gap to the best. Tables from 0.2.0 have intervals only against the reference."""
    if "above_best_low" in row:
        return _number(row, "above_best_low"), _number(row, "above_best_high")
    if row["model"] == best.get("reference"):
        return -_number(best, "ci_high"), -_number(best, "ci_low")
    known = row if row.get("reference") == best["model"] else {}
    return _number(known, "ci_low"), _number(known, "ci_high")


def _rows(table: Table) -> list[Mapping[str, Any]]:
    return table.to_dict("records") if hasattr(table, "to_dict") else list(table)


def _number(row: Mapping[str, Any], column: str) -> float:
    return to_float(str(row.get(column)))
