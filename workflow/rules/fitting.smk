# Model fits, comparison and recovery, for each experiment and variant.


rule tabulate:
    """Compute the predictions that all participants share."""
    input:
        trials=EXPERIMENT + "/trials.csv",
    output:
        model_tables="cache/{study}/{experiment}/{variant}.npz",
    log:
        "logs/{study}/{experiment}/{variant}/tabulate.log",
    params:
        recipe=recipe("tabulate"),
        files=files(),
    shell:
        RUN_STEP


rule fit:
    """Fit every model to every participant."""
    input:
        planned_inputs("fit"),
        trials=EXPERIMENT + "/trials.csv",
    output:
        fits=VARIANT + "/fits.csv",
    log:
        "logs/{study}/{experiment}/{variant}/fit.log",
    params:
        recipe=recipe("fit"),
        files=files(),
    shell:
        RUN_STEP


rule compare:
    """Compare the models across participants."""
    input:
        fits=VARIANT + "/fits.csv",
    output:
        comparison=VARIANT + "/comparison.csv",
    log:
        "logs/{study}/{experiment}/{variant}/compare.log",
    params:
        recipe=recipe("compare"),
        files=files(),
    shell:
        RUN_STEP


rule recover:
    """Simulate the fitted participants, and fit them again."""
    input:
        planned_inputs("recover"),
        trials=EXPERIMENT + "/trials.csv",
        fits=VARIANT + "/fits.csv",
    output:
        recovery_fits=VARIANT + "/recovery_fits.csv",
        parameter_recovery=VARIANT + "/parameter_recovery.csv",
        model_recovery=VARIANT + "/model_recovery.csv",
    log:
        "logs/{study}/{experiment}/{variant}/recover.log",
    params:
        recipe=recipe("recover"),
        files=files(),
    shell:
        RUN_STEP
