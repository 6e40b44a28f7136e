"""The level of every test that has none of its own. Intervals cover the rest, 95%."""

ALPHA = 0.05
