"""What each printed claim is about, in a reader's words, made from the claim's own fields."""

from typing import Any

from conflab.models.family import plain_label
from conflab.review.wording import joined

MEASURES = {
    "confidence": "confidence",
    "accuracy": "accuracy",
    "decision_rt": "decision time",
    "confidence_rt": "the time taken to rate confidence",
    "square_choice": "how often the square was chosen",
    "circle_choice": "how often the circle was chosen",
}
FACTORS = {
    "difficulty": "difficulty",
    "alternatives": "adding a dud (an irrelevant third alternative)",
    "correctness": "being correct",
    "dud_size": "the size of the dud (the irrelevant third alternative)",
    "dud_shape": "the shape of the dud (the irrelevant third alternative)",
}
# Experiment 2 alone has more than one dud.
SEVERAL_DUDS = {"alternatives": "the number of duds (irrelevant third to fifth alternatives)"}
SUBSETS = {
    "correct": "on correct trials",
    "incorrect": "on errors",
    "incorrect_hard": "on errors at the three hardest levels",
    "hard": "at the three hardest levels",
    "square_dud": "when any dud is a square",
    "circle_dud": "when any dud is a circle",
    "chose_circle": "when the circle was chosen",
    "chose_square": "when the square was chosen",
    "no_easiest": "without the easiest level",
    "2v3": "for two against three alternatives",
    "2v4": "for two against four alternatives",
    "duds_only": "on trials with duds",
}
QUANTITIES = {
    "female": "percentage of women",
    "age_mean": "mean age in years",
    "age_sd": "standard deviation of age in years",
    "recruited": "number of people recruited",
    "analysed": "number of people analysed",
    "excluded": "number of people excluded",
    "excluded_accuracy_low": "lower percentage correct of the two people excluded",
    "excluded_accuracy_high": "higher percentage correct of the two people excluded",
    "pilot": "number of people in the pilot",
    "mobile": "percentage of people who used a mobile device",
    "computer": "percentage of people who used a computer",
    "trials": "number of trials analysed",
    "trials_per_participant": "number of trials for each person",
    "dud_chosen": "number of trials on which the dud was chosen",
    "median_accuracy": "median percentage correct",
    "iqr": "interquartile range of percentage correct",
    "easiest_accuracy_with_most_alternatives": (
        "percentage correct at the easiest level with the most alternatives"
    ),
}
PROCEDURES = {
    "as_run": "fitted as in the authors' released code",
    "as_run_rescored": "fitted as in the released code but with every simulated mean scored",
    "as_described": "fitted as the paper's text describes",
}
OTHER_SCORING = (
    "The text scores all 1,000 simulated means of a cell and the released code only the first, "
    "which puts their log-likelihoods on different scales."
)
OTHER_RECOVERY = {
    "sensory_noise": (
        "The likely cause is the search: the paper's is short and stays near its start, while "
        "ours covers the whole range, where the two noises trade off."
    ),
    "precision": (
        "Choices alone do not identify precision. We cannot explain the printed value, since the "
        "released code has no recovery."
    ),
}
# The paper's headings, which repeat under each experiment's number.
SECTIONS = {
    "1.1": "Participants",
    "1.2": "Experimental design",
    "1.3": "Data analysis",
    "2.1": "Response times",
    "2.2": "Performance",
    "2.3": "Confidence",
}
MODEL_SECTIONS = {"3.1.2": "Model fitting", "3.2": "Results of the models"}
PARAMETERS = {
    "sensory_noise": "sensory noise",
    "precision": "the precision of inference",
    "intercept": "the intercept of reported confidence",
}


def in_words(row: Any) -> dict[str, str]:
    """The columns that explain a claim in the report."""
    about, printed, ours, table = _parts(row)
    heading = MODEL_SECTIONS.get(row.section) or SECTIONS[row.section.partition(".")[2]]
    return {
        "section": f"{row.section} {heading}",
        "description": f"Experiment {row.experiment}: {about}",
        "basis": "own data",
        "printed_label": printed,
        "value_label": ours,
        "tables": f"experiments/{row.experiment}/{table}",
    }


def _parts(row: Any) -> tuple[str, str, str, str]:
    """What it is about, the labels of the printed result and of ours, and the table behind it."""
    procedure, fits = PROCEDURES.get(row.analysis), f"{row.analysis}/fits"
    match row.kind:
        case "anova":
            return _effect(row), "Printed ANOVA", "Recomputed ANOVA", "anova"
        case "tukey":
            ours = "Recomputed Tukey test" + ", smallest p" * (" " in row.pairs)
            return _pairs(row), "Printed Tukey test", ours, "pooled_tukey"
        case "increasing":
            about = "number of people who were more confident with a dud (a third alternative)"
            return about, "Printed number of people", "Recomputed number of people", "dud_effect"
        case "log_likelihood":
            about = f"fit of the {plain_label(row.measure)} model, {procedure}"
            return about, "Printed summed log-likelihood", "Our summed log-likelihood", fits
        case "ranking":
            about = f"ranking of the models of confidence, {procedure}"
            return about, "Printed ranking", "Our ranking by summed log-likelihood", fits
        case "recovery":
            about = f"parameter recovery of {PARAMETERS[row.measure]}, {procedure}"
            label = "correlation of true and recovered values"
            return about, f"Printed {label}", f"Our {label}", f"{row.analysis}/parameter_recovery"
    quantity = QUANTITIES[row.measure]
    return quantity, f"Printed {quantity}", "The same in the public file", "sample"


def _effect(row: Any) -> str:
    names = FACTORS | (SEVERAL_DUDS if row.experiment == "2" else {})
    factors = [names[factor] for factor in row.effect.split(":")]
    kind = "interaction" if len(factors) > 1 else "effect"
    return _within(f"{kind} of {joined(factors)} on {MEASURES[row.measure]}", row)


def _pairs(row: Any) -> str:
    first, second = zip(*(pair.split("~") for pair in row.pairs.split()), strict=True)
    if row.effect == "alternatives":
        levels = f"with {first[0]} against {' or '.join(second)} alternatives"
    elif row.effect != "dud_size":
        ratios = joined(cell.split(":")[0] for cell in first)
        levels = f"with and without a dud (a third alternative), at difficulty {ratios}"
    elif set(first) == {"0.0"}:
        sizes = joined(second).replace(" and ", " or ")
        levels = f"with no dud against a dud (a third alternative) of size {sizes}"
    else:
        levels = "between any two sizes of dud (the third alternative)"
    claim = "no difference" if row.p.startswith(">") else "a difference"
    return _within(f"{claim} in {MEASURES[row.measure]} {levels}", row)


def _within(text: str, row: Any) -> str:
    return f"{text}, {SUBSETS[row.analysis]}" if row.analysis in SUBSETS else text
