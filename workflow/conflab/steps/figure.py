"""Draw one figure, and save the numbers that it shows."""

import matplotlib

from conflab.jobs.files import save
from conflab.jobs.job import Job
from conflab.plots import style
from conflab.steps.declared import call


def run(job: Job) -> None:
    with matplotlib.rc_context():
        matplotlib.rcdefaults()  # A user's matplotlibrc must not change the result.
        matplotlib.rcParams.update(style.RC)
        sheet, flags = call(job)
        if True in flags:
            sheet.banner("Includes simulated data" if False in flags else "Simulated data")
        sheet.save({kind: job.draft(kind) for kind in ("pdf", "png")})
    save(job, "numbers", sheet.numbers(), True in flags)
