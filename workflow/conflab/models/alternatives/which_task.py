"""Which task a table of trials comes from."""

from collections.abc import Container

from conflab.models.alternatives.cloud_task import CloudTask
from conflab.models.alternatives.size_task import SizeTask
from conflab.models.alternatives.task import Task


def task_of(columns: Container[str], assumed_extra_noise: float = 0, **_: object) -> Task:
    """Shapes if the trials have `rival_area`, or else clouds. It takes any fit's options."""
    return (SizeTask if "rival_area" in columns else CloudTask)(assumed_extra_noise)
