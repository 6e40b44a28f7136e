import pytest

from conflab.engine.plan import Plan
from conflab.engine.settings import load_settings
from conflab.errors import InputError
from conflab.review.claims import agrees_with_print
from harness import Workdir


def nested(dotted, value):
    for key in reversed(dotted.split(".")):
        value = {key: value}
    return value


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        ("data_mirror", "data_mirrors"),
        ("studies.comay2032", "comay2023"),
        ("studies.comay2023.experiments.3.exclude.max_tr", "max_rt"),
        ("studies.comay2023.fits.as_run.options.scorring", "scoring"),
        ("studies.comay2023.analyses.hard.factor", "factors"),
        ("studies.lima2020.demo.fits.joint.recovery.replicate", "replicates"),
    ],
)
def test_a_misspelt_key_is_refused_by_name(key, meant):
    with pytest.raises(InputError, match=f"Unknown setting '{key}'. Did you mean '{meant}'"):
        load_settings(nested(key, 1))


def test_a_value_out_of_range_is_refused_by_name():
    with pytest.raises(InputError, match=r"exclude.min_accuracy': 60 is greater"):
        load_settings(nested("studies.comay2023.experiments.1.exclude.min_accuracy", 60))


def test_an_experiment_that_does_not_exist_is_refused():
    with pytest.raises(InputError, match="no experiment '7'"):
        Plan(nested("studies.comay2023.analyses.hard.experiments", [7]))


def test_numbers_from_the_command_line_arrive_as_text_and_are_read_as_numbers():
    settings = load_settings(nested("studies.comay2023.experiments.1.exclude.max_rt", "2.5"))
    experiments = settings["studies"]["comay2023"]["experiments"]
    assert [experiments[name]["exclude"]["max_rt"] for name in "12"] == [2.5, 10]


@pytest.mark.parametrize(
    ("printed", "value", "agrees"),
    [
        ("0.79", 0.7963, True),
        ("0.80", 0.7963, True),
        ("0.81", 0.7963, False),
        ("0.29", 0.1 + 0.19, True),
        ("0.005", 0.00052, False),
        ("<0.055", 0.0553, False),
        (">0.05", 0.054, True),
        ("12", float("nan"), False),
    ],
)
def test_a_printed_number_may_be_rounded_or_truncated(printed, value, agrees):
    assert agrees_with_print(printed, value) is agrees


def test_switching_recovery_off_drops_its_figures():
    plan = Plan(nested("studies.comay2023.fits.trial_level.recovery.replicates", 0))
    figures = [path for path in plan.targets(name="comay2023") if path.endswith(".pdf")]
    assert any("experiment1_trial_level" in path for path in figures)
    assert not any("experiment1_recovery" in path for path in figures)


def test_a_table_that_the_settings_no_longer_make_is_not_taken_from_an_earlier_run(tmp_path):
    old = tmp_path / "results/demo/comay2023/experiments/1/as_run/parameter_recovery.csv"
    old.parent.mkdir(parents=True)
    old.touch()
    folder = Workdir(tmp_path)
    folder.config |= nested("studies.comay2023.fits.as_run.recovery.replicates", 0)
    run = folder.snakemake("results/demo/comay2023/claims.csv", "--dry-run")
    assert run.returncode != 0 and "Traceback" not in run.stdout
    assert "as_run/parameter_recovery.csv, which these settings do not make" in run.stdout
