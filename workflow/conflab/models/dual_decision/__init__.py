"""Two decisions in a row, of which the second is "right" only if the first was correct."""
