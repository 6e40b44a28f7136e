"""The rules say what runs, and a Snakemake user can change them."""

import json
import re
import runpy
import tomllib

import pytest

from conflab.engine import snakemake_internals
from conflab.engine.plan import Plan
from conflab.engine.settings import read_outputs, read_yaml
from conflab.errors import InputError
from harness import PROJECT, Workdir

EXPERIMENT = "results/demo/dual_decision/experiments/study1_gdp"
TRIALS = f"{EXPERIMENT}/trials.csv"
OWN_RULE = f"""
rule count_lines:
    input: "{TRIALS}"
    output: "lines.txt"
    shell: "wc -l < {{input}} > {{output}}"
"""
OWN_STEP = """
from conflab.steps import clean

def run(settings, trials, left_out):
    return clean.run(settings, trials.head(settings["first"]), left_out)
"""
# These follow from a job's wildcards and files, so no rule repeats them.
LABELS = {"study", "experiment", "variant", "name", "file", "demo"}
DIGESTS = {"checksums", "contents", "templates", "recipes"}


def test_snakemake_finds_nothing_to_lint(tmp_path):
    run = Workdir(tmp_path).snakemake("--lint")
    assert run.returncode == 0, run.stdout


def test_each_rule_shows_its_settings_and_its_module():
    text = "".join(file.read_text() for file in (PROJECT / "workflow" / "rules").glob("*.smk"))
    for step, jobs in Plan().jobs.items():
        planned = {name for job in jobs.values() for name in job.settings} - LABELS - DIGESTS
        shown = set(re.findall(rf'(\w+)=setting\("{step}", "\1"\)', text))
        assert planned <= shown, f"Add these to the params of the rule {step}."
        assert f" conflab.steps.{step} > " in text


def test_a_user_can_change_a_rules_setting_and_module_and_add_a_rule(tmp_path):
    folder = Workdir.with_own_code(tmp_path)
    (tmp_path / "Snakefile").write_text((PROJECT / "Snakefile").read_text() + OWN_RULE)
    folder.build("lines.txt")
    assert int((tmp_path / "lines.txt").read_text()) > 100

    (tmp_path / "workflow/conflab/steps/first_trials.py").write_text(OWN_STEP)
    rules = "workflow/rules/trials.smk"
    folder.edit(rules, 'exclude=setting("clean", "exclude")', "exclude={}, first=7")
    folder.edit(rules, "conflab.steps.clean", "conflab.steps.first_trials")
    folder.build("lines.txt")
    assert int((tmp_path / "lines.txt").read_text()) == 1 + 7
    record = tmp_path / f"{TRIALS}.json".replace("demo/", "demo/provenance/")
    assert json.loads(record.read_text())["settings"]["first"] == 7
    assert folder.pending("lines.txt") == set()

    folder.edit("workflow/conflab/steps/first_trials.py", "head", "tail")
    assert folder.pending("lines.txt") >= {TRIALS}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tabels: {}", "'tabels'. Did you mean 'tables'"),
        (
            "tables: {a: {make: 'm:f', varients: [x]}}",
            "'tables.a.varients'. Did you mean 'variants'",
        ),
        ("figures: {a: {make: 'm:f', trial_levle: true}}", "Did you mean 'trial_level'"),
        ("tables: {a: {mkae: 'm:f'}}", "Did you mean 'make'"),
        ("tables: {a: {make: 'm:f', each: experiments}}", "'tables.a.each'"),
        ("tables: {a: {make: m.f}}", "'tables.a.make'"),
    ],
)
def test_a_mistake_in_outputs_yaml_is_refused_by_name(tmp_path, text, message):
    (file := tmp_path / "outputs.yaml").write_text(text)
    with pytest.raises(InputError, match=f"outputs.yaml: .*{message}"):
        read_outputs(file)


def test_every_environment_has_the_locked_versions_and_the_tested_snakemake():
    lock = (PROJECT / "envs" / "requirements.lock").read_text()
    pins = re.findall(r"^(\S.*) \\$", lock, re.MULTILINE)
    assert read_yaml(PROJECT / "envs" / "conda.yaml")["dependencies"][-1]["pip"] == pins
    major, minor = snakemake_internals.TESTED.split(".")
    assert f"\nsnakemake=={major}.{minor}." in lock
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    [bounds] = [line for line in project["dependencies"] if line.startswith("snakemake[")]
    assert re.search(rf">={major}\.{minor}[.\d]*,<{major}\.{int(minor) + 1}$", bounds)


def test_the_rule_graph_in_the_docs_is_current():
    script = runpy.run_path(PROJECT / "docs" / "rule_graph.py")
    page = script["redrawn_page"]()
    assert "    read --> clean\n" in page
    assert page == script["PAGE"].read_text("utf-8"), "Run: python docs/rule_graph.py"


def test_on_a_cluster_each_study_has_one_submission_for_each_stage(tmp_path):
    profile = PROJECT / "profiles" / "generic"
    run = Workdir(tmp_path).snakemake("--dry-run", f"--profile={profile}", "--quiet=host")
    groups = re.findall(r"[Gg]roup job (\S+)", run.stdout)
    assert groups.count("fits_comay2023") == groups.count("lookups") == 1, run.stdout[-3000:]
    assert len(groups) == len(set(groups))
