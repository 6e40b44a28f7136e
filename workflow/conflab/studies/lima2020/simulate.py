"""The demo's raw files: a simulated Difference observer in each, saved as the authors' are."""

import io
from pathlib import Path
from typing import Any

import numpy as np
from scipy.io import savemat

from conflab.models.alternatives.cloud_task import CloudTask
from conflab.models.alternatives.observer import observe
from conflab.models.alternatives.rules import RULES
from conflab.studies.lima2020.design import draw_targets, stimulus_columns

# A MAT file starts with this many bytes of free text, in which scipy puts the time.
HEADER = b"MATLAB 5.0 MAT-file, simulated data".ljust(116)


def write_raw_file(path: Path, settings: dict[str, Any], rng: np.random.Generator) -> None:
    design = settings["simulate"]
    configurations = rng.permutation(np.repeat(design["configurations"], design["trials_each"]))
    targets = draw_targets(design["targets"], configurations, rng)
    task = CloudTask()
    stimuli = task.stimuli(stimulus_columns(configurations, targets))
    sigma, alpha = rng.uniform(5, 18), rng.uniform(10, 40)
    choices, raw = observe(task, RULES["difference"], stimuli, sigma, alpha, rng)
    criteria = np.array([0.08, 0.27, 0.55]) * rng.uniform(0.8, 1.2)
    fields = {
        "config": configurations.astype(np.uint8),
        "estD": choices.astype(np.uint8),
        "estC": (1 + np.searchsorted(criteria, raw)).astype(np.uint8),
        "target_x": targets[:, 0],
        "target_y": targets[:, 1],
        "theta": np.zeros(len(choices), dtype=np.uint8),
    }
    content = io.BytesIO()
    savemat(content, {"trl": fields}, oned_as="column")
    path.write_bytes(HEADER + content.getvalue()[len(HEADER) :])
