"""Write the report."""

from conflab.review.chain import Chain
from conflab.review.records import locate
from conflab.review.report.site import write_report
from conflab.steps.job import Job


def run(job: Job) -> None:
    chain = Chain(job.outputs["index"].parent)
    results = [locate(path)["path"] for path in job.inputs["results"]]
    write_report(chain, results, job.settings, job.draft("index"), job.draft("pages"))
