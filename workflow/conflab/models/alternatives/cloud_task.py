"""Which of two or three Gaussian clouds does a target belong to?"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import block_diag, csr_array
from scipy.special import softmax

from conflab.models.alternatives.task import Quadrature
from conflab.models.base import Parameter, Trials

CENTRE_COLUMNS = tuple(f"centre{number}_{axis}" for number in (1, 2, 3) for axis in "xy")
COLUMNS = ("cloud_sd", "target_x", "target_y", *CENTRE_COLUMNS)
# Standard normal nodes along the line from the first centre to the second, and across it. The
# first posterior changes along that line, so those nodes must resolve the sharpest readout.
ALONG = np.linspace(-5, 5, 251)
ACROSS = np.linspace(-4.5, 4.5, 19)
SENSORY_NOISE = Parameter("sensory_noise", (1, 150), (5, 50), log_scale=True)


@dataclass(frozen=True)
class CloudTask:
    """A stimulus is (alternatives, the clouds' SD, target x, y, then each centre's x, y)."""

    # The observer takes its noise to be sigma plus this.
    assumed_extra_noise: float = 0
    sensory_noise: Parameter = SENSORY_NOISE

    def stimuli(self, trials: Trials) -> np.ndarray:
        centres = np.column_stack([trials[column] for column in CENTRE_COLUMNS]).astype(float)
        alternatives = np.isfinite(centres[:, ::2]).sum(axis=1)
        target = (trials["target_x"], trials["target_y"])
        return np.column_stack([alternatives, trials["cloud_sd"], *target, np.nan_to_num(centres)])

    def merits(self, stimuli: np.ndarray) -> np.ndarray:
        distances = np.linalg.norm(stimuli[:, 4:].reshape(-1, 3, 2) - stimuli[:, None, 2:4], axis=2)
        return np.where(np.arange(3) < stimuli[:, :1], -distances, -np.inf)

    def noise_dimensions(self, alternatives: int) -> int:
        return 2

    def posteriors(self, stimuli: np.ndarray, sigma: float, noise: np.ndarray) -> np.ndarray:
        centres = stimuli[:, 4:].reshape(-1, 3, 2)[:, : int(stimuli[0, 0])]
        measured = stimuli[:, 2:4] + sigma * noise
        squared_distances = np.sum((measured[:, None] - centres) ** 2, axis=-1)
        variance = stimuli[:, 1:2] ** 2 + (sigma + self.assumed_extra_noise) ** 2
        return softmax(-squared_distances / (2 * variance), axis=-1)

    def quadrature(self, stimuli: np.ndarray, sigmas: np.ndarray) -> Iterator[Quadrature]:
        across = ACROSS if stimuli[0, 0] > 2 else np.zeros(1)
        nodes = np.stack(np.meshgrid(ALONG, across), axis=-1).reshape(-1, 2)
        nodes = nodes[np.hypot(*nodes.T) <= ALONG[-1]]
        density = np.exp(-np.sum(nodes**2, axis=1) / 2)
        weights = block_diag([csr_array(density[None] / density.sum())] * len(sigmas), "csr")
        for stimulus in stimuli:
            x, y = stimulus[6:8] - stimulus[4:6]
            noise = nodes @ np.array([[x, y], [-y, x]]) / np.hypot(x, y)
            posteriors = [self.posteriors(stimulus[None], sigma, noise) for sigma in sigmas]
            yield np.concatenate(posteriors), weights


def frame(centres: np.ndarray) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
    """Centres (3, 2) in the frame that suits a grid, and the map of other points into it.

    Centres on a line get y = 0, so that one dimension is enough. Others are turned by an angle that
    no design uses, so that no boundary runs along a row of the grid.
    """
    origin = centres.mean(axis=0)
    _, spread, directions = np.linalg.svd(centres - origin)
    on_a_line = spread[1] < 1e-9 * spread[0]
    cos, sin = (1, 0) if on_a_line else (np.cos(0.38), np.sin(0.38))
    turn = directions.T @ np.array([[cos, sin], [-sin, cos]])
    return (centres - origin) @ turn * [1, not on_a_line], lambda points: (points - origin) @ turn
