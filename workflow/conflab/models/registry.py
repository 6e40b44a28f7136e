"""The families that labs are offered, by the name that their fits get in the column `variant`.

Modules are named, not imported, so that a job depends on its own family's code and on no other's.
Of the families that a lab fits, the first listed gets the figures whose names have no ending.
"""

FAMILIES = {
    "trial_level": "lab.option_models",
    "dual_decision": "models.dual_decision.observers",
    "two_choice": "lab.two_choice.family",
    "ratings": "models.rating.family",
    "dynamic": "lab.dynamic.family",
    "stopping": "models.stopping.family",
}
