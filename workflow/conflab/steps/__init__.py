"""One module for each rule.

A step's `run(settings, **inputs)` takes tables and returns tables, each by the name that its rule
gives it, so the workflow and `conflab.api` share it. One that makes other files has `write(job)`.
"""
