"""The summaries that show how well a multi-alternative model fits, in any task."""

from typing import Any

import numpy as np

from conflab.models.base import Trials
from conflab.models.summaries import Measure, Summary


def summaries(model: Any) -> list[Summary]:
    task = model.task

    def lead_of_best(trials: Trials) -> np.ndarray:
        ranked = np.sort(task.merits(task.stimuli(trials)))
        return (ranked[:, -1] - ranked[:, -2]).round(9)

    def chose_best(trials: Trials) -> np.ndarray:
        return trials["choice"] == 1 + task.merits(task.stimuli(trials)).argmax(axis=1)

    lead = Measure("Lead of the best option", lead_of_best)
    count = Measure("Number of options", lambda trials: task.stimuli(trials)[:, 0])
    confidence = Measure("Confidence", "confidence")
    best = Measure("Best option chosen", chose_best)
    other = Measure("Another option chosen", lambda trials: ~chose_best(trials))
    return [
        Summary(lead, Measure("Share choosing the best", chose_best)),
        *(Summary(lead, confidence, among) for among in (best, other)),
        Summary(count, confidence),
        *(Summary(confidence, among=among) for among in (best, other)),
    ]
