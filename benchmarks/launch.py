"""Run the command that follows a file's name, and write its seconds and peak memory to that file.

A process's peak memory starts at its parent's, so the parent has to be as small as this one.
"""

import resource
import subprocess
import sys
import time
from pathlib import Path

started = time.perf_counter()
status = subprocess.call(sys.argv[2:])
seconds, peak = (
    time.perf_counter() - started,
    resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss,
)
Path(sys.argv[1]).write_text(f"{seconds} {peak / (2**20 if sys.platform == 'darwin' else 2**10)}")
sys.exit(status)
