"""What the study's figures share."""

from conflab.plots import style

CATEGORY_COLOURS = (style.VERMILION, style.DARK_GREY, style.BLUE)
CONFIDENCE_LABEL = "Mean confidence (1 to 4)"
