"""Run in an environment with metadpy: counts as JSON in, each one's fit and CPU time out."""

import json
import sys
import time
import warnings

import numpy as np
from metadpy.mle import fit_metad


def timed_fit(first: list[float], second: list[float]) -> tuple[float | None, float | None]:
    started = time.process_time()
    try:
        fit = fit_metad(np.array(first), np.array(second), nRatings=len(first) // 2)
    except (ArithmeticError, ValueError):
        return None, None
    return fit["meta_d"], time.process_time() - started


warnings.simplefilter("ignore")
tables = json.load(sys.stdin)
timed_fit(*tables[0])  # Ours are timed warm too.
json.dump([timed_fit(*table) for table in tables], sys.stdout)
