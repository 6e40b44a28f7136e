"""What the paper's four models predict for displays that experiment 1 did not show."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from conflab.models.alternatives.conditions import tabulate_conditions
from conflab.models.alternatives.rules import rule_named
from conflab.models.alternatives.size_task import SizeTask
from conflab.studies.comay2023.two_stage import PRECISION, SENSORY_NOISE, TwoStageModel

THIRD_SHAPE_STEPS = 19


def extrapolations(
    fits: pd.DataFrame, options: dict[str, Any], design: dict[str, Any]
) -> pd.DataFrame:
    """Mean raw confidence at the median noises, as the third shape grows and duds are added."""
    noises = fits[["sensory_noise", "precision"]].median().to_numpy()
    hardest = max(design["difficulties"])
    dud = options.get("fixed_dud_area") or hardest * np.mean(design["dud_sizes"])
    areas = np.linspace(0.05, hardest, THIRD_SHAPE_STEPS).round(6)
    displays = [("growing", 2, hardest, 0), *(("growing", 3, hardest, area) for area in areas)]
    displays += [
        ("added", k, a, dud * (k > 2)) for k in range(2, 6) for a in design["difficulties"]
    ]
    table = pd.DataFrame(displays, columns=["series", "alternatives", "difficulty", "dud_area"])
    stimuli = table.iloc[:, 1:].to_numpy(float)
    # Only one pair of noises is needed, so the table spans little more than that.
    sigma, alpha = (
        replace(parameter, bounds=(value / 1.1, value * 1.1))
        for parameter, value in zip((SENSORY_NOISE, PRECISION), noises, strict=True)
    )
    task = SizeTask(options.get("assumed_extra_noise", 0), sensory_noise=sigma)
    rules = {name: rule_named(name) for name in fits["model"].unique()}
    tables = tabulate_conditions(task, stimuli, [rule.statistic for rule in rules.values()], alpha)
    parts = []
    for name, rule in rules.items():
        model = TwoStageModel(task, rule, tables, options["scoring"])
        accuracy, mean, _ = model.moments(noises)[:, model.table.conditions(stimuli)]
        parts.append(table.assign(model=name, accuracy=accuracy, raw_confidence=mean))
    return pd.concat(parts).assign(sensory_noise=noises[0], precision=noises[1])
