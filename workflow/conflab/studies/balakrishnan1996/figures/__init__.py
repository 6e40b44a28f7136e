"""The figures, drawn from saved tables."""
