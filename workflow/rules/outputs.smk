# The tables and figures in each study's outputs.yaml, and the tables that span experiments.


rule table:
    """Make one of a study's own tables."""
    input:
        planned_inputs("table"),
    output:
        table=reported(paths.TABLE, "table"),
    log:
        "logs/{study}/tables/{table}.log",
    wildcard_constraints:
        table=any_of(plan.values("table", "table")),
    priority: table_priority
    group:
        "tables_{study}"
    conda:
        CONDA
    resources:
        mem_mb=memory(500),
        runtime=runtime(60),
    params:
        function=setting("table", "function"),
        arguments=setting("table", "arguments"),
        family=setting("table", "family"),
        seed=setting("table", "seed"),
        simulated=setting("table", "simulated"),
        trial_level=setting("table", "trial_level"),
        caption=caption("table"),
        launch=launcher("table"),
    shell:
        "{params.launch} conflab.steps.table > {log:q} 2>&1"


rule stack:
    """Put the experiments' tables one below the other."""
    input:
        parts=planned_input("stack", "parts"),
    output:
        table=reported(paths.TABLE, "table"),
    log:
        "logs/{study}/tables/{table}.log",
    wildcard_constraints:
        table=any_of(plan.values("stack", "table")),
    group:
        "tables_{study}"
    conda:
        CONDA
    resources:
        mem_mb=memory(150),
        runtime=runtime(1),
    params:
        caption=caption("table"),
        launch=launcher("stack"),
    shell:
        "{params.launch} conflab.steps.stack > {log:q} 2>&1"


rule figure:
    """Draw a figure from saved tables, and save the numbers that it shows."""
    input:
        planned_inputs("figure"),
    output:
        pdf=paths.FIGURE_PDF,
        png=reported(paths.FIGURE_PNG, "figure"),
        numbers=paths.FIGURE_NUMBERS,
    log:
        "logs/{study}/figures/{figure}.log",
    wildcard_constraints:
        figure=any_of(plan.values("figure", "figure")),
    priority: FIGURES
    group:
        "figures_{study}"
    conda:
        CONDA
    resources:
        mem_mb=memory(400),
        runtime=runtime(10),
    params:
        function=setting("figure", "function"),
        arguments=setting("figure", "arguments"),
        seed=setting("figure", "seed"),
        simulated=setting("figure", "simulated"),
        trial_level=setting("figure", "trial_level"),
        caption=caption("figure"),
        launch=launcher("figure"),
    shell:
        "{params.launch} conflab.steps.figure > {log:q} 2>&1"
