"""The observer who chooses among several alternatives: task, readout, rule and report."""
