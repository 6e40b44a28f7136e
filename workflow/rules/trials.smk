# From raw files to the trials that are analysed.


rule read:
    """Make an experiment's trial table."""
    input:
        planned_inputs("read"),
    output:
        trials=EXPERIMENT + "/all_trials.csv",
        left_out=EXPERIMENT + "/left_out.csv",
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
        trials=EXPERIMENT + "/all_trials.csv",
        left_out=EXPERIMENT + "/left_out.csv",
    output:
        trials=EXPERIMENT + "/trials.csv",
        exclusions=EXPERIMENT + "/exclusions.csv",
        exclusion_summary=EXPERIMENT + "/exclusion_summary.csv",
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
