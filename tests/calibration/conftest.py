import sys

from harness import PROJECT

sys.path.append(str(PROJECT / "benchmarks"))
