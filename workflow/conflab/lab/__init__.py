"""A lab's own trials as one more study, declared in a study file."""
