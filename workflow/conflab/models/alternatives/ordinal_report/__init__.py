"""P(choice, rating) for the ordinal report, by the kind of noise and of design."""
