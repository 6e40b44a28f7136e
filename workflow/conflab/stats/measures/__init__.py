"""Further measures of metacognition, as functions of tables of counts.

`counts` is always (strata, stimulus, response, rating), and `owner` numbers the participant or cell
that each stratum belongs to, in rising order from 0. A measure is computed within strata and then
combined, since ratings that are pooled over difficulty also track the difficulty.
"""
