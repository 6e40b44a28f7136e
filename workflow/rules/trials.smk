# From raw files to the trials that are analysed.


rule read:
    """Make an experiment's trial table."""
    input:
        raw_files=planned_input("read", "raw_files"),
    output:
        trials=paths.ALL_TRIALS,
        left_out=paths.LEFT_OUT,
    log:
        "logs/{study}/{experiment}/read.log",
    priority: TOWARDS_FITS
    group:
        per_study("trials")
    threads: 1
    resources:
        mem_mb=memory(200),
        runtime=runtime(5),
    params:
        recipe=recipe("read"),
        files=files(),
    shell:
        RUN_STEP


rule clean:
    """Apply the exclusion rules, and log what each removes."""
    input:
        trials=paths.ALL_TRIALS,
        left_out=paths.LEFT_OUT,
    output:
        trials=paths.TRIALS,
        exclusions=paths.EXCLUSIONS,
        exclusion_summary=paths.EXCLUSION_SUMMARY,
    log:
        "logs/{study}/{experiment}/clean.log",
    priority: TOWARDS_FITS
    group:
        per_study("trials")
    threads: 1
    resources:
        mem_mb=memory(200),
        runtime=runtime(2),
    params:
        recipe=recipe("clean"),
        files=files(),
    shell:
        RUN_STEP
