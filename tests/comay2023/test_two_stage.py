import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import ndtr

from conflab.studies.comay2023 import two_stage
from conflab.studies.comay2023.two_stage.cell_scores import SCORINGS, Cells
from harness import reference

NAMES = {"max": "max", "diff": "difference", "av_res": "average_residual", "contrast": "contrast"}
AS_RUN = {"scoring": "first_mean", "assumed_extra_noise": 0.15, "fixed_dud_area": 0.245}


@pytest.fixture(scope="module")
def predict():
    rows = reference("comay_quadrature.tsv")
    trials = {
        "alternatives": rows["n_alternatives"].to_numpy(),
        "rival_area": rows["a2"].to_numpy(),
    }
    names = list(NAMES.values())
    models = two_stage.build(names, two_stage.tabulate(trials, names, **AS_RUN), **AS_RUN)

    def moments(name, row):
        model = models[NAMES[name]]
        trial = {"alternatives": np.array([row.n_alternatives]), "rival_area": np.array([row.a2])}
        (condition,) = model.table.conditions(model.task.stimuli(trial))
        return model.moments(np.array([row.sigma, row.alpha]))[:, condition]

    return moments


def test_predictions_are_within_the_error_of_the_authors_simulations(predict):
    for row in reference("comay_authors_predictions.tsv").itertuples():
        accuracy, mean, variance = predict(row.model, row)
        assert abs(accuracy - row.p_correct) < 3.5 * row.p_correct_se
        assert abs(mean - row.mean_conf) < 3.5 * row.mean_conf_se
        assert np.sqrt(variance) == pytest.approx(row.sd_conf, rel=0.02)


def test_predictions_agree_with_a_separate_quadrature(predict):
    for row in reference("comay_quadrature.tsv").itertuples():
        tolerance = 2e-4 if row.n_alternatives <= 3 else 6e-4 if row.sigma < 0.3 else 4e-3
        for name in NAMES:
            assert predict(name, row)[:2] == pytest.approx(
                (row.p_correct, getattr(row, name)), abs=tolerance
            )


def random_cells(seed):
    rng = np.random.default_rng(seed)
    mean = rng.uniform(0.2, 0.9, 10)
    return Cells(np.round(0.3 + 0.6 * mean + rng.normal(0, 0.06, 10), 1), mean, np.full(10, 0.25))


@given(st.integers(0, 9999))
def test_no_line_on_a_fine_grid_hits_more_cells(seed):
    cells = random_cells(seed)
    lines = np.stack(np.meshgrid(np.linspace(-0.2, 0.9, 200), np.linspace(0, 1.5, 200)), axis=-1)
    fewest = np.min(np.sum(np.abs(cells.residuals(lines)) >= 0.05, axis=-1))
    assert cells.missed(SCORINGS["first_mean"].best_line(cells)) <= fewest


def test_a_flat_line_on_a_rounding_edge_does_not_hit_both_sides():
    cells = Cells(np.array([1.0, 0.9]), np.array([0.3, 0.8]), np.full(2, 0.2))
    assert SCORINGS["share_of_means"].log_likelihood(cells, np.array([0.95, 0])) < np.log(1e-3)


def test_the_share_of_means_agrees_with_simulated_means():
    cells, line = (
        Cells(np.array([0.6]), np.array([0.5]), np.array([12**-0.5])),
        np.array([0.245, 0.8]),
    )
    means = line[0] + line[1] * np.random.default_rng(0).random((8000, 1000)).mean(axis=1)
    share = np.exp(SCORINGS["share_of_means"].log_likelihood(cells, line))
    assert share == pytest.approx(np.mean(means.round(1) == 0.6), abs=0.015)


@pytest.mark.parametrize(
    ("missed", "printed"), [(243, -7398.2), (239, -7389), (368, -7686.03), (229, -7365.97)]
)
def test_scoring_as_run_turns_whole_numbers_of_misses_into_the_printed_sums(missed, printed):
    cells = Cells((np.arange(990) < missed).astype(float), np.zeros(990), np.ones(990))
    assert SCORINGS["first_mean"].log_likelihood(cells, np.zeros(2)) == pytest.approx(
        printed, abs=0.01
    )


@pytest.mark.parametrize("seed", range(5))
def test_no_line_on_a_fine_grid_has_a_higher_share_of_means(seed):
    cells, scoring = random_cells(seed), SCORINGS["share_of_means"]
    lines = np.stack(np.meshgrid(np.linspace(0, 0.7, 100), np.linspace(0.1, 1.2, 100)), axis=-1)
    residuals, errors = cells.residuals(lines), lines[..., 1:] * cells.sd / np.sqrt(1000)
    shares = ndtr((residuals + 0.05) / errors) - ndtr((residuals - 0.05) / errors)
    highest = np.log(shares.clip(1e-4)).sum(axis=-1).max()
    assert scoring.log_likelihood(cells, scoring.best_line(cells)) > highest - 1e-6
