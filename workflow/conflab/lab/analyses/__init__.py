"""A lab's analyses, one module each. docs/own-code.md shows how to write one.

Planning imports them all, so a figure imports what draws it within its own function, as does a
table that needs a library that is slow to load.
"""
