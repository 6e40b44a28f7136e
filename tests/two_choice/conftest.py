import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="session")
def masked(mirror):
    """Experiment 1 of Hellmann et al. (2023), coded as statConfR's data set MaskOri is."""
    raw = pd.read_csv(mirror / "hellmann2023" / "dataKonfMaskTime.csv")
    stimulus = (raw["Orientierung"] != 0).astype(int)
    columns = {
        "participant": raw["participant"],
        "stimulus": stimulus,
        "response": np.where(raw["correct"], stimulus, 1 - stimulus),
        "rating": 1 + np.searchsorted([-0.75, -0.25, 0.25, 0.75], raw["Rating"]),
        "level": raw["SOA"].rank(method="dense").astype(int) - 1,
    }
    return pd.DataFrame(columns)
