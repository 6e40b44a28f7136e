# The analyses that a study's settings declare.


rule analyse:
    """Cell means, repeated-measures ANOVA and Tukey tests."""
    input:
        trials=EXPERIMENT + "/trials.csv",
    output:
        cell_means=EXPERIMENT + "/cell_means.csv",
        anova=EXPERIMENT + "/anova.csv",
        tukey=EXPERIMENT + "/tukey.csv",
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
