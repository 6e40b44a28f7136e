"""The level of every test that has none of its own. Intervals cover the rest, 95%."""

ALPHA = 0.05
# By convention, a difference in AIC or BIC this large settles the matter for one person.
DECISIVE = 10
