"""Comay et al. (2023): irrelevant alternatives raise confidence."""
