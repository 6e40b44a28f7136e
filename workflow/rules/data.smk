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
    conda:
        CONDA
    resources:
        mem_mb=memory(100),
        runtime=runtime(10),
    params:
        url=setting("fetch", "url"),
        sha256=setting("fetch", "sha256"),
        mirrors=untracked(plan.settings["data_mirrors"]),
        unreachable=untracked(UNREACHABLE),
        launch=launcher("fetch"),
    shell:
        "{params.launch} conflab.steps.fetch > {log:q} 2>&1"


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
    conda:
        CONDA
    resources:
        mem_mb=memory(300),
        runtime=runtime(5),
    params:
        function=setting("simulate_file", "function"),
        experiment_settings=setting("simulate_file", "experiment_settings"),
        seed=setting("simulate_file", "seed"),
        launch=launcher("simulate_file"),
    shell:
        "{params.launch} conflab.steps.simulate_file > {log:q} 2>&1"
