"""What the study's figures share."""

from conflab.plots import style

CATEGORY_COLOURS = (style.VERMILION, style.DARK_GREY, style.BLUE)
CONFIDENCE_LABEL = "Mean confidence (1 to 4)"
NOISE_NAMES = {"_sensory_only": "sensory noise only", "_dirichlet_only": "Dirichlet noise only"}


def model_name(model: str) -> str:
    for suffix, words in NOISE_NAMES.items():
        if model.endswith(suffix):
            rule = model.removesuffix(suffix)
            return (
                words[0].upper() + words[1:]
                if rule == "any_rule"
                else f"{model_name(rule)}, {words}"
            )
    return "Both noises" if model == "any_rule" else style.display_name(model)


def model_colour(model: str) -> str:
    """A rule keeps its colour whichever noises it has."""
    for suffix in NOISE_NAMES:
        model = model.removesuffix(suffix)
    return style.model_colour(model)
