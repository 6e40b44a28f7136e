import numpy as np
import pytest

from conflab.models.alternatives import continuous, ordinal
from conflab.models.alternatives.rules import RULES
from conflab.studies.comay2023.design import cloud_stimuli

COUNTS = np.array([2, 3, 4, 5])
DESIGNS = {
    "size": {"alternatives": COUNTS, "rival_area": np.full(4, 0.9), "dud_area": np.full(4, 0.54)},
    "clouds": cloud_stimuli(np.full(2, 2.5), COUNTS[:2], np.full(2, 60.0)),
}


@pytest.fixture(scope="session")
def shared():
    return continuous.tabulate_shared()


@pytest.fixture(scope="session", params=[("size", 0), ("size", 0.15), ("clouds", 0)], ids=str)
def tabulated(request, shared):
    """One trial in each condition of a task, the tables of every rule, and the family's options."""
    task, extra = request.param
    options = {"assumed_extra_noise": extra}
    tables = continuous.tabulate(DESIGNS[task], list(RULES), shared=shared, **options)
    return DESIGNS[task], tables, options


@pytest.fixture(scope="session")
def readout():
    return ordinal.tabulate_shared()
