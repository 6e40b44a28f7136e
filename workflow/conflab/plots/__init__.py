"""Reusable panels and one style."""
