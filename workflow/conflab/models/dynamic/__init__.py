"""Models of a choice between two answers, its time and its rating. See docs/dynamic.md."""
