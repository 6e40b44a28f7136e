"""The two-choice models and the further measures of metacognition, on a lab's trials."""

# The family's name in the column `variant`.
VARIANT = "two_choice"
# These are tested as ln(1 + x). Ratings that tell nothing send them to a far bound.
SKEWED = ("noise", "accumulation")
