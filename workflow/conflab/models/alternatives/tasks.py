"""The tasks that a built-in study's trials can come from."""

from collections.abc import Collection

from conflab.errors import InputError
from conflab.models.alternatives import cloud_task, size_task

# Each task, with the columns that describe its stimuli.
TASKS = {
    "size": (size_task.SizeTask, size_task.COLUMNS),
    "clouds": (cloud_task.CloudTask, cloud_task.COLUMNS),
}


def task_with(columns: Collection[str]) -> str:
    """The name of the one task whose stimuli these columns describe in full."""
    found = [name for name, (_, needed) in TASKS.items() if set(needed) <= set(columns)]
    if len(found) != 1:
        tasks = "; ".join(f"{name} takes {', '.join(own)}" for name, (_, own) in TASKS.items())
        raise InputError(f"The trials need the columns of exactly one task: {tasks}.")
    return found[0]


def task_named(
    name: str, assumed_extra_noise: float = 0
) -> size_task.SizeTask | cloud_task.CloudTask:
    return TASKS[name][0](assumed_extra_noise)
