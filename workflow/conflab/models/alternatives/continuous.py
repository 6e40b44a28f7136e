"""Choice and continuous confidence, trial by trial.

The report is clip(intercept + slope * c + N(0, report_noise²), 0, 1), with c the rule's confidence
rescaled to run from 0 to 1 between two alternatives. On a lapse the choice is uniform, and the
report is at either end with probability 0.05 each and otherwise uniform.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from scipy.special import ndtr

from conflab.models.alternatives.choices import (
    CHOICES,
    guess_probabilities,
    observed_choices,
    with_lapses,
)
from conflab.models.alternatives.conditions import (
    ConditionTable,
    tabulate_conditions,
    tabulate_readouts,
)
from conflab.models.alternatives.continuous_kernel import report_sd, scoring
from conflab.models.alternatives.observer import observe
from conflab.models.alternatives.rules import RULES, Rule, about_rules, at_tie, rule_named
from conflab.models.alternatives.summaries import summaries
from conflab.models.alternatives.task import Task
from conflab.models.alternatives.tasks import task_named, task_with
from conflab.models.base import (
    CannotFit,
    ModelWithInformation,
    Parameter,
    Peak,
    Scoring,
    Trials,
)
from conflab.models.family import Family, Lookups

PRECISION = Parameter("precision", (0.5, 2000), (3, 300), log_scale=True)
REPORT = (
    Parameter("intercept", (-3, 2), (0, 0.7)),
    Parameter("slope", (-1, 4), (0.2, 1.2)),
    Parameter("report_noise", (0.02, 1), (0.05, 0.3), log_scale=True),
    Parameter("lapse", (1e-4, 0.5), (0.002, 0.1), log_scale=True),
)
WEIGHT = Parameter("dud_weight", (0, 1), (0, 1), reach=(-3, 4))
FIRST_WEIGHT, PEAKS_INHERITED = 0.3, 2
# The shared readout serves experiments that show up to so many alternatives. Others make their own.
MOST_SHOWN = (3, 5)
LAPSE_AT_EACH_END = 0.05
# Reports are binned between these, with one more bin for exactly 0 and one for exactly 1.
BIN_EDGES = np.linspace(0, 1, 11)
# From each trial's mean c to an intercept and a slope.
Line = Callable[[np.ndarray], tuple[float, float]]


def tabulate_shared() -> dict[str, np.ndarray]:
    """The readout for every rule. It depends on no stimulus, so all experiments use one table."""
    return tabulate_readouts([rule.statistic for rule in RULES.values()], MOST_SHOWN, PRECISION)


def tabulate(
    trials: Trials,
    names: Sequence[str],
    assumed_extra_noise: float = 0,
    shared: Lookups | None = None,
) -> dict[str, np.ndarray]:
    name = task_with(trials)
    task = task_named(name, assumed_extra_noise)
    statistics = [rule_named(rule).statistic for rule in names]
    lookups = tabulate_conditions(task, task.stimuli(trials), statistics, PRECISION, shared)
    return lookups | {"task": np.array(name)}


def build(
    names: Sequence[str], tables: Lookups, assumed_extra_noise: float = 0
) -> dict[str, "ContinuousModel"]:
    task = task_named(tables["task"].item(), assumed_extra_noise)
    return {name: ContinuousModel(task, rule_named(name), tables) for name in names}


FAMILY = Family(
    title="the multi-alternative rules",
    models=about_rules(),
    build=build,
    tabulate=tabulate,
    tabulate_shared=tabulate_shared,
    summaries=summaries,
    nuisance=("intercept", "lapse", "criterion*"),
)


class ContinuousModel(ModelWithInformation):
    """Trials have the task's columns, `confidence` (0 to 1) and `choice` (3 for any dud)."""

    tolerance, first_damping, hopeless_share = 1e-5, 1000.0, 0.003

    def __init__(self, task: Task, rule: Rule, lookups: Lookups) -> None:
        self.task, self.rule, self.table = task, rule, ConditionTable.of(lookups, rule.statistic)
        self.parameters = (task.sensory_noise, PRECISION, *REPORT, *[WEIGHT] * bool(rule.towards))
        offset, slope = rule.line_at(2)
        tie, certain = (offset + slope * at_tie(rule.statistic, tied) for tied in (2, 1))
        self._tie, self._range = tie, certain - tie
        self._alternatives = self.table.stimuli[:, 0].astype(int)
        self._means: dict[tuple[float, float], np.ndarray] = {}
        # c at the first node and its step to the next: (alternatives, weight 0 or 1, 2).
        self._lines = np.zeros((self._alternatives.max() + 1, 2, 2))
        for count in np.unique(self._alternatives):
            for weight in (0, 1):
                offset, slope = rule.line_at(count, weight)
                first, second = self.rescaled(offset + slope * self.table.nodes[:2])
                self._lines[count, weight] = first, second - first

    def rescaled(self, raw: np.ndarray) -> np.ndarray:
        """So that the intercept, the slope and their bounds mean the same under every rule."""
        return (raw - self._tie) / self._range

    def scoring(self, trials: Trials) -> Scoring:
        conditions = self.table.conditions(self.task.stimuli(trials))
        alternatives, reports = self._alternatives[conditions], trials["confidence"].astype(float)
        if not np.all((reports >= 0) & (reports <= 1)):
            raise CannotFit("a confidence report is missing or outside 0 to 1")
        choices = observed_choices(trials, alternatives)
        guesses = guess_probabilities(alternatives)[np.arange(len(choices)), choices]
        guesses *= np.where(np.isin(reports, [0, 1]), LAPSE_AT_EACH_END, 1 - 2 * LAPSE_AT_EACH_END)
        cells = CHOICES * conditions + choices
        order = np.argsort(cells, kind="stable")
        masses = self.table.masses.reshape(-1, *self.table.masses.shape[2:])
        axes = np.array([(a.low, a.step) for a in (self.table.log_sigma, self.table.log_alpha)])
        data = cells[order], alternatives[order], reports[order], guesses[order]
        return lambda values: scoring(values, masses, axes, self._lines, *data)

    def starts(self, trials: Trials) -> list[np.ndarray]:
        """One start for each way in which the model can explain the spread of the reports."""
        reports, conditions = trials["confidence"], self.table.conditions(self.task.stimuli(trials))
        least, lower, median, upper, most = np.quantile(reports, [0.04, 0.2, 0.5, 0.8, 0.96])
        low, high = self.task.sensory_noise.plausible
        usual, mean, spread = np.sqrt(low * high), np.mean(reports), np.std(reports)

        def start(sigma: float, alpha: float, noise: float, lapse: float, line: Line) -> np.ndarray:
            values = np.array([sigma, alpha, 0, 1, noise, lapse, FIRST_WEIGHT])[
                : len(self.parameters)
            ]
            values[2:4] = line(self._mean_c(sigma, alpha)[conditions])
            return values

        def regression(c: np.ndarray) -> tuple[float, float]:
            centred = c - c.mean()
            slope = min(max(centred @ reports / (centred @ centred + 1e-3 * len(c)), 0.1), 2)
            return mean - slope * c.mean(), slope

        def from_floor(c: np.ndarray) -> tuple[float, float]:
            return least, (median - least) / np.median(c) + 0.05

        starts = [
            # Noise mostly in the readout, or mostly in the senses.
            start(low, 8, 0.7 * spread, 0.02, regression),
            start(1.3 * usual, 200, 0.7 * spread, 0.02, regression),
            # A readout so noisy that reports pile up at the top, with a thin tail below.
            start(
                usual, 0.6, 0.3 * spread, 0.01, lambda c: (lower - spread, upper - lower + spread)
            ),
            # Reports that fall as confidence rises, and pile up sharply at their least.
            start(3 * usual, 1.5, 0.02, 0.01, lambda c: (most + 0.05, least - most)),
            # A narrow core of reports, and lapses for the rest.
            start(usual, 50, 0.4 * (upper - lower), 0.2, lambda c: (median - 0.1 * c.mean(), 0.1)),
            # Hardly any report noise: a noisy readout spans most of the reports, or all of them.
            start(1.5 * usual, 2, 0.02, 0.002, lambda c: (least, most + 0.03 - least)),
            start(usual, 1.2, 0.02, 0.002, lambda c: (reports.min() - 0.05, 1.2 - reports.min())),
        ]
        if least > 0:  # The same with a precise readout, so that reports stop sharply at a floor.
            starts.append(start(usual, 8, 0.02, 0.02, from_floor))
            starts.append(start(1.5 * usual, 1000, 0.02, 0.02, from_floor))
        return starts

    def starts_after(
        self, trials: Trials, earlier: Mapping[str, Sequence[Peak]]
    ) -> list[np.ndarray]:
        """A rule with a weight needs few starts beside the peaks of the two rules at its ends."""
        if not self.rule.ends or not all(name in earlier for name in self.rule.ends):
            return self.starts(trials)
        starts = []
        for weight, name in enumerate(self.rule.ends):
            for peak in earlier[name][:PEAKS_INHERITED]:
                starts.append(self.values_from({**peak.estimates, WEIGHT.name: weight}))
        return starts + self.starts(trials)[:2]

    def simulate(self, values: np.ndarray, trials: Trials, rng: np.random.Generator) -> Trials:
        sigma, alpha, intercept, slope, noise, lapse, *weight = values
        stimuli = self.task.stimuli(trials)
        choices, raw = observe(self.task, self.rule, stimuli, sigma, alpha, rng, *weight)
        reports = rng.normal(intercept + slope * self.rescaled(raw), noise)
        choices, lapses = with_lapses(choices, stimuli[:, 0], lapse, rng)
        beyond = LAPSE_AT_EACH_END / (1 - 2 * LAPSE_AT_EACH_END)
        reports[lapses] = rng.uniform(-beyond, 1 + beyond, lapses.sum())
        return {"choice": choices, "confidence": np.clip(reports, 0, 1)}

    def expected(self, values: np.ndarray) -> dict[str, np.ndarray]:
        """In each of the table's conditions: `accuracy`, mean `confidence`, and its `bins`."""
        midpoints = (np.arange(50) + 0.5) / 50
        above = self.exceedance(values, np.r_[-np.inf, BIN_EDGES, midpoints])
        cumulative, fine = np.split(above.sum(axis=1), [1 + len(BIN_EDGES)], axis=1)
        bins = -np.diff(cumulative, append=0)
        return {"accuracy": above[:, 0, 0], "confidence": fine.mean(axis=1), "bins": bins}

    def exceedance(self, values: np.ndarray, levels: np.ndarray) -> np.ndarray:
        """P(choice, report > level) in the table's conditions: (conditions, choices, levels).

        Minus infinity gives P(choice), and a level of 1 the probability of a report at the top.
        """
        sigma, alpha, intercept, slope, noise, lapse = values[:6]
        _, examples, inverse = np.unique(self._alternatives, return_index=True, return_inverse=True)
        first, step = self._line(values)[:, examples]
        means = intercept + slope * (first + step * np.arange(len(self.table.nodes))[:, None]).T
        sds = np.array([report_sd(noise, slope * each) for each in step])
        above = ndtr((means[:, :, None] - levels) / sds[:, None, None])[inverse]
        guesses = guess_probabilities(self._alternatives)[..., None]
        guessed = np.clip(1 - LAPSE_AT_EACH_END - (1 - 2 * LAPSE_AT_EACH_END) * levels, 0, 1)
        return (1 - lapse) * self.table.at(sigma, alpha) @ above + lapse * guesses * guessed

    def _mean_c(self, sigma: float, alpha: float) -> np.ndarray:
        """In each condition, at one of the starts. Everyone starts from the same noises."""
        if (sigma, alpha) not in self._means:
            masses = self.table.at(sigma, alpha).sum(axis=1)
            first, step = self._line(np.full(len(self.parameters), FIRST_WEIGHT))
            self._means[sigma, alpha] = first + step * (masses @ np.arange(masses.shape[1]))
        return self._means[sigma, alpha]

    def _line(self, values: np.ndarray) -> np.ndarray:
        """c at the first node, and its step to the next: (2, conditions)."""
        weight = values[6] if self.rule.towards else 0
        return (np.array([1 - weight, weight]) @ self._lines[self._alternatives]).T
