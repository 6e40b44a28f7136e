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
        "trials_{study}"
    conda:
        CONDA
    resources:
        mem_mb=memory(200),
        runtime=runtime(5),
    params:
        function=setting("read", "function"),
        experiment_settings=setting("read", "experiment_settings"),
        simulated=setting("read", "simulated"),
        seed=setting("read", "seed"),
        launch=launcher("read"),
    shell:
        "{params.launch} conflab.steps.read > {log:q} 2>&1"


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
        "trials_{study}"
    conda:
        CONDA
    resources:
        mem_mb=memory(200),
        runtime=runtime(2),
    params:
        exclude=setting("clean", "exclude"),
        confidence_scale=setting("clean", "confidence_scale"),
        launch=launcher("clean"),
    shell:
        "{params.launch} conflab.steps.clean > {log:q} 2>&1"
