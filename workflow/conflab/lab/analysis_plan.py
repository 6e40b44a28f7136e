"""From a lab's analyses to tables and figures, in the form of a built-in study's outputs.yaml."""

import inspect
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import pandas as pd

from conflab.engine.settings import Settings
from conflab.engine.study import (
    ANOVA_TABLES,
    CLEANING_TABLES,
    CURVE_TABLES,
    FIT_TABLES,
    RECOVERY_TABLES,
)
from conflab.errors import InputError, suggestion
from conflab.lab import conditions
from conflab.lab.analysis import Analysis, Lab, Part, Rank
from conflab.lab.design import factors_of, measures_of
from conflab.lab.levels import level_code, ordered, stand_ins
from conflab.lab.names import EXPERIMENT, covariate_columns, factor_names
from conflab.lab.scale_meaning import probabilities

# The fields of `Lab` that a function can take. Entries point to them under the study's `arguments`,
# so that `engine.privacy` can withhold one from every record.
COMMON = [field.name for field in fields(Lab) if field.name not in ("trials", "study", "fits")]
# These lie in the experiment's folder, and all other tables in the study's.
FOLDER = f"experiments/{EXPERIMENT}/"
IN_EXPERIMENT = ("all_trials", "left_out", "trials", "cell_means")
# The tables of the rules that all studies share.
SHARED_TABLES = (*IN_EXPERIMENT, *CLEANING_TABLES, *ANOVA_TABLES, *FIT_TABLES, *CURVE_TABLES)


def describe(trials: pd.DataFrame, study: Settings, **planned: Any) -> Lab:
    """`planned` are the fields `exclude`, `fits` and `families`."""
    (within, between), names = factors_of(study), factor_names(study)
    orders = {
        names[heading]: [level_code(level) for level in order]
        for heading, order in study.get("levels", {}).items()
        if heading in names
    }
    measures, difficulty = measures_of(trials, study), conditions.difficulty_steps(trials, study)
    drawn = {difficulty["name"]: difficulty["texts"]} if difficulty else {}
    drawn |= {f: ordered(trials[f], orders.get(f, [])) for f in [*within, *between]}
    varying = conditions.varying_conditions(trials, study)
    stratified_by = conditions.strata_of(trials, study, varying)
    return Lab(
        trials=trials,
        study=study,
        within=within,
        between=between,
        measures=measures,
        covariates=covariate_columns(study),
        scale=study.get("confidence_scale", []),
        probabilities=probabilities(trials, study),
        orders=orders,
        stand_ins=stand_ins(drawn, [*measures, *study.get("covariates", [])]),
        designs=conditions.metacognition_designs(trials, study),
        varying=varying,
        stratified_by=stratified_by,
        strata=conditions.strata_in_words(stratified_by, study),
        difficulty=difficulty,
        **planned,
    )


def plan_analysis(analysis: Analysis, lab: Lab, earlier: Mapping[str, Settings]) -> Settings:
    """An analysis's outputs for this study, as plain data. They may read `earlier` tables."""
    lacking = "; ".join(need for need, met in analysis.needs(lab).items() if not met)
    plan: Settings = {"title": analysis.title, "listed": analysis.listed, "needs": lacking}
    plan |= {"section": analysis.section} if analysis.section else {}
    plan |= {"anovas": {}, "tables": {}, "figures": {}, "findings": {}, "methods": ""}
    if lacking:
        return plan
    settings, plan["anovas"] = analysis.settings(lab), analysis.anovas(lab)
    sentences = analysis.methods if isinstance(analysis.methods, str) else analysis.methods(lab)
    plan["methods"] = text = sentences if isinstance(sentences, str) else " ".join(sentences)
    plan["references"] = [full for cited, full in analysis.references.items() if cited in text]
    for part in sorted(analysis.parts, key=lambda part: part.kind != "tables"):
        if part.when(lab):
            entry = _entry(part, lab, settings, _tables(lab, [*earlier.values(), plan]))
            plan[part.kind][part.name or part.function.__name__] = entry
    return plan


def study_settings(lab: Lab, plans: Mapping[str, Settings]) -> Settings:
    """The settings that the engine takes, from every analysis's plan."""
    outputs: Settings = {"tables": _overview(lab, plans), "figures": {}}
    for name, plan in plans.items():
        for kind, entries in outputs.items():
            section = plan.get("section", name)
            entries |= {key: entry | {"analysis": section} for key, entry in plan[kind].items()}
    outputs |= {"factors": [*lab.between, *lab.within], "sections": _sections(lab, plans)}
    return {
        "analyses": {name: own for plan in plans.values() for name, own in plan["anovas"].items()},
        "fits": lab.fits,
        "arguments": {name: getattr(lab, name) for name in COMMON},
        "outputs": outputs,
    }


def _sections(lab: Lab, plans: Mapping[str, Settings]) -> dict[str, str]:
    """The report's headings: one for each analysis that runs, and each family that is fitted."""
    fitted = [row["analysis"] for row in lab.families if row["status"] == "run"]
    titles: dict[str, str] = {}
    for name, plan in plans.items():
        if not plan["needs"]:
            titles.setdefault(plan.get("section", name), plan["title"])
    return titles | {f"fit:{variant}": own for variant, own in zip(lab.fits, fitted, strict=True)}


def _tables(lab: Lab, plans: list[Settings]) -> dict[str, str]:
    """The tables that are planned so far, each with its path within the study's results."""
    names = ["all_trials", "left_out", "trials", *CLEANING_TABLES, *FIT_TABLES * bool(lab.fits)]
    names += CURVE_TABLES * any(fit.get("group") for fit in lab.fits.values())
    for plan in plans:
        names += [*("cell_means", *ANOVA_TABLES) * bool(plan["anovas"]), *plan["tables"]]
    paths = {n: f"{FOLDER}{n}" if n in IN_EXPERIMENT else n for n in names}
    for variant, fit in lab.fits.items():
        own = [*FIT_TABLES, "models", "fit_summaries"]
        own += RECOVERY_TABLES * bool(fit["recovery"].get("replicates"))
        paths |= {f"{variant}/{name}": f"{FOLDER}{variant}/{name}" for name in own}
    return paths


def _entry(part: Part, lab: Lab, settings: Settings, tables: Mapping[str, str]) -> Settings:
    """A part's entry in the outputs, which says where each of its parameters comes from."""
    function = part.function
    entry: Settings = {"make": f"{function.__module__}:{function.__name__}"}
    entry |= {"from": {}, "settings": {}, "with": {}}
    for parameter, declared in inspect.signature(function).parameters.items():
        name = part.reads.get(parameter, parameter)
        if name in settings:
            entry["with"][parameter] = settings[name]
        elif name in COMMON:
            entry["settings"][parameter] = f"arguments.{name}"
        elif name in tables:
            entry["from"][parameter] = tables[name]
        elif name == "seed" and part.kind == "tables":
            entry["seeded"] = True
        elif declared.default is declared.empty:
            raise InputError(
                f"{part.place}: {function.__name__} takes '{name}', which is neither a setting nor "
                f"an earlier table of this study. {suggestion(name, [*settings, *COMMON, *tables])}"
            )
    if part.kind == "findings":
        return entry | {"rank": part.rank}
    caption = part.caption if isinstance(part.caption, str) else part.caption(lab)
    entry |= {"title": part.title} if part.title else {}
    entry |= {"columns": dict(part.columns)} if part.columns else {}
    return entry | {"caption": caption.strip(), "show": part.show, "trial_level": part.trial_level}


def _overview(lab: Lab, plans: Mapping[str, Settings]) -> Settings:
    rows = [
        {
            "analysis": own["title"],
            "status": "not run" if own["needs"] else "run",
            "needs": own["needs"],
        }
        for own in plans.values()
        if own["listed"]
    ] + lab.families
    methods = [
        {
            "analysis": own["title"],
            "methods": own["methods"],
            "references": "\n".join(own["references"]),
        }
        for own in plans.values()
        if own["methods"]
    ]
    trials = {"trials": f"experiments/{EXPERIMENT}/trials"}
    skipped = [row["analysis"] for row in rows if row["status"] == "not run"]
    return {
        "findings": _findings(plans, skipped),
        "analyses": {
            "make": "overview:analyses",
            "from": trials,
            "with": {"rows": rows},
            "show": True,
            "caption": "Each analysis that conflab offers, and what it needs if it was not run.",
        },
        "methods": {
            "make": "overview:methods",
            "from": trials,
            "with": {"rows": methods},
            "caption": "The methods of each analysis that was run, with their references.",
        },
    }


def _findings(plans: Mapping[str, Settings], skipped: list[str]) -> Settings:
    """One job words all findings, so it takes every table and setting that any of them takes."""
    entries = [
        entry | {"analysis": plan.get("section", name)}
        for name, plan in plans.items()
        for entry in plan["findings"].values()
    ]
    shared: Settings = {"from": {}, "settings": {}}
    parts = []
    for entry in sorted(entries, key=lambda entry: entry["rank"]):
        takes = {}
        for key, sources in shared.items():
            for parameter, source in entry[key].items():
                takes[parameter] = source.removeprefix(FOLDER).split(".")[-1].replace("/", "_")
                sources[takes[parameter]] = source
        part = "advice" if entry["rank"] == Rank.ADVICE else "finding"
        parts.append({key: entry[key] for key in ("make", "with", "analysis")})
        parts[-1] |= {"takes": takes, "part": part}
    return shared | {
        "make": "overview:findings",
        "with": {"parts": parts, "skipped": skipped},
        "loads": sorted({part["make"].partition(":")[0] for part in parts}),
        "caption": "The sentences that open this report.",
    }
