"""The two-choice fits, in the words of a paper's methods."""

from collections.abc import Iterator

from conflab.lab.analysis import Lab
from conflab.lab.two_choice import VARIANT
from conflab.review.wording import joined

SHEKHAR = "Shekhar & Rahnev, 2024"
# Where each model is defined or reviewed.
SOURCES = {
    **dict.fromkeys(["sdt", "sdt_unequal"], "Green & Swets, 1966"),
    **dict.fromkeys(["ig", "itgc", "itgcm"], "Rausch et al., 2023"),
    **dict.fromkeys(["logwev", "pe_flex", "decay", "bch"], SHEKHAR),
    **dict.fromkeys(["pda", "wev"], "Rausch et al., 2018"),
    "gn": "Maniscalco & Lau, 2016",
    "rce": "Peters et al., 2017",
    "logn": "Shekhar & Rahnev, 2021",
    "cas": "Boundy-Singer et al., 2023",
}
RECONSTRUCTED = ("pe_flex", "decay", "bch")
REFERENCES = {
    "Boundy-Singer et al., 2023": "Boundy-Singer, Z. M., Ziemba, C. M., & Goris, R. L. T. (2023). "
    "Confidence reflects a noisy decision reliability estimate. Nature Human Behaviour, 7(1), "
    "142–154.",
    "Green & Swets, 1966": "Green, D. M., & Swets, J. A. (1966). Signal detection theory and "
    "psychophysics. Wiley.",
    "Maniscalco & Lau, 2016": "Maniscalco, B., & Lau, H. (2016). The signal processing "
    "architecture underlying subjective reports of sensory awareness. Neuroscience of "
    "Consciousness, 2016(1), niw002.",
    "Peters et al., 2017": "Peters, M. A. K., Thesen, T., Ko, Y. D., Maniscalco, B., Carlson, C., "
    "Davidson, M., Doyle, W., Kuzniecky, R., Devinsky, O., Halgren, E., & Lau, H. (2017). "
    "Perceptual confidence neglects decision-incongruent evidence in the brain. Nature Human "
    "Behaviour, 1, 0139.",
    "Rausch et al., 2018": "Rausch, M., Hellmann, S., & Zehetleitner, M. (2018). Confidence in "
    "masked orientation judgments is informed by both evidence and visibility. Attention, "
    "Perception, & Psychophysics, 80(1), 134–154.",
    "Rausch et al., 2023": "Rausch, M., Hellmann, S., & Zehetleitner, M. (2023). Measures of "
    "metacognitive efficiency across cognitive models of decision confidence. Psychological "
    "Methods. https://doi.org/10.1037/met0000634",
    "Shekhar & Rahnev, 2021": "Shekhar, M., & Rahnev, D. (2021). The nature of metacognitive "
    "inefficiency in perceptual decision making. Psychological Review, 128(1), 45–70.",
    SHEKHAR: "Shekhar, M., & Rahnev, D. (2024). How do humans give confidence? A comprehensive "
    "comparison of process models of perceptual metacognition. Journal of Experimental "
    "Psychology: General, 153(3), 656–688.",
}


def described(lab: Lab) -> Iterator[str]:
    from conflab.lab.two_choice.family import design_from
    from conflab.models.adequacy import DRAWS
    from conflab.models.two_choice.catalogue import MODELS, distinct

    design = design_from(**lab.fits[VARIANT]["options"])
    models = distinct(lab.fits[VARIANT]["models"], design)
    cited = joined(f"{MODELS[name].label} ({SOURCES[name]})" for name in models)
    yield f"The models of each choice and its rating, out of {design.ratings}, were {cited}."
    if rebuilt := joined(MODELS[name].label for name in models if name in RECONSTRUCTED):
        yield f"We reconstructed {rebuilt} from the published description."
    if design.scaled:
        yield "Sensitivity was proportional to each trial's strength."
    elif design.level_count > 1:
        yield (
            f"Each of {design.level_count} levels of difficulty had its own sensitivity, which "
            "could not be lower at an easier level."
        )
    for group, factors in design.vary.items():
        if factors:
            yield f"The {group.replace('_', ' ')} could differ by {joined(factors)}."
    if design.symmetric:
        yield "The boundaries between ratings were symmetric about the criterion."
    if design.lapse:
        share = "A fitted share" if design.lapse is True else f"A share of {design.lapse:g}"
        yield f"{share} of the trials had a random response and rating."
    if design.padding:
        yield f"Before fitting, {design.padding:g} was added to every count."
    yield (
        f"Each fit's residuals were compared with those of {DRAWS} tables of counts drawn from it, "
        "after the part that a refit would absorb was removed from each. A fit was called poor at "
        "p ≤ .05."
    )
