"""A dynamic model of one participant's choices, their times and their ratings."""

from collections.abc import Mapping, Sequence
from copy import copy

import numpy as np

from conflab.models.base import CannotFit, ModelWithInformation, Peak, Scoring, Trials
from conflab.models.dynamic import diffusion
from conflab.models.dynamic.catalogue import DIFFUSION, MODELS, restricts
from conflab.models.dynamic.design import Design
from conflab.models.dynamic.grid import FINENESS
from conflab.models.dynamic.layout import Layout
from conflab.models.dynamic.likelihood import Likelihood
from conflab.models.dynamic.sampling import respond
from conflab.models.dynamic.starts import starts

# DDConf's thresholds can be milliseconds apart. A usual first step closes such a gap, and that
# rating's trials then count as lapses, from which no slope leads back.
SHORT_FIRST_STEPS = 1e6


class DynamicModel(ModelWithInformation):
    def __init__(self, name: str, design: Design) -> None:
        self.name, self.design, self.layout = name, design, Layout(MODELS[name], design)
        self.parameters, self.fineness = self.layout.parameters, FINENESS[0]
        self.tolerance = self.fineness.tolerance
        if self.layout.definition.by_time and design.lapse:
            self.first_damping = SHORT_FIRST_STEPS

    def scoring(self, trials: Trials) -> Scoring:
        return Likelihood(self.layout, trials, self.fineness).scoring

    def finer(self) -> "DynamicModel | None":
        if self.fineness == FINENESS[-1]:
            return None
        finer = copy(self)
        finer.fineness = FINENESS[FINENESS.index(self.fineness) + 1]
        finer.tolerance = finer.fineness.tolerance
        return finer

    def simulate(self, values: np.ndarray, trials: Trials, rng: np.random.Generator) -> Trials:
        return respond(self.layout, values, trials, rng)

    def starts(self, trials: Trials) -> list[np.ndarray]:
        if np.ptp(trials["confidence"]) == 0:
            raise CannotFit("confidence does not vary")
        if np.ptp(trials["decision_rt"]) == 0:
            raise CannotFit("the decision time does not vary")
        if self.design.sides and np.ptp(self.design.response(trials)) == 0:
            raise CannotFit("one response was never given")
        if not self.design.lapse and trials["decision_rt"].min() <= 0:
            raise CannotFit("a decision took no time, which only a lapse can explain")
        return starts(self.layout, trials)

    def starts_after(
        self, trials: Trials, earlier: Mapping[str, Sequence[Peak]]
    ) -> list[np.ndarray]:
        """Also the best fit of a restriction of this model, so that this one never fits worse."""
        nested = [name for name in earlier if name in MODELS and restricts(name, self.name)]
        if not nested:
            return self.starts(trials)
        best = max(nested, key=lambda name: earlier[name][0].log_likelihood)
        # Visibility's variances have no effect while it has no weight, so any usual value serves.
        known = {**MODELS[best].fixed, "visibility_noise": 0.5, "visibility_variance": 0.5}
        pairs = zip(self.names, self.layout.stems, strict=True)
        same = {name: known[stem] for name, stem in pairs if stem in known}
        return [*self.starts(trials), self.values_from({**same, **earlier[best][0].estimates})]

    def borrow(self, own: np.ndarray, other: Mapping[str, float]) -> np.ndarray:
        """Nothing, since each model has its own scale of confidence."""
        return own

    def unidentified(self, trials: Trials) -> list[int]:
        """The parameters of levels and conditions that this participant never met."""
        return list(np.flatnonzero(~self.layout.chain[self._shown(trials)].any(axis=(0, 1))))

    def derived(self, values: np.ndarray, trials: Trials) -> dict[str, float | str]:
        """The later thresholds, the middle of the start, and 2DSD's v-ratio."""
        layout, design, shown = self.layout, self.design, self._shown(trials)
        own, found = layout.quantities(values), dict[str, float | str]()

        def read(column: np.ndarray, kinds: np.ndarray) -> float:
            return next(iter(column[kinds & shown]), np.nan)

        for side, of_side in layout.threshold_sides().items():
            for end, kinds in layout.cells("thresholds").items():
                for k in range(2, design.ratings):
                    cut = read(own[:, layout.edges + k], kinds & of_side)
                    found[f"threshold{side}_{k}{end}"] = cut
        if layout.definition.process is DIFFUSION and design.sides:
            place, spread = own[:, diffusion.PLACE], own[:, diffusion.RANGE]
            for end, kinds in layout.cells("start_bias", "start_range").items():
                middle = place * (1 - spread) + spread / 2
                found[f"start{end}"] = read(middle, kinds & (layout.response == 0))
        rated_later = "confidence_rt" in trials and not design.one_response
        if self.name == "2dsd" and rated_later and not layout.timed:
            # A drift of r × v for τ seconds separates right from wrong as v does for r²τ seconds.
            kind, stage = design.kind(trials, 0), design.stage(trials).astype(float)
            for end, kinds in layout.cells("second_stage").items():
                taken = stage[kinds[kind] & np.isfinite(stage)]
                usual = np.median(taken) if len(taken) else np.nan
                found[f"v_ratio{end}"] = np.sqrt(read(own[:, diffusion.STAGE], kinds) / usual)
        return found

    def _shown(self, trials: Trials) -> np.ndarray:
        """The kinds that this participant's trials could have been."""
        kinds = np.append(self.design.kind(trials, 0), self.design.kind(trials, 1))
        return np.bincount(kinds, minlength=len(self.layout.constants)) > 0
