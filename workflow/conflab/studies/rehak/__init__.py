"""Rehák: a normative model of sampling after the decision."""
