"""What each kind of job depends on besides its input files.

Snakemake reruns a job when its recipe changes, so a recipe holds the job's own settings and a
fingerprint of its own code, and nothing else.
"""

import json
from collections.abc import Iterable
from typing import Any

from conflab.engine.code import defines, fingerprint
from conflab.engine.outputs import Output
from conflab.engine.settings import Settings
from conflab.engine.study import Study
from conflab.errors import InputError, suggestion


def recipe(step: str, modules: Iterable[str] = (), **settings: Any) -> str:
    """`modules` are those that the step loads by name, which its imports do not show."""
    modules = [*modules, f"conflab.steps.{step}", "conflab.jobs.__main__"]
    code = fingerprint(modules)
    return json.dumps({"step": step, "settings": settings, "modules": modules, "code": code})


def fetch(source: dict[str, str]) -> str:
    """Without code: a file with the right checksum is the same however it came."""
    settings = {key: source[key] for key in ("file", "url", "sha256")}
    return json.dumps({"step": "fetch", "settings": settings})


def simulate_file(study: Study, file: str) -> str:
    experiment = next(name for name in study.experiments if file in study.source_files(name))
    module = f"{study.package}.simulate"
    return recipe(
        "simulate_file",
        [module],
        function=f"{module}:write_raw_file",
        file=file,
        seed=study.seed,
        experiment_settings=_without(study.experiments[experiment], "exclude"),
    )


def read(study: Study, experiment: str) -> str:
    settings = _without(study.experiments[experiment], "exclude")
    if study.raw_files(experiment):
        function = f"{study.package}.reader:read_trials"
        settings, own = _without(settings, "simulate"), _checksums(study, experiment)
    else:
        function = f"{study.package}.simulate:simulate_trials"
        own = {"study": study.name, "seed": study.seed}
    return recipe(
        "read",
        [_module(function)],
        function=function,
        experiment=experiment,
        experiment_settings=settings,
        simulated=study.is_simulated(experiment),
        **own,
    )


def clean(study: Study, experiment: str) -> str:
    settings = study.experiments[experiment]
    return recipe(
        "clean",
        experiment=experiment,
        exclude=settings.get("exclude", {}),
        confidence_scale=settings.get("confidence_scale"),
    )


def analyse(study: Study, experiment: str) -> str:
    return recipe("analyse", experiment=experiment, analyses=study.analyses(experiment))


def tabulate(study: Study, variant: str) -> str:
    family = _family(study, variant)
    return recipe("tabulate", [family["module"]], family=family)


def tabulate_shared(family: str) -> str:
    module = f"conflab.{family}"
    return recipe("tabulate_shared", [module], function=f"{module}:tabulate_shared")


def fit(study: Study, experiment: str, variant: str) -> str:
    settings = study.variants[variant]
    extras = {"profile": settings.get("profile", False), "folds": settings.get("folds", 0)}
    return _fitting("fit", study, experiment, variant, **extras)


def recover(study: Study, experiment: str, variant: str) -> str:
    recovery = study.variants[variant]["recovery"]
    _require_models(study, variant, "recovery.generating", recovery.get("generating", []))
    return _fitting("recover", study, experiment, variant, recovery=recovery)


def compare(study: Study, experiment: str, variant: str) -> str:
    reference = study.variants[variant].get("reference")
    _require_models(study, variant, "reference", [reference] if reference else [])
    labels = {"experiment": experiment, "variant": variant}
    return recipe("compare", reference=reference, **labels)


def declared(step: str, name: str, output: Output) -> str:
    study, entry, scope = output.study, output.entry, output.scope
    modules, settings = [_module(output.function)], Settings(scope)
    simulated = entry.get("simulated", False)
    if entry.get("raw_files"):
        settings |= _checksums(study, scope["experiment"])
        simulated = simulated or study.is_simulated(scope["experiment"])
    if entry.get("trial_level"):
        settings["trial_level"] = True
    if entry.get("seeded"):
        settings |= {"seed": study.seed, "study": study.name, "name": name}
    if entry.get("models"):
        settings["family"] = _family(study, scope["variant"])
        modules.append(settings["family"]["module"])
    return recipe(
        step,
        modules,
        function=output.function,
        tables=list(output.tables),
        arguments=output.arguments,
        simulated=simulated,
        demo=study.demo,
        **settings,
    )


def shared_tables(study: Study, variant: str) -> list[str]:
    """The cached tables that a variant's family has for all experiments, if any."""
    family = study.variants[variant]["family"]
    return [f"cache/{family}.npz"] if defines(f"conflab.{family}", "tabulate_shared") else []


def model_tables(study: Study, experiment: str, variant: str) -> list[str]:
    """The cached tables from which a variant's models are built, if any."""
    if defines(_family(study, variant)["module"], "tabulate"):
        return [f"cache/{study.subfolder}/{experiment}/{variant}.npz"]
    return shared_tables(study, variant)


def declared_inputs(output: Output) -> dict[str, list[str]]:
    # Prefixed, since Snakemake reserves names such as `size` and `index`.
    inputs = {f"from_{name}": paths for name, paths in output.tables.items()}
    if output.entry.get("raw_files"):
        inputs["raw_files"] = output.study.raw_files(output.scope["experiment"])
    if output.entry.get("models"):
        inputs["model_tables"] = model_tables(output.study, **output.scope)
    return inputs


def _checksums(study: Study, experiment: str) -> Settings:
    own = study.own_checksums(experiment)
    return {"checksums": study.checksums(experiment), **({"contents": own} if own else {})}


def _fitting(step: str, study: Study, experiment: str, variant: str, **settings: Any) -> str:
    family = _family(study, variant)
    return recipe(
        step,
        [family["module"]],
        family=family,
        search=study.variants[variant].get("search", {}),
        seed=study.seed,
        study=study.name,
        experiment=experiment,
        variant=variant,
        **settings,
    )


def _family(study: Study, variant: str) -> Settings:
    settings = study.variants[variant]
    module = f"conflab.{settings['family']}"
    return {"module": module, "models": settings["models"], "options": settings.get("options", {})}


def _require_models(study: Study, variant: str, key: str, names: list[str]) -> None:
    models = study.variants[variant]["models"]
    for name in names:
        if name not in models:
            raise InputError(
                f"Setting 'studies.{study.name}.fits.{variant}.{key}' names '{name}', which is "
                f"not among the variant's models. {suggestion(name, models)}"
            )


def _module(function: str) -> str:
    return function.partition(":")[0]


def _without(settings: Settings, key: str) -> Settings:
    return {name: value for name, value in settings.items() if name != key}
