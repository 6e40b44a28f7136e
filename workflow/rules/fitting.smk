# Model fits, comparison and recovery, for each experiment and variant.

BATCHES = "cache/{study}/{experiment}/{variant}/{step}"
SHORT_SECONDS = 300


def participants(step, wildcards):
    study = plan.studies[wildcards.study]
    return batches.most_participants(study, step, wildcards.experiment, wildcards.variant)


def is_scattered(step, wildcards):
    return participants(step, wildcards) > plan.settings["batch_size"]


def seconds_each(step, wildcards):
    return fitting_seconds(step, plan.studies[wildcards.study].variants[wildcards.variant])


def fitting(step):
    """CPU seconds. A job that only gathers batches fits nobody."""

    def seconds(wildcards):
        count = 0 if is_scattered(step, wildcards) else participants(step, wildcards)
        return count * seconds_each(step, wildcards)

    return seconds


def group_if_short(wildcards):
    """A failed group loses all its outputs, so long fits have submissions of their own."""
    variant = plan.studies[wildcards.study].variants[wildcards.variant]
    steps = ["fit", "recover"] if variant.get("recovery", {}).get("replicates") else ["fit"]
    if any(is_scattered(step, wildcards) for step in steps):
        return None
    short = sum(fitting(step)(wildcards) for step in steps) < SHORT_SECONDS
    return per_study("fits")(wildcards) if short else None


def gathered(step):
    def inputs(wildcards):
        if not is_scattered(step, wildcards):
            return {}
        split = checkpoints.split.get(step=step, **wildcards).output.split
        return {"batches": [f"{Path(split).parent}/{n}.pickle" for n in batches.names(split)]}

    return unpack(inputs)


def whole(wildcards):
    """The fit or recovery of which a job is a part."""
    return planned(wildcards.step, {k: wildcards[k] for k in ("study", "experiment", "variant")})


def tables_to_split(wildcards):
    tables = {"trials": paths.TRIALS}
    if wildcards.step == "recover":
        tables["fits"] = paths.FITS
    return {name: path.format(**wildcards) for name, path in tables.items()}


wildcard_constraints:
    step="fit|recover",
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
    threads: 1
    resources:
        mem_mb=memory(700),
        runtime=runtime(60),
    params:
        recipe=recipe("tabulate"),
        files=files(),
    shell:
        RUN_STEP


rule tabulate_shared:
    """Compute the predictions that depend on no stimulus, for all experiments."""
    output:
        lookups=paths.SHARED_LOOKUPS,
    log:
        "logs/tabulate/{family}.log",
    wildcard_constraints:
        family="[^/]+",
    priority: TOWARDS_FITS
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=runtime(60),
    params:
        recipe=recipe("tabulate_shared"),
        files=files(),
    shell:
        RUN_STEP


checkpoint split:
    """Deal the participants of a fit or a recovery into batches."""
    input:
        unpack(tables_to_split),
    output:
        split=BATCHES + "/split.zip",
    log:
        "logs/{study}/{experiment}/{variant}/{step}/split.log",
    priority: TOWARDS_FITS
    threads: 1
    resources:
        mem_mb=memory(200),
        runtime=runtime(2),
    params:
        recipe=lambda w: batches.part_of(whole(w).recipe, "split", size=plan.settings["batch_size"]),
        files=files(),
    shell:
        RUN_STEP


rule batch:
    """Fit, or simulate and fit again, one batch of participants."""
    input:
        lookups=lambda wildcards: whole(wildcards).inputs["lookups"],
        split=BATCHES + "/split.zip",
    output:
        batch=BATCHES + "/{batch}.pickle",
    log:
        "logs/{study}/{experiment}/{variant}/{step}/{batch}.log",
    priority: TOWARDS_FITS
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=runtime(lambda w: plan.settings["batch_size"] * seconds_each(w.step, w)),
    params:
        recipe=lambda w: batches.part_of(whole(w).recipe, "batch", number=int(w.batch)),
        files=files(),
    shell:
        RUN_STEP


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
    priority: TOWARDS_FITS
    group:
        group_if_short
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=runtime(fitting("fit")),
    params:
        recipe=recipe("fit"),
        files=files(),
    shell:
        RUN_STEP


rule compare:
    """Compare the models across participants."""
    input:
        fits=paths.FITS,
    output:
        comparison=paths.COMPARISON,
    log:
        "logs/{study}/{experiment}/{variant}/compare.log",
    group:
        per_study("tables")
    threads: 1
    resources:
        mem_mb=memory(200),
        runtime=runtime(5),
    params:
        recipe=recipe("compare"),
        files=files(),
    shell:
        RUN_STEP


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
    priority: TOWARDS_FITS
    group:
        group_if_short
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=runtime(fitting("recover")),
    params:
        recipe=recipe("recover"),
        files=files(),
    shell:
        RUN_STEP
