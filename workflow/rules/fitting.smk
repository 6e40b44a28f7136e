# Model fits, comparison, recovery and likelihood curves, for each experiment and variant.


wildcard_constraints:
    step="fit|recover|curves",
    batch="[0-9]+",


rule tabulate:
    """Compute the predictions that all participants share."""
    input:
        shared_lookups=planned_input("tabulate", "shared_lookups"),
        trials=paths.TRIALS,
    output:
        lookups=paths.LOOKUPS,
    log:
        "logs/{study}/{experiment}/{variant}/tabulate.log",
    priority: TOWARDS_FITS
    group:
        group_if_short
    conda:
        CONDA
    resources:
        mem_mb=memory(700),
        runtime=runtime(60),
    params:
        family=setting("tabulate", "family"),
        launch=launcher("tabulate"),
    shell:
        "{params.launch} conflab.steps.tabulate > {log:q} 2>&1"


rule tabulate_shared:
    """Compute the predictions that depend on no stimulus, for all experiments."""
    output:
        lookups=paths.SHARED_LOOKUPS,
    log:
        "logs/tabulate/{family}.log",
    wildcard_constraints:
        family="[^/]+",
    priority: TOWARDS_FITS
    group:
        "lookups"
    conda:
        CONDA
    resources:
        mem_mb=memory(500),
        runtime=runtime(60),
    params:
        source=setting("tabulate_shared", "source"),
        launch=launcher("tabulate_shared"),
    shell:
        "{params.launch} conflab.steps.tabulate_shared > {log:q} 2>&1"


checkpoint split:
    """Deal the participants of a fit, a recovery or curves into batches."""
    input:
        unpack(tables_to_split),
    output:
        split=paths.SPLIT,
    log:
        "logs/{study}/{experiment}/{variant}/{step}/split.log",
    priority: TOWARDS_FITS
    conda:
        CONDA
    resources:
        mem_mb=memory(200),
        runtime=runtime(2),
    params:
        size=plan.settings["batch_size"],
        launch=launcher("split"),
    shell:
        "{params.launch} conflab.steps.{wildcards.step} > {log:q} 2>&1"


rule batch:
    """Do the work of a fit, a recovery or curves for one batch of participants."""
    input:
        lookups=lambda wildcards: planned(wildcards.step, wildcards).inputs["lookups"],
        split=paths.SPLIT,
    output:
        batch=paths.BATCH,
    log:
        "logs/{study}/{experiment}/{variant}/{step}/{batch}.log",
    priority: LATER_FITS
    conda:
        CONDA
    resources:
        mem_mb=memory(500),
        runtime=runtime(lambda w: plan.settings["batch_size"] * seconds_each(w.step, w)),
    params:
        number=lambda wildcards: int(wildcards.batch),
        launch=launcher("batch"),
    shell:
        "{params.launch} conflab.steps.{wildcards.step} > {log:q} 2>&1"


rule fit:
    """Fit every model to every participant, or gather the batches that did."""
    input:
        gathered("fit"),
        lookups=planned_input("fit", "lookups"),
        trials=paths.TRIALS,
    output:
        fits=paths.FITS,
    log:
        "logs/{study}/{experiment}/{variant}/fit.log",
    priority: fit_priority
    group:
        group_if_short
    conda:
        CONDA
    resources:
        mem_mb=memory(500),
        runtime=runtime(fitting("fit")),
    params:
        family=setting("fit", "family"),
        search=setting("fit", "search"),
        profile=setting("fit", "profile"),
        folds=setting("fit", "folds"),
        seed=setting("fit", "seed"),
        launch=launcher("fit"),
    shell:
        "{params.launch} conflab.steps.fit > {log:q} 2>&1"


rule compare:
    """Compare the models across participants."""
    input:
        fits=paths.FITS,
    output:
        comparison=paths.COMPARISON,
    log:
        "logs/{study}/{experiment}/{variant}/compare.log",
    group:
        "fits_{study}"
    conda:
        CONDA
    resources:
        mem_mb=memory(200),
        runtime=runtime(5),
    params:
        reference=setting("compare", "reference"),
        launch=launcher("compare"),
    shell:
        "{params.launch} conflab.steps.compare > {log:q} 2>&1"


rule recover:
    """Simulate the fitted participants, and fit them again, or gather the batches that did."""
    input:
        gathered("recover"),
        lookups=planned_input("recover", "lookups"),
        trials=paths.TRIALS,
        fits=paths.FITS,
    output:
        recovery_fits=paths.RECOVERY_FITS,
        parameter_recovery=paths.PARAMETER_RECOVERY,
        model_recovery=paths.MODEL_RECOVERY,
    log:
        "logs/{study}/{experiment}/{variant}/recover.log",
    priority: LATER_FITS
    group:
        group_if_short
    conda:
        CONDA
    resources:
        mem_mb=memory(500),
        runtime=runtime(fitting("recover")),
    params:
        family=setting("recover", "family"),
        search=setting("recover", "search"),
        recovery=setting("recover", "recovery"),
        seed=setting("recover", "seed"),
        launch=launcher("recover"),
    shell:
        "{params.launch} conflab.steps.recover > {log:q} 2>&1"


rule curves:
    """Find each participant's likelihood curves for the group's parameters, or gather batches."""
    input:
        gathered("curves"),
        lookups=planned_input("curves", "lookups"),
        trials=paths.TRIALS,
        fits=paths.FITS,
    output:
        curves=paths.CURVES,
        scales=paths.CURVE_SCALES,
    log:
        "logs/{study}/{experiment}/{variant}/curves.log",
    priority: LATER_FITS
    group:
        group_if_short
    conda:
        CONDA
    resources:
        mem_mb=memory(500),
        runtime=runtime(fitting("curves")),
    params:
        family=setting("curves", "family"),
        parameters=setting("curves", "parameters"),
        launch=launcher("curves"),
    shell:
        "{params.launch} conflab.steps.curves > {log:q} 2>&1"
