"""Run in an environment with metadpy: counts as JSON in, each one's fit and CPU time out."""

import json
import sys
import time
import warnings

import numpy as np
from metadpy.mle import fit_metad

warnings.simplefilter("ignore")
fits = []
for first, second in json.load(sys.stdin):
    started = time.process_time()
    try:
        fit = fit_metad(np.array(first), np.array(second), nRatings=len(first) // 2)
        fits.append([fit["meta_d"], time.process_time() - started])
    except (ArithmeticError, ValueError):
        fits.append([None, None])
json.dump(fits, sys.stdout)
