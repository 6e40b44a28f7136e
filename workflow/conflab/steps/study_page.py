"""Write a study's page, and the pages that trace each result to its sources."""

from conflab.jobs.job import Job
from conflab.provenance.chain import Chain
from conflab.provenance.records import locate
from conflab.review.report.paper import Paper
from conflab.review.report.study_pages import write_study


def write(job: Job) -> None:
    chain = Chain(job.outputs["page"].parents[1])
    results = [locate(path)["path"] for path in job.inputs["results"]]
    write_study(Paper(chain, results, job.settings["contents"]), job.draft("page").parent)
