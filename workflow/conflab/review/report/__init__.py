"""The HTML report: an index, a page for each study, and the traces of its results and claims."""
