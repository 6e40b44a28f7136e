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
    group:
        per_study("tables")
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=runtime(60),
    params:
        recipe=recipe("table"),
        caption=caption("table"),
        files=files(),
    shell:
        RUN_STEP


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
        per_study("tables")
    threads: 1
    resources:
        mem_mb=memory(150),
        runtime=runtime(1),
    params:
        recipe=recipe("stack"),
        caption=caption("table"),
        files=files(),
    shell:
        RUN_STEP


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
    group:
        per_study("figures")
    threads: 1
    resources:
        mem_mb=memory(400),
        runtime=runtime(10),
    params:
        recipe=recipe("figure"),
        caption=caption("figure"),
        files=files(),
    shell:
        RUN_STEP
