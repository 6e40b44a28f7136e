"""Optimal stopping of evidence before and after a decision (Rehák)."""
