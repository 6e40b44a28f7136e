"""Which families a lab's trials allow, and the fits that its study file asks of them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import pandas as pd

from conflab.engine.study import FIT_FIGURES
from conflab.errors import InputError, suggestion
from conflab.fitting.coding import Coding, coded
from conflab.fitting.variant import Variant, tabulate
from conflab.lab.model_columns import REMEDIES, available_columns, most_answers
from conflab.lab.study_file import with_model_keys
from conflab.models.family import Family, load_family
from conflab.models.offer import Defaults, Design, Offer, Settings, enough_recovery
from conflab.models.registry import FAMILIES


@dataclass(frozen=True)
class Candidate:
    """A family as these trials allow it. If it `needs` anything, it cannot be fitted."""

    family: Family
    needs: str = ""
    defaults: Defaults = field(default_factory=Defaults)
    coding: Coding = field(default_factory=dict)

    def needs_of(self, model: str) -> str:
        return self.needs or self.defaults.unsuited.get(model, "")


def registered() -> dict[str, Family]:
    return {variant: load_family(source) for variant, source in FAMILIES.items()}


def plan_fits(
    trials: pd.DataFrame, study: Settings, families: Mapping[str, Family]
) -> tuple[dict[str, Settings], list[dict[str, str]]]:
    """The study's `fits`, and a row of the table `analyses` for each family."""
    offers = {variant: family.offer for variant, family in families.items() if family.offer}
    study = with_model_keys(study, {k: v for own in offers.values() for k, v in own.keys.items()})
    columns, asked = available_columns(trials, study), study.get("models", {})
    candidates = {
        variant: _candidate(families[variant], offer, columns, trials, study)
        for variant, offer in offers.items()
    }
    named = [_resolve(name, candidates) for name in asked.get("names", ())]
    fits: dict[str, Settings] = {}
    rows = []
    for variant, own in candidates.items():
        models = [name for its, name in named if its == variant] if named else own.defaults.models
        if models:
            fits[variant] = _fit(own, list(dict.fromkeys(models)), asked, offers[variant])
        status, needs = "run" if models else "not run", own.needs
        if not (models or needs):
            suited = ", ".join(name for name in own.family.models if not own.needs_of(name))
            status, needs = "on offer", f"any of these under 'models.names': {suited}"
        rows.append({"analysis": own.family.title, "status": status, "needs": needs})
    if asked and not fits:
        raise InputError(
            "'models' has settings, but no model is fitted to these trials unless it is named. "
            "Add 'models.names', or remove 'models'."
        )
    groups = dict.fromkeys(name for variant in fits for name in candidates[variant].defaults.groups)
    for name in (name for name in asked.get("vary", ()) if groups and name not in groups):
        raise InputError(
            f"'models.vary' names '{name}', which none of the fitted models has. "
            f"{suggestion(name, groups)}"
        )
    for name, parameters in asked.get("group", {}).items():
        variant, model = _fitted(name, fits)
        _require_parameters(fits[variant], model, parameters, trials)
        group = {**fits[variant].get("group", {}), model: parameters}
        fits[variant] = {**fits[variant], "group": group}
    return fits, rows


def _require_parameters(fit: Settings, model: str, names: list[str], trials: pd.DataFrame) -> None:
    """Only a built model knows its parameters. One person's trials are enough to build it."""
    settings = {"source": fit["family"], "models": [model]}
    settings |= {"options": fit["options"], "coding": fit["coding"]}
    first = coded({name: trials[name].to_numpy() for name in trials}, fit["coding"])["participant"][
        0
    ]
    own, shared = trials[trials["participant"] == first], load_family(fit["family"]).tabulate_shared
    lookups = tabulate(settings, own, shared() if shared else None)
    known = Variant(settings, lookups)[model].names
    for name in names:
        if name not in known:
            raise InputError(
                f"'models.group': '{name}' is not a parameter of the model '{model}'. "
                + suggestion(name, known)
            )


def _fitted(name: str, fits: Mapping[str, Settings]) -> tuple[str, str]:
    """The variant and the model that a name under `models.group` stands for."""
    known = [(variant, model) for variant, fit in fits.items() for model in fit["models"]]
    match [pair for pair in known if name in (pair[1], ".".join(pair))]:
        case [pair]:
            return pair
        case []:
            hint = suggestion(name, [model for _, model in known])
            problem = f"no model '{name}' is fitted. {hint} To fit another, use 'models.names'."
        case several:
            problem = (
                f"several families have '{name}'. Write {' or '.join(map('.'.join, several))}."
            )
    raise InputError(f"'models.group': {problem}")


def _candidate(
    family: Family, offer: Offer, columns: Coding, trials: pd.DataFrame, study: Settings
) -> Candidate:
    lacking = [REMEDIES.get(c, f"the column '{c}'") for c in offer.needs if c not in columns]
    if lacking:
        return Candidate(family, "; ".join(dict.fromkeys(lacking)))
    coding = {name: columns[name] for name in (*offer.needs, *offer.uses) if name in columns}
    table = {name: trials[name].to_numpy() for name in trials}
    complete = coded(table, coding)
    if not len(complete["participant"]):
        return Candidate(family, f"a trial with a value in each of {', '.join(coding)}")
    counts = {name: how.get("bins") or len(how.get("values", ())) for name, how in coding.items()}
    design = Design(complete, counts, most_answers(trials), table, study)
    if needs := offer.lacks(design):
        return Candidate(family, needs)
    defaults, people = offer.defaults(design), len(pd.unique(complete["participant"]))
    recovery = enough_recovery(people, trials["participant"].nunique() - people)
    return Candidate(
        family, "", replace(defaults, recovery=recovery | {**defaults.recovery}), coding
    )


def _resolve(name: str, candidates: Mapping[str, Candidate]) -> tuple[str, str]:
    """The variant and the model that a name stands for. `variant.model` names both."""
    known = [(variant, m) for variant, own in candidates.items() for m in own.family.models]
    meant = [pair for pair in known if name in (pair[1], ".".join(pair))]
    suited = [(v, model) for v, model in known if not candidates[v].needs_of(model)]
    match [pair for pair in meant if pair in suited]:
        case [pair]:
            return pair
        case [] if meant:
            variant, model = meant[0]
            needs = candidates[variant].needs_of(model)
            problem = f"'{name}' needs {needs}. Without that, take it off the list."
        case []:
            hint = suggestion(name, [model for _, model in suited or known])
            problem = f"there is no model '{name}'. {hint}"
        case several:
            full_names = " or ".join(map(".".join, several))
            problem = f"several families have '{name}'. Write {full_names}."
    raise InputError(f"'models.names': {problem}")


def _fit(candidate: Candidate, models: list[str], asked: Settings, offer: Offer) -> Settings:
    """The family's defaults with the study file's `models` laid over them, as one of `fits`."""
    family = candidate.family
    fit: dict[str, Any] = asdict(candidate.defaults) | {"family": family.source, "models": models}
    del fit["unsuited"], fit["groups"]
    fit["options"] |= {key: asked[key] for key in offer.keys if key in asked}
    fit["recovery"] |= asked.get("recovery", {})
    fit["reference"] = fit["reference"] if fit["reference"] in models else None
    steps = {"tabulate_shared": family.tabulate_shared, "tabulate": family.tabulate}
    fit["precomputes"] = [step for step, function in steps.items() if function]
    return fit | {"coding": candidate.coding, "figures": list(FIT_FIGURES)}
