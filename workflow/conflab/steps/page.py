"""Write the index of the studies, and the list of their claims."""

from conflab.engine.review_jobs import other_studies
from conflab.jobs.job import Job
from conflab.review.report.index import write_index


def write(job: Job) -> None:
    names = job.settings["studies"]
    texts = (path.read_text("utf-8") for path in job.inputs["summaries"])
    summaries = dict(zip(names, texts, strict=True))
    summaries |= other_studies(job.outputs["index"].parent, names)
    write_index(summaries, job.settings["demo"], job.draft("index").parent)
