"""A two-choice model of one participant's responses and ratings."""

from collections.abc import Iterator, Sequence

import numpy as np

from conflab.models.base import CannotFit, ModelWithInformation, Scoring, Trials
from conflab.models.conditions import SIDES
from conflab.models.two_choice import formulas as f
from conflab.models.two_choice.catalogue import MODELS, distinct, simplest_form
from conflab.models.two_choice.cells import Cells
from conflab.models.two_choice.design import Counts, Design
from conflab.models.two_choice.layout import Layout
from conflab.models.two_choice.observer import respond
from conflab.models.two_choice.starts import Starts

# A rating that is all but impossible still leaves a finite likelihood to climb.
FLOOR = 1e-100


def build_models(names: Sequence[str], design: Design) -> dict[str, "TwoChoiceModel"]:
    """One model for each group of `names` that are the same in this design."""
    return {name: TwoChoiceModel(name, design) for name in distinct(names, design)}


class TwoChoiceModel(ModelWithInformation):
    def __init__(self, name: str, design: Design) -> None:
        form = simplest_form(name, design)
        self.design, self.layout = design, Layout(MODELS[form], design)
        self.same_as = [x for x in MODELS if x != name and simplest_form(x, design) == form]
        self.parameters = tuple(term.parameter for term in self.layout.terms)
        self._starts = Starts(self.layout)
        self._reported = list(self._reported_quantities())

    def scoring(self, trials: Trials) -> Scoring:
        """The information is the expected one or, with a scaled strength, that of the scores.

        The expected information overlooks a rating that was given although the model all but rules
        it out. In a normal tail at z, the curvature is the squared score over z² ≈ −2 ln p.
        """
        counts, scaled = self.design.count(trials), self.design.scaled
        padded = counts.padded(self.design.padding)
        cells, seen = Cells(self.layout, counts, padded > 0), padded[padded > 0]
        shown = padded.sum(axis=(1, 2))[padded.nonzero()[0]]

        def evaluate(values: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
            chances, scores = cells(values)
            possible = chances > FLOOR
            chances = np.maximum(chances, FLOOR)
            scores *= (possible / chances)[:, None]
            logs = np.log(chances)
            weights = seen if scaled else shown * chances + seen / (1 - 2 * logs)
            return seen.dot(logs), seen.dot(scores), (scores.T * weights).dot(scores)

        return evaluate

    def predict(self, values: np.ndarray, counts: Counts) -> tuple[np.ndarray, np.ndarray]:
        """Every cell's probability, shaped like `counts.table`, and its slope by each parameter."""
        shape = counts.table.shape
        chances, slopes = Cells(self.layout, counts, np.ones(shape, bool))(values)
        return np.maximum(chances, 0).reshape(shape), slopes.reshape(*shape, -1)

    def simulate(self, values: np.ndarray, trials: Trials, rng: np.random.Generator) -> Trials:
        own = self.layout.quantities(values)[self.design.stratum(trials)].T
        shown = trials["stimulus"], self.design.strength(trials)
        response, rating = respond(self.layout.definition.formula, own, *shown, rng)
        return {"response": response, "rating": rating}

    def starts(self, trials: Trials) -> list[np.ndarray]:
        counts = self.design.count(trials)
        if counts.stimulus.min() == counts.stimulus.max():
            raise CannotFit("one stimulus was never shown")
        if not counts.table.any(axis=(0, 2)).all():
            raise CannotFit("one response was never given")
        if counts.table.any(axis=(0, 1)).sum() < 2:
            raise CannotFit("confidence does not vary")
        return self._starts(counts)

    def unidentified(self, trials: Trials) -> list[int]:
        """The parameters of levels and conditions that this participant never met."""
        return list(np.flatnonzero(~(self.layout.needs @ self._shown(trials))))

    def derived(self, values: np.ndarray, trials: Trials) -> dict[str, float | str]:
        """Each level's sensitivity, the boundaries' places, and CAS's form of lognormal noise."""
        own, shown = self.layout.quantities(values), self._shown(trials)
        anchor = own[:, [f.ANCHOR]] * own[:, [f.CRITERION]]
        own[:, f.DISTANCE :] = anchor + own[:, f.DISTANCE :] * np.repeat(
            [-1, 1], self.design.ratings - 1
        )
        if self.layout.definition.formula == f.LOGNORMAL:
            own[:, f.NOISE] = np.sqrt(np.expm1(own[:, f.NOISE] ** 2))
        rows = own.tolist()
        found = {
            name: next((rows[stratum][index] for stratum in strata if shown[stratum]), np.nan)
            for name, strata, index in self._reported
        }
        return {**found, "same_as": ";".join(self.same_as)}

    def _shown(self, trials: Trials) -> np.ndarray:
        return np.bincount(self.design.stratum(trials), minlength=self.design.strata) > 0

    def _reported_quantities(self) -> Iterator[tuple[str, np.ndarray, int]]:
        """For each derived column, the strata in which to read it, and the quantity."""
        layout, boundaries = self.layout, self.design.ratings - 1
        for k in range(1, self.design.level_count):
            for end, strata in layout.cells("sensitivity").items():
                here = np.flatnonzero(strata & (layout.level == k))
                yield f"sensitivity_{k + 1}{end}", here, f.SENSITIVITY
        if layout.definition.formula == f.LOGNORMAL:
            for end, strata in layout.cells("noise").items():
                yield f"meta_uncertainty{end}", np.flatnonzero(strata), f.NOISE
        if layout.definition.formula == f.LOG_ODDS:  # Its distances are odds, not places.
            return
        anchoring = [e.parameter.name for e in layout.definition.extras if f.ANCHOR in e.adds]
        for index in range(2 * boundaries):
            name = f"boundary_{SIDES[index // boundaries]}_{index % boundaries + 1}"
            for end, strata in layout.cells("boundaries", "criterion", *anchoring).items():
                yield name + end, np.flatnonzero(strata), f.DISTANCE + index
