"""The HTML report: one page for all studies, and one that traces each result."""
