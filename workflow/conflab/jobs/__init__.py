"""Carry out a planned job: on files for the workflow, or in memory for `conflab.api`."""
