import pandas as pd

from conflab.engine.plan import Plan
from conflab.studies.comay2023.tables.recovery_by_task import recovery_by_task

TASKS = {"1": "size", "2": "size", "3": "clouds"}
EXPERIMENTS = {name: {"design": {"task": task}} for name, task in TASKS.items()}


def test_experiments_are_pooled_by_task_although_their_participants_share_numbers():
    winners = [
        ("1", "trial_level", "max"),
        ("2", "trial_level", "ratio"),
        ("3", "trial_level", "max"),
        ("1", "as_run", "ratio"),
    ]
    refits = pd.DataFrame(
        {"experiment": experiment, "variant": variant, "model": model, "aic": 9 * (model != winner)}
        for experiment, variant, winner in winners
        for model in ("max", "ratio")
    ).assign(participant="1", generating_model="max", replicate=1)
    table = recovery_by_task(EXPERIMENTS, refits).query("model == 'max'")
    rows = table[["task", "pooled", "n", "share"]].to_numpy().tolist()
    assert rows == [["shapes", "1, 2", 2, 0.5], ["clouds", "3", 1, 1]]
    for nothing in (None, refits.query("variant == 'as_run'")):
        assert recovery_by_task(EXPERIMENTS, nothing).empty


def test_the_default_settings_give_each_task_20_data_sets_a_row():
    study, counts = Plan({}).studies["comay2023"], {"size": 0, "clouds": 0}
    for name, experiment in study.experiments.items():
        own = study.recovery(name, "trial_level")
        counts[experiment["design"]["task"]] += own["participants"] * own["replicates"]
    assert min(counts.values()) >= 20
