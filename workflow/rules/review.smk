# What reviewers, manuscripts and repositories get.


rule apa:
    """Write every test of a study in APA style."""
    input:
        tables=planned_input("apa", "tables"),
    output:
        markdown=paths.APA_MARKDOWN,
        latex=paths.APA_LATEX,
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


rule draft:
    """Write a draft of a lab's methods and results, as a Word file."""
    input:
        results=planned_input("draft", "results"),
    output:
        draft=paths.DRAFT,
    log:
        "logs/{study}/draft.log",
    group:
        "report"
    threads: 1
    resources:
        mem_mb=memory(200),
        runtime=runtime(5),
    params:
        recipe=recipe("draft"),
        files=files(),
    shell:
        RUN_STEP


rule study_page:
    """Write a study's page, and the pages that trace each result to its sources."""
    input:
        results=planned_input("study_page", "results"),
    output:
        page=paths.STUDY_PAGE,
        pages=directory(paths.STUDY_PAGES),
        summary=paths.SUMMARY,
    log:
        "logs/{study}/study_page.log",
    group:
        "report"
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=runtime(10),
    params:
        recipe=recipe("study_page"),
        files=files(),
    shell:
        RUN_STEP


rule page:
    """Write the index of the studies, and the list of their claims."""
    input:
        summaries=planned_input("page", "summaries"),
    output:
        index=paths.INDEX,
        pages=directory(paths.PAGES),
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
        archive=paths.ARCHIVE,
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
