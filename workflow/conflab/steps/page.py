"""Write the report."""

from conflab.jobs.job import Job
from conflab.provenance.chain import Chain
from conflab.provenance.records import locate
from conflab.review.report.site import write_report


def write(job: Job) -> None:
    chain = Chain(job.outputs["index"].parent)
    results = [locate(path)["path"] for path in job.inputs["results"]]
    write_report(chain, results, job.settings, job.draft("index"), job.draft("pages"))
