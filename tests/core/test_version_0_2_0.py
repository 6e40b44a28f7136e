"""What the docs of version 0.2.0 show still works. Do not update these names to suit a change."""

import pkgutil
import re
from contextlib import chdir

import numpy as np
import pytest
import yaml
from typer.testing import CliRunner

from conflab import api
from conflab.cli import app
from conflab.engine.plan import Plan
from conflab.lab.examples import several_options, two_choices
from conflab.lab.study_file import checked
from conflab.models.family import load_family
from harness import PROJECT, Workdir

IMPORTS = """
    api:Study.from_frame api:Study.from_file api:meta_d api:InputError fitting.predictions
    models.alternatives.rules:RULES models.alternatives.rules:Rule models.alternatives.rules:largest
    models.base:Model models.base:ModelWithGradient models.compiling
    models.stopping.joint:joint_distribution models.stopping.problem:Problem
    models.stopping.simulator:simulate plots.fits plots.grids plots.panel:with_sem plots.ratings
    plots.panel:Panel.guide plots.recovery:recovered_parameter plots.recovery:recovery_sheet
    plots.sheet:Sheet plots.sketches plots.style:RULE_COLOURS plots.style:model_colour
    plots.style:model_look plots.style:series_look review.claims:Verdict review.claims:by_digits
    review.claims:claims_table review.sentences stats.cells:group_means stats.context:context_tests
    stats.dominance:dominance_tests stats.evidence:Difference stats.patterns:pattern_table
    stats.ratings:from_choices tables:matching tables:read_table trials.delimited:read_delimited
    trials.stand_ins:write_people
"""
FAMILIES = """
    models.alternatives.continuous models.alternatives.ordinal
    models.alternatives.ordinal_conditions models.dual_decision.observers models.rating.family
    models.stopping.family studies.comay2023.two_stage
"""
COMMANDS = [
    "example",
    "init trials.csv -o study.yaml --sheet NAME",
    "run study.yaml archive -n --cores 1 --profile profiles/slurm",
    "verify results --study study.yaml --configfile as_run.yaml --files-only",
    "verify results --against theirs --rtol 0.1 --atol 0.1 --ignore p",
]
STUDY_FILE = """
name: trials
data: trials.csv
simulated: true
columns: {participant: subject, confidence: confidence, stimulus: stimulus, response: response,
          decision_rt: rt, confidence_rt: rt_conf}
rt_unit: ms
confidence_scale: [1, 4]
within: [contrast, instruction]
between: [group]
levels: {instruction: [speed, accuracy]}
keep: {stimulus: [L, R]}
drop: {subject: ['006']}
missing: {confidence: ['-99'], rt_conf: ['-99']}
recode: {group: {trained: expert}}
exclude: {min_rt: 0.2, max_rt: 9, min_accuracy: 0.55, max_ceiling_share: 0.9}
tukey: [contrast, 'contrast:instruction']
tukey_error: pooled
subsets: {easy: {contrast: [8, 16]}}
difficulty: {column: contrast, harder: lower}
time_pressure: {column: instruction, pressed: [speed]}
metacognition: {padding: 0.1, bins: 4, probabilities: [0.5, 1]}
context: {block: contrast, reference: L, strength: contrast}
"""
# Each table, with the columns that the docs name.
TABLES = {
    "trials": "participant correct confidence decision_rt confidence_rt",
    "exclusions": "participant rule trials_removed",
    "anova": "F p eta_p2 epsilon p_gg mauchly_w p_mauchly n dropped note",
    "simple_effects": "p_holm",
    "metacognition": "participant scope d_prime criterion meta_d m_ratio auroc2 overconfidence "
    "brier calibration resolution flag",
    "findings": "finding",
}
OTHER_TABLES = """
    analyses missing exclusion_summary descriptives cell_means tukey mixed_model calibration
    metacognition_summary metacognition_anova dominance rating_curves context patterns
"""
OTHER_KEYS = """
- {sheet: one, columns: {confidence: {column: response, from: {task: [rating]}}}, missing: [-99]}
- options: {values: [a, b, c], best: smallest, noise: proportional, count: n, choice: chosen}
- options: {positions: [[x1, y1], [x2, y2]], target: [x, y], spread: 2, errors: runner_up}
- columns: {participant: id}
  dual_decision:
    columns: {trial: trial, decision: decision, left: n_left, right: n_right, response: response}
    responses: {left: 0, right: 1}
    lapse: true
"""
SETTINGS = """
seed: 2
batch_size: 5
data_mirrors: []
studies:
  comay2023:
    largest_sample: 200
    experiments:
      1: {exclude: {min_rt: 0.1, max_rt: 5, min_accuracy: null, max_ceiling_share: 0.9}}
    analyses:
      mine: {experiments: [1], measures: [confidence], factors: [difficulty], between: [],
             where: {alternatives: [2]}, tukey: [difficulty], tukey_error: separate}
    fits:
      trial_level:
        models: [max, difference]
        reference: max
        search: {random_starts: 1, borrowed_starts: 1, scan_points: 3}
        profile: true
        folds: 2
        recovery: {replicates: 1, participants: 2, generating: [max]}
        seconds_per_participant: 5
"""
# A study's own outputs may have names that shared code has since taken.
OWN_TABLE = """tables:
  models:
    {make: 'tables.claims:claims', from: {printed: resources/printed/sixth.tsv, anova: anova}}
"""
OWN_FIGURE = """
  predictions_1_ratings:
    {make: 'figures.behaviour:confidence_by_contrast', from: {cells: experiments/1/cell_means}}
"""


def test_import_paths_and_family_strings():
    assert all(pkgutil.resolve_name(f"conflab.{path}") for path in IMPORTS.split())
    assert all(callable(load_family(source).build) for source in FAMILIES.split())


@pytest.mark.parametrize("command", COMMANDS)
def test_commands_take_their_options(command):
    assert CliRunner().invoke(app, [*command.split(), "--help"]).exit_code == 0


@pytest.mark.filterwarnings("error::DeprecationWarning")
def test_a_study_file_gives_its_tables_and_figures(tmp_path):
    two_choices(6, 240).to_csv(tmp_path / "trials.csv", index=False)
    (tmp_path / "study.yaml").write_text(STUDY_FILE)
    with chdir(tmp_path):
        study = api.Study.from_file("study.yaml", seed=2)
    for name, columns in (TABLES | dict.fromkeys(OTHER_TABLES.split(), "")).items():
        assert {*columns.split(), "simulated"} <= set(study.table(name)), name
    figures = {"means", "confidence", "metacognition", "meta_d", "dominance", "patterns"}
    assert figures <= set(study.figures)


def test_the_fits_of_a_labs_options_keep_their_names():
    study = api.Study.from_frame(
        several_options(2, 60),
        columns={"participant": "subject", "confidence": "confidence"},
        confidence_scale=[0, 100],
        options={"values": ["length1", "length2", "length3"], "choice": "chosen"},
        models={"names": ["max", "difference"], "recovery": {"participants": 1, "replicates": 1}},
    )
    assert {"fits", "recovery_fits", "parameter_recovery", "model_recovery"} <= set(study.tables)
    assert {"model_comparison", "recovery"} <= set(study.figures)
    assert {"criterion", "model", "difference", "ci_low", "ci_high"} <= {*study.table("comparison")}


@pytest.mark.parametrize("keys", yaml.safe_load(OTHER_KEYS))
def test_the_other_keys_of_a_study_file(keys):
    usual = {"columns": {"confidence": "sure", "correct": "ok"}, "confidence_scale": [1, 4]}
    assert set(keys) <= set(checked(usual | keys))


def test_the_settings_of_a_built_in_study():
    study = Plan(yaml.safe_load(SETTINGS)).studies["comay2023"]
    assert study.variants["trial_level"]["folds"] == 2
    assert "mine" in study.analyses("1")


def test_the_calls_on_the_studies_pages():
    from conflab.models.stopping.joint import joint_distribution
    from conflab.models.stopping.problem import Problem
    from conflab.models.stopping.simulator import simulate
    from conflab.stats.context import context_tests
    from conflab.stats.dominance import dominance_tests
    from conflab.stats.ratings import from_choices

    trials = two_choices(2, 240).query("confidence > 0").rename(columns={"subject": "participant"})
    ratings = from_choices(trials.assign(block=trials["contrast"]), a="L", strength="contrast")
    assert dominance_tests(ratings, by=["block"])["p"].between(0, 1).any()
    assert "verdict" in context_tests(ratings)

    costs = {"decision_cost": 0.02, "confidence_cost": 0.007}
    problem = Problem(**costs, noise=2, prior_scale=1.8, prior_mean=1)
    assert len(problem.decision_boundary([0, 5])) == 2
    joint = joint_distribution(problem)
    assert joint.mean(joint.confidence_time) > 0
    assert simulate(problem, 1000, np.random.default_rng(1)).correct.mean() > 0.5
    assert api.meta_d([52, 32, 35, 37, 26, 12, 4, 2], [2, 5, 15, 22, 33, 38, 40, 45]).size


def test_a_study_written_by_its_how_to(tmp_path):
    project, folder = Workdir.with_own_code(tmp_path), "workflow/conflab/studies/sixth"
    page = (PROJECT / "tests/reference/study_of_0_2_0.md").read_text()
    files = dict(re.findall(r"```\w+\n# (\S+)\n(.*?)```", page, re.S))
    files |= {f"STUDY/{package}__init__.py": "" for package in ("", "tables/", "figures/")}
    files["STUDY/outputs.yaml"] += OWN_FIGURE
    for name, text in files.items():
        path = tmp_path / name.replace("STUDY", folder)
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)

    figure = "demo/sixth/figures/predictions_1_ratings"
    assert set(project.table(figure)["series"]) == {"confidence"}

    project.edit(f"{folder}/outputs.yaml", "tables:\n", OWN_TABLE)
    project.build("demo_sixth")
    assert project.table("demo/sixth/fits")["converged"].all()
    for table in ("claims", "models"):
        assert project.table(f"demo/sixth/{table}")["status"].tolist() == ["simulated"]
