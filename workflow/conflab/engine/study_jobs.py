"""The jobs of one study, from its raw files to its tables and figures."""

from collections.abc import Iterator
from dataclasses import replace

from conflab.engine import paths
from conflab.engine.outputs import Output, figures_of, tables_of
from conflab.engine.own_module import PREFIX
from conflab.engine.planned import VARIANT, Planned
from conflab.engine.settings import Settings
from conflab.engine.study import Study
from conflab.errors import InputError, suggestion

# The tabulating steps of the families in models/, which spares jobs that would save nothing, and
# checksums of large files that no fit reads. A family need not be listed.
PRECOMPUTES = {
    "models.alternatives.continuous": ["tabulate_shared", "tabulate"],
    "models.alternatives.ordinal": ["tabulate_shared"],
    "models.dual_decision.observers": [],
    "models.rating.family": [],
    "models.stopping.family": ["tabulate"],
}


def jobs_of(study: Study) -> Iterator[Planned]:
    return (_with_own_code(job, study.settings.get("code", {})) for job in _jobs(study))


def _with_own_code(job: Planned, code: Settings) -> Planned:
    """A job that loads a lab's own file depends on its digest, and on what the file imports."""
    ours = [module for module in job.loads if not module.startswith(PREFIX)]
    if len(ours) == len(job.loads):
        return job
    named = {"code": {"file": code["file"], "sha256": code["sha256"]}}
    return replace(job, settings=named | job.settings, loads=[*ours, *code["imports"]])


def _jobs(study: Study) -> Iterator[Planned]:
    for experiment in study.experiments:
        yield from _raw_file_jobs(study, experiment)
        yield from _trial_jobs(study, experiment)
    for experiment, variant in study.fitted():
        yield from _fitting_jobs(study, experiment, variant)
    here, table = {"study": study.subfolder}, {"table": paths.TABLE}
    for name, parts in study.stacks.items():
        inputs = {"parts": [paths.TABLE.format(**here, table=part) for part in parts]}
        yield Planned("stack", here | {"table": name}, {}, inputs, table)
    figure = {"pdf": paths.FIGURE_PDF, "png": paths.FIGURE_PNG, "numbers": paths.FIGURE_NUMBERS}
    for step, outputs, made in (
        ("table", tables_of(study), table),
        ("figure", figures_of(study), figure),
    ):
        yield from (_declared(step, name, output, made) for name, output in outputs.items())


def _raw_file_jobs(study: Study, experiment: str) -> Iterator[Planned]:
    module = f"{study.package}.simulate"
    for file in study.source_files(experiment):
        here = {"file": file}
        if study.demo:
            settings = {"function": f"{module}:write_raw_file", "file": file, "seed": study.seed}
            settings["experiment_settings"] = _without(study.experiments[experiment], "exclude")
            made = {"file": paths.SIMULATED_FILE}
            yield Planned("simulate_file", here, settings, {}, made, [module])
        else:
            settings = {key: study.sources[file][key] for key in ("file", "url", "sha256")}
            yield Planned("fetch", here, settings, {}, {"file": paths.PUBLIC_FILE})


def _trial_jobs(study: Study, experiment: str) -> Iterator[Planned]:
    here, own = {"study": study.subfolder, "experiment": experiment}, study.experiments[experiment]
    label, files = {"experiment": experiment}, study.raw_files(experiment)
    if files:
        module, function = f"{study.package}.reader", "read_trials"
        settings: Settings = {"experiment_settings": _without(own, "exclude", "simulate")}
        settings |= _checksums(study, experiment)
    else:
        module, function = f"{study.package}.simulate", "simulate_trials"
        settings = {"experiment_settings": _without(own, "exclude")}
        settings |= {"study": study.name, "seed": study.seed}
    source = {"function": f"{module}:{function}", "simulated": study.is_simulated(experiment)}
    read = {"trials": paths.ALL_TRIALS, "left_out": paths.LEFT_OUT}
    yield Planned("read", here, source | label | settings, {"raw_files": files}, read, [module])

    settings = {"exclude": own.get("exclude", {}), "confidence_scale": own.get("confidence_scale")}
    made = {"trials": paths.TRIALS, "exclusions": paths.EXCLUSIONS}
    made["exclusion_summary"] = paths.EXCLUSION_SUMMARY
    yield Planned("clean", here, label | settings, _filled(here, **read), made)

    if analyses := study.analyses(experiment):
        made = {"cell_means": paths.CELL_MEANS, "anova": paths.ANOVA, "tukey": paths.TUKEY}
        inputs = _filled(here, trials=paths.TRIALS)
        yield Planned("analyse", here, label | {"analyses": analyses}, inputs, made)


def _fitting_jobs(study: Study, experiment: str, variant: str) -> Iterator[Planned]:
    labels, own = {"experiment": experiment, "variant": variant}, study.variants[variant]
    here, family = {"study": study.subfolder} | labels, _family(study, variant)
    loads, trials = [_module(family)], _filled(here, trials=paths.TRIALS)
    lookups = _lookups(study, experiment, variant)
    if "tabulate_shared" in lookups:
        settings: Settings = {"source": own["family"]}
        made = {"lookups": paths.SHARED_LOOKUPS}
        yield Planned("tabulate_shared", {"family": own["family"]}, settings, {}, made, loads)
    if "tabulate" in lookups:
        shared = [path for step, path in lookups.items() if step == "tabulate_shared"]
        inputs, made = {"shared_lookups": shared} | trials, {"lookups": paths.LOOKUPS}
        yield Planned("tabulate", here, {"family": family}, inputs, made, loads)

    fitting = {"family": family, "search": own.get("search", {}), "seed": study.seed}
    fitting |= {"study": study.name} | labels
    settings = fitting | {"profile": own.get("profile", False), "folds": own.get("folds", 0)}
    inputs = {"lookups": _tables(study, experiment, variant)} | trials
    fits = _filled(here, fits=paths.FITS)
    yield Planned("fit", here, settings, inputs, {"fits": paths.FITS}, loads)

    reference = own.get("reference")
    _require_models(study, variant, "reference", [reference] if reference else [])
    made = {"comparison": paths.COMPARISON}
    yield Planned("compare", here, {"reference": reference} | labels, fits, made)

    if parameters := study.group_parameters(variant):
        settings = {"family": family, "parameters": parameters, "study": study.name} | labels
        made = {"curves": paths.CURVES, "scales": paths.CURVE_SCALES}
        yield Planned("curves", here, settings, inputs | fits, made, loads)

    if study.recovers(variant):
        generating = own["recovery"].get("generating", [])
        _require_models(study, variant, "recovery.generating", generating)
        made = {
            "recovery_fits": paths.RECOVERY_FITS,
            "parameter_recovery": paths.PARAMETER_RECOVERY,
        }
        made["model_recovery"] = paths.MODEL_RECOVERY
        settings = fitting | {"recovery": study.recovery(experiment, variant)}
        yield Planned("recover", here, settings, inputs | fits, made, loads)


def _declared(step: str, name: str, output: Output, made: dict[str, str]) -> Planned:
    """The job of an entry in outputs.yaml."""
    study, entry, scope = output.study, output.entry, output.scope
    settings = {"function": output.function, "arguments": output.arguments, "demo": study.demo}
    settings |= {"simulated": entry.get("simulated", False), **scope}
    # Prefixed, since Snakemake reserves names such as `size` and `index`.
    inputs = {f"from_{argument}": own for argument, own in output.tables.items()}
    loads = [output.function.partition(":")[0], *entry.get("loads", ())]
    if entry.get("raw_files"):
        inputs["raw_files"] = study.raw_files(scope["experiment"])
        settings |= _checksums(study, scope["experiment"])
        settings["simulated"] = settings["simulated"] or study.is_simulated(scope["experiment"])
    if entry.get("trial_level"):
        settings["trial_level"] = True
    if entry.get("seeded"):
        settings |= {"seed": study.seed, "study": study.name, "name": name}
    if entry.get("models"):
        inputs["lookups"] = _tables(study, **scope)
        settings["family"] = family = _family(study, scope["variant"])
        loads += [VARIANT, _module(family)]
    return Planned(step, {"study": study.subfolder, step: name}, settings, inputs, made, loads)


def _lookups(study: Study, experiment: str, variant: str) -> dict[str, str]:
    """A variant's arrays of predictions that are computed once, by the step that makes each file.

    Planning cannot see which a family has without importing it. Unless that is known, both steps
    are planned, and one that the family lacks saves an empty file.
    """
    own, here = study.variants[variant], {"experiment": experiment, "variant": variant}
    files = {
        "tabulate_shared": paths.SHARED_LOOKUPS.format(family=own["family"]),
        "tabulate": paths.LOOKUPS.format(study=study.subfolder, **here),
    }
    known = _precomputes(own)
    return files if known is None else {step: files[step] for step in known}


def _tables(study: Study, experiment: str, variant: str) -> list[str]:
    """The files from which a variant's models are built. Of known steps, only the last's."""
    files = list(_lookups(study, experiment, variant).values())
    return files if _precomputes(study.variants[variant]) is None else files[-1:]


def _precomputes(variant: Settings) -> list[str] | None:
    """A lab's settings list the steps, since its families were imported to plan its study."""
    return variant.get("precomputes", PRECOMPUTES.get(variant["family"]))


def _checksums(study: Study, experiment: str) -> Settings:
    own = study.own_checksums(experiment)
    return {"checksums": study.checksums(experiment), **({"contents": own} if own else {})}


def _family(study: Study, variant: str) -> Settings:
    own = study.variants[variant]
    optional = {key: own.get(key, {}) for key in ("options", "coding")}
    return {"source": own["family"], "models": own["models"], **optional}


def _module(family: Settings) -> str:
    return f"conflab.{family['source']}"


def _require_models(study: Study, variant: str, key: str, names: list[str]) -> None:
    models = study.variants[variant]["models"]
    for name in names:
        if name not in models:
            raise InputError(
                f"Setting 'studies.{study.name}.fits.{variant}.{key}' names '{name}', which is "
                f"not among the variant's models. {suggestion(name, models)}"
            )


def _filled(wildcards: dict[str, str], **patterns: str) -> dict[str, list[str]]:
    return {name: [pattern.format(**wildcards)] for name, pattern in patterns.items()}


def _without(settings: Settings, *keys: str) -> Settings:
    return {name: value for name, value in settings.items() if name not in keys}
