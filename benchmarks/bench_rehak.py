"""The stopping solvers, the likelihood, the fits and the study."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from conflab.models.stopping import boundaries, family
from conflab.models.stopping.densities import stage_tables
from conflab.models.stopping.joint import joint_distribution
from conflab.models.stopping.problem import Problem
from conflab.models.stopping.simulator import simulate
from conflab.studies.rehak.simulate import COHERENCES, TYPICAL
from timing import Row, Workflow, have_public_data, seconds_per_call

PRINTED = Problem(decision_cost=0.02, confidence_cost=0.007, noise=2, prior_scale=1.8)
SOLVERS = (boundaries.decision_boundary, boundaries.confidence_boundary)


def solve_both(spacing: float = boundaries.SPACING) -> np.ndarray:
    """Both boundaries at the printed costs, solved afresh."""
    ages = PRINTED.prior_time + np.linspace(0, 50, 1001)
    stages = zip(SOLVERS, (PRINTED.decision, PRINTED.confidence), strict=True)
    return np.array([solve.__wrapped__(spacing=spacing)(s.rate * ages) for solve, s in stages])


def measurements() -> Iterator[Row]:
    # These come first, as a child process's peak memory starts at its parent's.
    if have_public_data("herregods") and have_public_data("comay2023"):
        fits = Workflow().run("results/rehak/fits.csv")
        yield Row("Both models for 40 people, from the raw file", str(fits), "60 CPU s")
        yield Row("The study", str(Workflow().run("rehak")), "about 110 CPU s")
    yield Row("Its demo", str(Workflow().run("demo_rehak")), "about 35 CPU s")

    error = np.abs(solve_both() - solve_both(boundaries.SPACING / 3)).max()
    result = f"{seconds_per_call(solve_both):.3f} CPU s, {error:.4f} from a grid 3 times as fine"
    yield Row("Both boundaries", result, "0.1 CPU s, 0.005")
    seconds = seconds_per_call(partial(joint_distribution, PRINTED))
    yield Row("The joint distribution", f"{seconds:.2f} CPU s")

    rng = np.random.default_rng(1)
    for count in (100_000, 1_000_000):
        seconds = seconds_per_call(partial(simulate, PRINTED, count, rng))
        yield Row(f"Simulating {count:,} trials", f"{seconds:.2f} CPU s")
    model = family.build(["optimal"], stage_tables(), ratings=6, lapse_rate=0.02)["optimal"]
    values = np.array([TYPICAL.get(name, 0.3) for name in model.names])
    for count in (720, 7200):
        design = {
            name: rng.integers(2, size=count) for name in ("time_pressure", "confidence_pressure")
        }
        design["coherence"] = rng.choice(COHERENCES, count)
        with_gradient = model.log_likelihood_and_gradient(
            design | model.simulate(values, design, rng)
        )
        seconds = seconds_per_call(partial(with_gradient, values))
        yield Row(f"Likelihood and gradient, {count} trials", f"{1000 * seconds:.1f} CPU ms")
