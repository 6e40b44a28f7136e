"""Python loads this at its start. It holds one job just before that job's outputs get their names.

A test can then end the job at that point, however fast or slow the machine is.
"""

import os
import sys
import time
from pathlib import Path


def hold(event, arguments):
    if event == "os.rename" and ".partial-" in str(arguments[0]) and Path("hold").exists():
        Path("hold").write_text(os.environ["SLURM_JOB_ID"])
        Path("hold").rename("held")
        time.sleep(3600)


sys.addaudithook(hold)
