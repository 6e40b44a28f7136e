"""Li & Ma (2020): confidence with three categories follows the two best posteriors."""
