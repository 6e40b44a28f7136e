"""Entry points of the workflow, one per kind of job."""
