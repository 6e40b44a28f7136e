"""Write a draft of a lab's methods and results, as a Word file."""

from conflab.jobs.job import Job
from conflab.provenance.chain import Chain
from conflab.provenance.records import locate
from conflab.review.draft import write_draft
from conflab.review.report.paper import Paper


def write(job: Job) -> None:
    chain = Chain(job.outputs["draft"].parents[1])
    results = [locate(path)["path"] for path in job.inputs["results"]]
    paper = Paper(chain, results, job.settings["contents"])
    write_draft(paper, job.settings["version"], job.draft("draft"))
