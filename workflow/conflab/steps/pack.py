"""Pack the results for a repository."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from conflab.engine.privacy import without_files
from conflab.engine.settings import read_yaml
from conflab.jobs.job import Job
from conflab.jobs.recording import git
from conflab.provenance.chain import Chain
from conflab.provenance.crate import About, write_crate
from conflab.provenance.records import locate, without_local_paths
from conflab.review.report.index import write_index


def write(job: Job) -> None:
    extras = {locate(path)["path"]: _shareable(path) for path in job.inputs["project"]}
    in_force = without_local_paths(job.settings["in_force"])
    extras["config/as_run.yaml"] = yaml.safe_dump(in_force, sort_keys=False).encode()
    # The commit's date where there is one, so that packing again gives the same bytes.
    day = (git("log", "-1", "--format=%cs") or date.today().isoformat()).strip()
    chain = Chain(job.outputs["archive"].parent)
    demo, names = job.settings["demo"], job.settings["studies"]
    summaries = {name: (chain.root / name / "summary.json").read_text("utf-8") for name in names}
    about = About(day, job.settings["version"], job.settings["simulated"])
    with TemporaryDirectory() as index:
        write_index(summaries, demo, Path(index))
        write_crate(job.draft("archive"), chain, Path(index), extras, about)


def _shareable(path: Path) -> bytes:
    settings = read_yaml(path) if path.suffix == ".yaml" else None
    if (shown := without_files(settings)) != settings:
        return yaml.safe_dump(shown, sort_keys=False).encode()
    return path.read_bytes()
