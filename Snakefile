from snakemake.utils import min_version

min_version("9.27")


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
        "results/archive.zip",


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
