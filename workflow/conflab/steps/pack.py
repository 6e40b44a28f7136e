"""Pack the results for a repository."""

from datetime import date
from pathlib import Path

import yaml

from conflab.engine.privacy import without_files
from conflab.engine.settings import read_yaml
from conflab.jobs.job import Job
from conflab.jobs.recording import git
from conflab.provenance.chain import Chain
from conflab.provenance.crate import write_crate
from conflab.provenance.records import locate, without_local_paths


def write(job: Job) -> None:
    extras = {locate(path)["path"]: _shareable(path) for path in job.inputs["project"]}
    in_force = without_local_paths(job.settings["in_force"])
    extras["config/as_run.yaml"] = yaml.safe_dump(in_force, sort_keys=False).encode()
    # The commit's date where there is one, so that packing again gives the same bytes.
    day = (git("log", "-1", "--format=%cs") or date.today().isoformat()).strip()
    chain = Chain(job.outputs["archive"].parent)
    write_crate(job.draft("archive"), chain, extras, day, job.settings["demo"])


def _shareable(path: Path) -> bytes:
    settings = read_yaml(path) if path.suffix == ".yaml" else None
    if (shown := without_files(settings)) != settings:
        return yaml.safe_dump(shown, sort_keys=False).encode()
    return path.read_bytes()
