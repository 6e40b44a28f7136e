"""Li & Ma: the main fits from cold, and the likelihood beside simulation."""

from collections.abc import Iterator

import numpy as np

import simulation
from conflab.fitting.participants import by_participant
from conflab.models.alternatives import ordinal
from conflab.tables import read_table
from timing import Row, Workflow, have_public_data

EXPERIMENTS = ("1", "2", "3")


def measurements() -> Iterator[Row]:
    real = have_public_data("lima2020")
    everyone = {number: {"source": f"lima2020/EXP{number}/*"} for number in EXPERIMENTS}
    workflow = Workflow({"studies": {"lima2020": {"demo": {"experiments": everyone}}}})
    folders = [f"results/{'' if real else 'demo/'}lima2020/experiments/{n}" for n in EXPERIMENTS]
    workflow.run(*(f"{folder}/trials.csv" for folder in folders))
    usage = workflow.run(*(f"{folder}/joint/fits.csv" for folder in folders))
    people = "35 people" if real else "35 simulated people"
    yield Row(f"{people} × 4 rules, the readout's table included", str(usage), "15 CPU s")
    with np.load(workflow.folder / "cache" / "models.alternatives.ordinal.npz") as tables:
        model = ordinal.build(["difference"], dict(tables), cloud_sd=64, ratings=4)["difference"]
    for number, folder in zip(EXPERIMENTS, folders, strict=True):
        people = by_participant(read_table(workflow.folder / folder / "trials.csv"))
        fits = read_table(workflow.folder / folder / "joint" / "fits.csv").query(
            "model == 'difference'"
        )
        # A likelihood costs more the larger the sensory noise and the precision are.
        cost = fits["sensory_noise"] ** 2 * fits["precision"]
        fit = fits.iloc[np.argsort(cost.to_numpy())[len(fits) // 2]]
        result = simulation.against(
            simulation.ordinal, model, people[fit["participant"]], model.values_from(fit)
        )
        what = f"One likelihood with its gradient, experiment {number}, at the fit of median cost"
        yield Row(what, result, "1,000 times")
