# What reviewers, manuscripts and repositories get.


rule apa:
    """Write every test of a study in APA style."""
    input:
        planned_inputs("apa"),
    output:
        markdown="results/{study}/apa.md",
        latex="results/{study}/apa.tex",
    log:
        "logs/{study}/apa.log",
    group:
        per_study("figures")
    threads: 1
    resources:
        mem_mb=memory(100),
        runtime=runtime(1),
    params:
        recipe=recipe("apa"),
        files=files(),
    shell:
        RUN_STEP


rule page:
    """Write the report, and a page that traces each result to its sources."""
    input:
        planned_inputs("page"),
    output:
        index="{root}/index.html",
        pages=directory("{root}/report"),
    log:
        "logs/{root}/page.log",
    group:
        "report"
    threads: 1
    resources:
        mem_mb=memory(200),
        runtime=runtime(10),
    params:
        recipe=recipe("page"),
        files=files(),
    shell:
        RUN_STEP


rule pack:
    """Pack the report and all that it rests on as an RO-Crate."""
    input:
        planned_inputs("pack"),
    output:
        archive="{root}/archive.zip",
    log:
        "logs/{root}/pack.log",
    group:
        "report"
    threads: 1
    resources:
        mem_mb=memory(200),
        runtime=runtime(10),
    params:
        recipe=recipe("pack"),
        files=files(),
    shell:
        RUN_STEP
