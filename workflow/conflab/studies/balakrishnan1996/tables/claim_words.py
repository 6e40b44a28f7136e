"""What each printed claim is about, in a reader's words, made from the claim's own fields."""

from typing import Any

from conflab.studies.balakrishnan1996.tables.names import SOURCES, TASKS

OBSERVERS = {
    "likelihood_ratio": "an optimal (likelihood ratio) observer",
    "distance": "a distance-from-criterion observer",
}
PROPERTIES = {
    "certainty": "the chance that the stimulus was B rises with the rating (objective certainty)",
    "certainty_as_printed": "the chance that the stimulus was A rises with the rating",
    "distribution": "B gets higher ratings than A throughout (stochastic dominance)",
    "hazard": "ratings of A and B are ordered in their hazard rates",
    "convexity": "the ratio of B's cumulative ratings to A's rises (convexity)",
    "order_a": "ratings of A keep one order across blocks, without a crossover",
    "order_b1": "ratings of the weak B keep one order across blocks, without a crossover",
    "order_b2": "ratings of the strong B keep one order across blocks, without a crossover",
    "reversal": "the order of ratings across blocks reverses at a single rating",
}
UNCHECKED = {
    "table02": "Hit and false-alarm rates in recognition memory",
    "table03": "Hit and false-alarm rates in discrimination and categorization",
    "accuracy_most_confident": "Accuracy of the most confident responses in recognition memory",
    "accuracy_least_confident": "Accuracy of the least confident responses in recognition memory",
    "mean_rating_order": "Mean ratings are highest in pure weak blocks and lowest in pure strong",
}
COLUMNS = ("description", "basis", "section", "printed_label", "value_label", "tables")


def in_words(row: Any) -> dict[str, str]:
    """The columns that explain a claim in the report."""
    return dict(zip(COLUMNS, _words(row), strict=True))


def _words(row: Any) -> tuple[str, ...]:
    first = row.experiment == "1" or row.task == "recognition"
    results = f"{'Experiment 1' if first else 'Experiments 2 and 3'}, Results and Discussion"
    match row.kind:
        case "prediction":
            about = f"For {OBSERVERS[row.observer]}, {PROPERTIES[row.test]}"
            section = "Table 1" if row.id.startswith("table01") else "Mixed-Pure Paradigm"
            labels = "Predicted in the paper", "Computed from the model"
            return about, "theory", section, *labels, "table01"
        case "ab":
            about = f"{SOURCES[row.experiment]}, {TASKS[row.task]}: {PROPERTIES[row.test]}"
            labels = "Found in the paper's own data", "People who violate it in these other data"
            return about, "other data", results, *labels, "dominance"
        case "context":
            about = f"In {TASKS[row.task]}, ratings from weak and strong blocks show no crossover"
            labels = "Found in the paper", "Chance that optimal observers would have shown one"
            return about, "simulation", results, *labels, "crossover_power"
    table = row.id if row.id.startswith("table") else ""
    section = f"Table {table[-1]}" if table else results
    return UNCHECKED[row.id], "own data", section, "Printed in the paper", "Our result", table
