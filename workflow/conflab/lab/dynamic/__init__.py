"""The dynamic models on a lab's trials."""

# The family's name in the column `variant`.
VARIANT = "dynamic"
