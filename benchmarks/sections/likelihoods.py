"""One participant's likelihood under each family of models, beside plain simulation."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from numpy.random import Generator

import simulation
from conflab.models.alternatives import continuous, ordinal, ordinal_conditions
from conflab.models.base import Model, Trials
from conflab.models.dual_decision import observers
from conflab.models.dual_decision.task import draw_strengths
from conflab.models.rating import family as rating
from conflab.models.stopping import family as stopping
from conflab.models.stopping.observer import with_practice
from conflab.studies.comay2023 import two_stage
from inputs import STUDIES, demo_trials, first_person
from table import Baseline, Check, Row, sizes
from timing import LIBRARY, cost_of, seconds_of

SCALES = (1, 10)
RATIO = 1000
# Pooled, these have a quarter of the error of one.
SIMULATIONS = 16
RULE = "difference"
# Criteria, sensory noise, precision and lapse. A likelihood costs more the larger the noise and the
# precision are, so these two are near the fit of median cost in each of Li & Ma's experiments.
LI_AND_MA = {
    "1": [0.08, 0.27, 0.7, 20, 17, 0.02],
    "2": [0.2, 0.45, 0.8, 16, 18, 0.02],
    "3": [0.2, 0.45, 0.8, 13, 16, 0.02],
}

Simulation = Callable[[Model, Trials, np.ndarray, Generator], np.ndarray]


def likelihoods(rng: Generator) -> Iterator[Row]:
    """Each family's likelihood beside NumPy simulation, with the errors of both."""
    for family in (_duds, _li_and_ma, _dual_decision, _rating, _stopping):
        yield from family(rng)


def _duds(rng: Generator) -> Iterator[Row]:
    changes = [{"design": {"trials_per_cell": 12 * scale}} for scale in SCALES]
    designs = [first_person(demo_trials("comay2023", "1", rng, change)) for change in changes]
    options = STUDIES["comay2023"]["fits"]["as_run"]["options"]
    stages = two_stage.build([RULE], two_stage.tabulate(designs[0], [RULE], **options), **options)
    model, values = stages[RULE].choices, [0.07, 20]
    yield _row("choices among duds", model, values, designs, rng, simulation.dud_choices)
    tables = continuous.tabulate(designs[0], [RULE])
    model, values = continuous.build([RULE], tables)[RULE], [0.07, 20, 0.3, 0.7, 0.15, 0.02]
    yield _row("duds with a slider", model, values, designs, rng, simulation.dud_reports)
    model = ordinal_conditions.build([RULE], tables, ratings=4)[RULE]
    values = [0.2, 0.5, 0.8, 0.07, 20, 0.02]
    yield _row("duds with ratings", model, values, designs, rng, simulation.dud_ratings)


def _li_and_ma(rng: Generator) -> Iterator[Row]:
    study = STUDIES["lima2020"]
    tables = ordinal.tabulate_shared()
    model = ordinal.build([RULE], tables, **study["fits"]["joint"]["options"])[RULE]
    for number, values in LI_AND_MA.items():
        each = study["experiments"][number]["simulate"]["trials_each"]
        changes = [{"simulate": {"trials_each": each * scale}} for scale in SCALES]
        designs = [first_person(demo_trials("lima2020", number, rng, c)) for c in changes]
        name = f"Li & Ma's experiment {number}"
        yield _row(name, model, values, designs, rng, simulation.cloud_ratings)


def _dual_decision(rng: Generator) -> Iterator[Row]:
    model, levels = observers.build(["bias_noise"])["bias_noise"], [0.2, 0.6, 1, 1.4, 1.8]
    strengths = [draw_strengths(levels, 250 * scale, rng, jitter=0.2) for scale in SCALES]
    designs = [{"strength_1": first, "strength_2": second} for first, second in strengths]
    name = "dual decisions, all stimuli distinct"
    yield _row(name, model, [1, 2, 0.5], designs, rng, simulation.dual_decisions)


def _rating(rng: Generator) -> Iterator[Row]:
    """With two stimuli, simulation is itself a millisecond, and no ratio is asked for."""
    (model,) = rating.build(["likelihood_ratio_unequal"], ratings=6).values()
    designs = [{"stimulus": np.resize(["A", "B"], 480 * scale)} for scale in SCALES]
    values = [1.2, 1.3, 0, 0.4, 0.4, 0.5, 0.5]
    yield _row("ratings of 2 stimuli", model, values, designs, rng, simulation.ratings, ratio=None)


def _stopping(rng: Generator) -> Iterator[Row]:
    """Simulation gives no joint density of two times without smoothing, so there is no baseline."""
    options, designs = STUDIES["rehak"]["fits"]["main"]["options"], []
    for scale in SCALES:
        changes = {"simulate": {"participants": 1, "trials_per_cell": 60 * scale}}
        designs.append(first_person(demo_trials("rehak", "herregods", rng, changes)))
    tables = stopping.tabulate(designs[0], ["optimal"], **options)
    designs = [with_practice(design) for design in designs]
    for name, model in stopping.build(list(stopping.OBSERVERS), tables, **options).items():
        label = f"stopping, {stopping.ABOUT[name].label.lower()}"
        yield _row(label, model, list(model.starts(designs[0])[0]), designs, rng)


def _row(
    name: str,
    model: Model,
    parameters: Sequence[float],
    designs: list[Trials],
    rng: Generator,
    simulate: Simulation | None = None,
    ratio: float | None = RATIO,
) -> Row:
    """Ours is timed as a search calls it: on prepared trials, with the gradient if there is one."""
    values = np.array(parameters, dtype=float)
    people = [{**design, **model.simulate(values, design, rng)} for design in designs]
    with_gradient = [model.log_likelihood_and_gradient(trials) for trials in people]
    ours = with_gradient if with_gradient[0] else map(model.log_likelihood, people)
    costs = [cost_of(partial(likelihood, values)) for likelihood in ours]
    feature = f"Likelihood{' and gradient' if with_gradient[0] else ''}: {name}"
    data = sizes((len(next(iter(trials.values()))) for trials in people), "trials")
    if simulate is None:
        return Row(feature, LIBRARY, data, costs)

    # Its own stream, since the number of timed calls varies, and must not change later inputs.
    (own,) = rng.spawn(1)
    small, large = (partial(simulate, model, trials, values, own) for trials in people)
    started = time.process_time()
    simulated = np.array([small() for _ in range(SIMULATIONS)])
    seconds = [(time.process_time() - started) / SIMULATIONS, seconds_of(large)]
    check = _errors(model.log_likelihood(people[0])(values), simulated)
    baseline = Baseline("NumPy", seconds)
    return Row(feature, LIBRARY, data, costs, baseline=baseline, check=check, ratio=ratio)


def _errors(ours: float, simulated: np.ndarray) -> Check:
    """Distances from the log-likelihood of all the simulations pooled. Theirs is the RMS."""
    pooled = np.log(simulated.mean(axis=0)).sum()
    theirs = np.sqrt(np.sum((np.log(simulated).sum(axis=1) - pooled) ** 2) / (len(simulated) - 1))
    error, unresolved = abs(ours - pooled), theirs / np.sqrt(len(simulated))
    found = f"error {error:.2f} ± {unresolved:.2f}; NumPy's {theirs:.2f}"
    return Check(found, "less error", error < theirs)
