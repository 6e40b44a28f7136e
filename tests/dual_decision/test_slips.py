"""Under default settings, neither a slip on an easy trial nor a guesser distorts the estimates."""

import numpy as np
import pandas as pd
import pytest
import yaml

from conflab import api
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.models.dual_decision.observers import build
from conflab.models.dual_decision.responses import Traits
from conflab.models.dual_decision.task import draw_strengths, run_session
from conflab.studies.dual_decision.tables import measures
from harness import PROJECT


def sessions(slip, sensory_noise=1, people=8):
    """Ideal observers. Each gets the `slip` decision wrong on one trial with two easy stimuli."""
    rng, tables = np.random.default_rng(0), []
    for person in range(people):
        strengths = draw_strengths([0.3, 0.8, 1.5, 6], 240, rng)
        own = pd.DataFrame(run_session(Traits(sensory_noise), strengths, rng))
        if slip:
            own.loc[(own["strength_1"] + own["strength_2"]).idxmax(), f"correct_{slip}"] = 0
        tables.append(own.assign(participant=str(person)))
    trials = pd.concat(tables, ignore_index=True)
    return trials.assign(right_2=1 * (trials["correct_1"] == trials["correct_2"]))


def labs_fits(trials, **settings):
    table = trials.assign(
        stimulus_1=trials["strength_1"],
        stimulus_2=trials["strength_2"] * (2 * trials["correct_1"] - 1),
        response_1=trials["correct_1"],
        response_2=trials["right_2"],
    )
    roles = ("stimulus_1", "stimulus_2", "response_1", "response_2")
    return api.Study.from_frame(
        table[["participant", *roles]],
        columns={"participant": "participant"},
        dual_decision={"columns": {role: role for role in roles}, **settings},
        models={"names": ["noise"]},
    ).table("fits")


@pytest.mark.parametrize(("slip", "parameter"), [(1, "sensory_noise"), (2, "confidence_variance")])
def test_one_slip_does_not_inflate_a_labs_noise(slip, parameter):
    clean, slipped = (labs_fits(sessions(own))[parameter].median() for own in (None, slip))
    assert slipped == pytest.approx(clean, abs=0.05)
    assert labs_fits(sessions(slip), lapse=False)[parameter].median() > clean + 0.2


def test_nor_the_studys_own_measures():
    settings = yaml.safe_load((PROJECT / "config/studies/dual_decision.yaml").read_text())
    options, trials = settings["fits"]["joint"]["options"], sessions(1).assign(experiment="mine")
    fits = Fitter(build(measures.OBSERVERS, **options), MaximumLikelihood(0, 0)).fit_table(trials)
    fits = fits.assign(experiment="mine", variant="joint", simulated=True)
    people = measures.participants(trials, fits, {"mine": {"domain": "perception"}}, **options)
    assert people[["sensory_noise_1", "efficiency"]].median().tolist() == pytest.approx(
        [1, 1], abs=0.1
    )


def test_someone_who_guesses_gets_no_estimates():
    fits = labs_fits(sessions(None, sensory_noise=1e6, people=20))
    assert fits["failure"].str.contains("above chance").sum() >= 17
