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
        "trials_{study}"
    conda:
        CONDA
    resources:
        mem_mb=memory(250),
        runtime=runtime(5),
    params:
        analyses=setting("analyse", "analyses"),
        launch=launcher("analyse"),
    shell:
        "{params.launch} conflab.steps.analyse > {log:q} 2>&1"
