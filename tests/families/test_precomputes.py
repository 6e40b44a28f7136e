"""The plan's list of the steps that tabulate, which it cannot ask the families for."""

import pytest

from conflab.engine.study_jobs import PRECOMPUTES
from conflab.models.family import load_family


@pytest.mark.parametrize("source", PRECOMPUTES)
def test_the_listed_steps_are_those_that_the_family_has(source):
    family = load_family(source)
    steps = [step for step in ("tabulate_shared", "tabulate") if getattr(family, step)]
    assert PRECOMPUTES[source] == steps, "Update PRECOMPUTES in engine/study_jobs.py."
