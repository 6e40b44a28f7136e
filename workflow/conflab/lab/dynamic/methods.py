"""The dynamic fits, in the words of a paper's methods."""

from collections.abc import Iterator

from conflab.lab.analysis import Lab
from conflab.lab.dynamic import VARIANT
from conflab.review.wording import joined

HELLMANN = "Hellmann et al., 2023"
# Where each model is defined, if not there.
SOURCES = {"2dsd": "Pleskac & Busemeyer, 2010", "mtlnr": "Reynolds et al., 2020"}
SOURCES |= dict.fromkeys(["2dsdt", "dynavite"], "Hellmann et al., 2024")
REFERENCES = {
    HELLMANN: "Hellmann, S., Zehetleitner, M., & Rausch, M. (2023). Simultaneous modeling of "
    "choice, confidence, and response time in visual perception. Psychological Review, 130(6), "
    "1521–1543.",
    "Hellmann et al., 2024": "Hellmann, S., Zehetleitner, M., & Rausch, M. (2024). Confidence is "
    "influenced by evidence accumulation time in dynamical decision models. Computational Brain & "
    "Behavior, 7.",
    "Pleskac & Busemeyer, 2010": "Pleskac, T. J., & Busemeyer, J. R. (2010). Two-stage dynamic "
    "signal detection: A theory of choice, decision time, and confidence. Psychological Review, "
    "117(3), 864–901.",
    "Reynolds et al., 2020": "Reynolds, A., Kvam, P. D., Osth, A. F., & Heathcote, A. (2020). "
    "Correlated racing evidence accumulator models. Journal of Mathematical Psychology, 96, "
    "102331.",
}


def described(lab: Lab) -> Iterator[str]:
    from conflab.lab.dynamic.family import build
    from conflab.models.adequacy import DRAWS

    models = build(lab.fits[VARIANT]["models"], **lab.fits[VARIANT]["options"])
    layouts = {name: model.layout for name, model in models.items()}
    design = next(iter(models.values())).design
    cited = joined(f"{x.definition.label} ({SOURCES.get(n, HELLMANN)})" for n, x in layouts.items())
    yield f"The models of choice, decision time and {design.ratings} ratings were {cited}."
    if design.level_count > 1:
        yield f"Each of {design.level_count} levels of difficulty had its own drift."
    for group, factors in design.vary.items():
        if factors and any(group in layout.groups for layout in layouts.values()):
            yield f"The {group} could differ by {joined(factors)}.".replace("_", " ")
    if not design.sides:
        yield "Choices were coded as correct or wrong, so neither answer could be favoured."
    elif design.symmetric:
        yield "Both responses had the same thresholds between ratings."
    if design.one_response:
        yield "One response gave the choice and the rating, so its time included any second stage."
    if any(layout.timed for layout in layouts.values()):
        less = f", less {design.motor_delay:g} s" * bool(design.motor_delay)
        yield f"Each trial's second stage lasted for its confidence time{less}."
    if design.lapse:
        share = "A fitted share" if design.lapse is True else f"A share of {design.lapse:g}"
        yield f"{share} of the trials had a random choice, time and rating."
    yield (
        "Trials were counted by choice, rating and six ranges of time. Each fit's residuals were "
        f"compared with those of {DRAWS} tables of counts drawn from it, after the part that a "
        "refit would absorb was removed from each. A fit was called poor at p ≤ .05."
    )
