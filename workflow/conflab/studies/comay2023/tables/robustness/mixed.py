"""The trial-level mixed model of each experiment."""

import pandas as pd

from conflab.stats.mixed import mixed_anova
from conflab.studies.comay2023.tables.robustness import design
from conflab.tables import stack


def mixed_models(trials: pd.DataFrame) -> pd.DataFrame:
    return stack(
        mixed_anova(own, "confidence", design.FACTORS).assign(
            experiment=name, measure="confidence", simulated=simulated
        )
        for name, own, simulated in design.by_experiment(trials)
    )
