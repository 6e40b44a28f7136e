"""From a formula in a study file to the columns of a regression."""
