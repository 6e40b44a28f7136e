import sys
from importlib.util import find_spec
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

# Planning needs only libraries that come with Snakemake, so it works before conflab is installed.
# The jobs then run in the locked environment: see workflow/conflab/engine/environment.py.
SOURCE, FOUND = Path(workflow.basedir, "workflow", "conflab"), find_spec("conflab")
CONFLAB_IS_INSTALLED = not SOURCE.is_dir() or bool(
    FOUND and FOUND.origin and SOURCE.samefile(Path(FOUND.origin).parent)
)
if not CONFLAB_IS_INSTALLED:
    sys.path.insert(0, str(SOURCE.parent))


include: "workflow/rules/common.smk"
include: "workflow/rules/hooks.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/trials.smk"
include: "workflow/rules/statistics.smk"
include: "workflow/rules/fitting.smk"
include: "workflow/rules/outputs.smk"
include: "workflow/rules/review.smk"


report: "workflow/report/workflow.rst"


rule all:
    """Every result of every study, from the public data."""
    default_target: True
    input:
        plan.targets(),


rule demo:
    """Every study on simulated participants. Needs no data."""
    input:
        plan.targets(demo=True),


rule report:
    """The report, and every result that it shows."""
    input:
        plan.targets(),


rule archive:
    """Results, settings, lock file and provenance as an RO-Crate, without trial-level data."""
    input:
        plan.targets(),
        paths.ARCHIVE.format(root="results"),


for study_name in plan.settings["studies"]:

    rule:
        name:
            study_name
        input:
            plan.targets(name=study_name),

    rule:
        name:
            f"demo_{study_name}"
        input:
            plan.targets(name=study_name, demo=True),
