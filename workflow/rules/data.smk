# Raw files. They go to data/, never to results/, since they identify people.


rule fetch:
    """Copy a pinned file from a mirror, or else download it."""
    output:
        file=paths.PUBLIC_FILE,
    log:
        "logs/fetch/{file}.log",
    wildcard_constraints:
        file=any_of(plan.values("fetch", "file")),
    priority: TOWARDS_FITS
    localrule: True  # Compute nodes often have no internet.
    threads: 1
    resources:
        mem_mb=memory(100),
        runtime=runtime(10),
    params:
        recipe=recipe("fetch"),
        files=files(mirrors=plan.settings["data_mirrors"], unreachable=UNREACHABLE),
    shell:
        RUN_STEP


rule simulate_file:
    """Write simulated participants in the layout of a pinned file."""
    output:
        file=paths.SIMULATED_FILE,
    log:
        "logs/simulate_file/{file}.log",
    wildcard_constraints:
        file=any_of(plan.values("simulate_file", "file")),
    priority: TOWARDS_FITS
    group:
        "raw_files"
    threads: 1
    resources:
        mem_mb=memory(300),
        runtime=runtime(5),
    params:
        recipe=recipe("simulate_file"),
        files=files(),
    shell:
        RUN_STEP
