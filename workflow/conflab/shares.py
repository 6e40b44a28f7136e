"""The uncertainty of a share, such as that of simulated data sets which a model wins."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betaincinv

from conflab.significance import ALPHA


def share_interval(share: ArrayLike, n: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Clopper and Pearson's 95% interval of a share of `n`. A tie may count as part of a win.

    Wilson's is narrower, but of 20 data sets it covers some shares only 84% of the time.
    """
    share = np.asarray(share, float)
    wins, losses = share * n, (1 - share) * n
    low = np.where(wins == 0, 0, betaincinv(wins, losses + 1, ALPHA / 2))
    high = np.where(losses == 0, 1, betaincinv(wins + 1, losses, 1 - ALPHA / 2))
    return low, high
