"""Model comparison and recovery."""

import pandas as pd

from conflab.plots import fits, style
from conflab.plots.recovery import recovery_sheet
from conflab.plots.sheet import Sheet

LOG_SCALED = ("sensory_noise", "precision", "confidence_bias")
PARAMETERS = (*LOG_SCALED, "confidence_variance", "slope", "report_noise")


def comparison(table: pd.DataFrame) -> Sheet:
    sheet = Sheet("ab", 2.3)
    fits.criterion_differences(sheet["a"], table)
    if len(table):
        fits.model_bars(sheet["b"], table, "winners", "Participants best fitted")
    else:
        sheet["b"].note("")
    return sheet


def recovery(shares: pd.DataFrame, refits: pd.DataFrame) -> Sheet:
    titles = {name: style.display_name(name) for name in PARAMETERS}
    return recovery_sheet(refits, shares, titles, LOG_SCALED)
