"""Which of up to five options has the highest value? The size task, for any values in any unit."""

from dataclasses import dataclass

import numpy as np

from conflab.models.alternatives.size_task import SizeTask, posterior_of_largest
from conflab.models.base import Trials

MOST_DUDS = 3


@dataclass(frozen=True)
class ValueTask(SizeTask):
    """A stimulus is the size task's, with the duds at their mean, then each dud's step from it.

    Trials have `gaps`: how far each other option lies below the best, NaN if it was not shown.
    """

    def stimuli(self, trials: Trials) -> np.ndarray:
        gaps, duds = trials["gaps"], trials["alternatives"] - 2
        mean = np.nansum(gaps[:, 1:], axis=1) / np.maximum(duds, 1)
        steps = np.zeros((len(gaps), MOST_DUDS))
        steps[:, : gaps.shape[1] - 1] = np.nan_to_num(mean[:, None] - gaps[:, 1:])
        return np.column_stack([duds + 2, 1 - gaps[:, 0], 1 - mean, steps])

    def posteriors(self, stimuli: np.ndarray, sigma: float, noise: np.ndarray) -> np.ndarray:
        """A stimulus that is cut short after the duds' mean has equal duds."""
        steps = np.pad(stimuli[:, 3:], [(0, 0), (0, MOST_DUDS)])[:, : noise.shape[-1] - 2]
        values = np.column_stack([np.ones(len(stimuli)), stimuli[:, 1], stimuli[:, 2:3] + steps])
        return posterior_of_largest(values / sigma + noise)
