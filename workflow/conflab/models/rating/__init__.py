"""Observers who classify a noisy strength as A or B, on a bipolar scale of confidence."""
