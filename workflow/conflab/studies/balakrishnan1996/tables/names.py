"""What the data sets and tasks are called in figures and sentences."""

SOURCES = {"pratte2010": "Pratte et al. (2010)", "adler2018": "Adler & Ma (2018)"}
TASKS = {
    "recognition": "recognition memory",
    "discrimination": "line discrimination",
    "lines": "line categorization",
    "numbers": "number categorization",
    "A": "task A (means differ)",
    "B": "task B (variances differ)",
}
