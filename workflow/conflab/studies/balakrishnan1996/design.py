"""The paper's blocks and comparisons, and the public data sets that stand in for its trials.

People rate whether a stimulus is an A or a B. A pure block has one kind of B, weak or strong, and
a mixed block has two. The public data sets have the ratings, but not the blocks.
"""

from collections.abc import Iterable

from conflab.stats.ratings import A

# What an observer rates: the two accounts that the paper sets against each other.
RULES = ("likelihood_ratio", "distance")
# The columns that tell data sets apart. `observer` is a simulation's rule, and otherwise empty.
DATA_SET = ["experiment", "task", "observer", "simulated"]
# In the public data: the levels of confidence on each side of the scale, by layout.
LEVELS = {"recognition": 3, "categorization": 4}
# Adler and Ma's two tasks, with the means and SDs of their two categories in degrees.
ORIENTATIONS = {"A": ((-4.0, 4.0), (5.0, 5.0)), "B": ((0.0, 0.0), (3.0, 12.0))}
DIFFICULTIES = range(1, 7)


def comparisons(blocks: Iterable[str]) -> list[tuple[str, str, str]]:
    """Table 1's comparisons around each mixed block: stimulus, weaker block, stronger block."""
    found = []
    for mixed in dict.fromkeys(block for block in blocks if block.startswith("mixed")):
        low, high = mixed.removeprefix("mixed ").split("+")
        weak, strong = f"pure {low}", f"pure {high}"
        found += [(A, weak, strong), (A, weak, mixed), (A, mixed, strong)]
        found += [(low, weak, mixed), (high, mixed, strong)]
    return found
