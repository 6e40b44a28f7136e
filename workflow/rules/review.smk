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
        "figures_{study}"
    conda:
        CONDA
    resources:
        mem_mb=memory(100),
        runtime=runtime(1),
    params:
        title=setting("apa", "title"),
        launch=launcher("apa"),
    shell:
        "{params.launch} conflab.steps.apa > {log:q} 2>&1"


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
    conda:
        CONDA
    resources:
        mem_mb=memory(200),
        runtime=runtime(5),
    params:
        contents=setting("draft", "contents"),
        version=setting("draft", "version"),
        launch=launcher("draft"),
    shell:
        "{params.launch} conflab.steps.draft > {log:q} 2>&1"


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
    conda:
        CONDA
    resources:
        mem_mb=memory(300),
        runtime=runtime(10),
    params:
        contents=setting("study_page", "contents"),
        launch=launcher("study_page"),
    shell:
        "{params.launch} conflab.steps.study_page > {log:q} 2>&1"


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
    conda:
        CONDA
    resources:
        mem_mb=memory(200),
        runtime=runtime(10),
    params:
        studies=setting("page", "studies"),
        launch=launcher("page"),
    shell:
        "{params.launch} conflab.steps.page > {log:q} 2>&1"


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
    conda:
        CONDA
    resources:
        mem_mb=memory(200),
        runtime=runtime(10),
    params:
        in_force=setting("pack", "in_force"),
        studies=setting("pack", "studies"),
        simulated=setting("pack", "simulated"),
        version=setting("pack", "version"),
        launch=launcher("pack"),
    shell:
        "{params.launch} conflab.steps.pack > {log:q} 2>&1"
