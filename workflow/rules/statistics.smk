# The analyses that a study's settings declare.


rule analyse:
    """Cell means, repeated-measures ANOVA and Tukey tests."""
    input:
        trials=paths.TRIALS,
    output:
        cell_means=paths.CELL_MEANS,
        anova=paths.ANOVA,
        tukey=paths.TUKEY,
    log:
        "logs/{study}/{experiment}/analyse.log",
    group:
        per_study("trials")
    threads: 1
    resources:
        mem_mb=memory(250),
        runtime=runtime(5),
    params:
        recipe=recipe("analyse"),
        files=files(),
    shell:
        RUN_STEP
