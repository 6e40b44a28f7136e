"""Every table with a p value or an interval must be named by a check of the calibration suite."""

import re

import pandas as pd

import inputs
from calibration.harness import all_checks
from conflab import api
from conflab.lab.analyses.registry import registered_analyses
from conflab.seeds import stable_rng

COVERED = {table for check in all_checks().values() for table in check.covers}
# Claims quote other tables. In the tables of regimes, a p is the probability of an outcome.
EXEMPT = re.compile(r".*/claims|rehak/regimes|rehak/regime_map")


def unchecked(headers):
    """Of tables named STUDY/TABLE, those that infer something and that no check covers."""
    return {
        table
        for table, columns in headers
        if any(re.fullmatch(r"p|p_.*|.*_low", column) for column in columns)
        and table not in COVERED
        and not EXEMPT.fullmatch(table)
    }


def test_a_new_table_with_a_test_or_an_interval_is_noticed():
    headers = [("lab/a", ["n", "p"]), ("lab/b", ["ci_low"]), ("lab/c", ["n", "pattern"])]
    assert unchecked([*headers, ("lab/anova", ["p"])]) == {"lab/a", "lab/b"}


def test_the_suite_covers_a_labs_tables():
    rng = stable_rng("coverage")
    trials, keys = inputs.two_choices(6, 120, rng)
    keys |= {"context": {"block": "contrast"}, "metacognition": {"probabilities": [0.5, 1]}}
    keys["models"] = {"names": ["sdt", "gn", "mtlnr"], "vary": {"noise": ["contrast"]}}
    trials["age"] = 20 + trials["subject"]
    keys |= {"covariates": ["age"], "regressions": {"speed": "confidence ~ log(decision_rt)"}}
    decisions, dual_keys = inputs.dual_decisions(3, 100, rng)
    dual_keys["models"] = {"group": {"bias": ["confidence_bias"]}}
    studies = [api.Study.from_frame(trials, **keys), api.Study.from_frame(decisions, **dual_keys)]
    unscored = {"participant": "subject", "confidence": "confidence"}
    studies.append(api.Study.from_frame(trials, columns=unscored, confidence_scale=[1, 4]))
    headers = [(f"lab/{name}", own.table(name).columns) for own in studies for name in own.tables]
    parts = [part for own in registered_analyses().values() for part in own.parts]
    declared = {f"lab/{part.name}" for part in parts if part.kind == "tables"}
    assert declared - {name for name, _ in headers} == set(), "Give these trials what those need."
    assert unchecked(headers) == set()


def test_the_suite_covers_the_built_in_studies_tables(demo):
    results = demo.build("demo").path / "results" / "demo"
    headers = [
        (f"{file.relative_to(results).parts[0]}/{file.stem}", pd.read_csv(file, nrows=0).columns)
        for file in results.rglob("*.csv")
    ]
    assert len(headers) > 200
    assert unchecked(headers) == set()
