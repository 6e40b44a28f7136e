"""The dual-decision observers, and the study."""

from collections.abc import Iterator

import numpy as np

from conflab.fitting.participants import Fitter
from conflab.models.dual_decision.observers import build
from conflab.models.dual_decision.responses import Traits
from conflab.models.dual_decision.task import draw_strengths, run_session
from timing import Row, Workflow, seconds_per_call

OBSERVERS = ["ideal", "bias", "noise", "bias_noise"]


def measurements() -> Iterator[Row]:
    fitter = Fitter(build(OBSERVERS))
    for trials, jitter, target in (
        (900, 0, "0.25 CPU s"),
        (900, 0.2, "0.25 CPU s"),
        (9000, 0.2, ""),
    ):
        rng = np.random.default_rng(1)
        strengths = draw_strengths([0.2, 0.6, 1, 1.4, 1.8], trials, rng, jitter)
        session = run_session(Traits(1, 2, 0.5), strengths, rng)
        seconds = seconds_per_call(lambda session=session: fitter.fit(session, 0))
        stimuli = "all stimuli distinct" if jitter else "five levels"
        yield Row(f"Four observers, {trials} trials, {stimuli}", f"{seconds:.3f} CPU s", target)
    yield Row("The study", str(Workflow().run("dual_decision")), "40 CPU s")
    yield Row("Its demo", str(Workflow().run("demo_dual_decision")), "about 25 CPU s")
