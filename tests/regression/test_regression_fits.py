"""The linear, logistic and ordinal fits, against lme4, statsmodels and direct calculation."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import approx_fprime, minimize
from scipy.special import expit
from scipy.stats import ttest_1samp

from calibration.checks.regression import Trials
from conflab import api
from conflab.seeds import stable_rng
from conflab.stats import laplace
from conflab.stats.regression import Design, regress
from harness import reference


@pytest.fixture
def maniscalco(mirror):
    raw = pd.read_csv(mirror / "confidence_database/data_Maniscalco_2017_expt2.csv")
    raw = raw.dropna(subset=["Response", "Confidence"]).query("RT_dec > 0")
    return raw.assign(level=raw["ContrastLevel"] - 2)


def test_real_regressions_agree_with_lme4(maniscalco):
    roles = {"participant": "Subj_idx", "decision_rt": "RT_dec"}
    table = api.Study.from_frame(
        maniscalco,
        columns=roles | {name.lower(): name for name in ("Stimulus", "Response", "Confidence")},
        rt_unit="s",
        confidence_scale=[1, 4],
        regressions={
            "regression": "Confidence ~ correct * level + log(RT_dec)",
            "logistic": "correct ~ level + Confidence",
        },
    ).table("regression")
    assert set(table["trials"]) == {20850} and set(table["model"]) == {"linear", "logistic"}
    for name, ours in table.groupby("regression"):
        theirs, ours = reference(f"mixed_real_{name}.tsv"), ours.reset_index()
        assert list(ours["term"]) == list(theirs["term"])
        assert (abs(ours["estimate"] - theirs["estimate"]) < 0.1 * theirs["se"]).all()
        assert ours["se"].to_numpy() == pytest.approx(theirs["se"].to_numpy(), rel=0.1)


def test_lme4s_logistic_fit_is_our_likelihoods_best_on_a_boundary_and_ours_is_better(maniscalco):
    x = maniscalco[["level", "Confidence"]].to_numpy(float)
    z, person = np.column_stack([np.ones(len(x)), x]), pd.factorize(maniscalco["Subj_idx"])[0]
    y = (maniscalco["Stimulus"] == maniscalco["Response"]).to_numpy(int)
    likelihood = laplace._Likelihood(laplace._Rows.of(x, z, y, person))
    free, root = np.array([[1, 0, 0], [1, 0, 0], [1, 0, 1]], bool), np.zeros((3, 3))

    def on_boundary(parameters):
        root[free] = parameters[3:]
        value, by_coefficients, by_root = likelihood(parameters[:3], root)
        return value, np.append(by_coefficients, by_root[free])

    best = minimize(on_boundary, [0, 0.5, 0.5, 0.4, 0.1, 0, 0.2], jac=True, tol=1e-3)
    theirs = reference("mixed_real_logistic.tsv")
    assert best.x[:3] == pytest.approx(theirs["estimate"].to_numpy(), abs=1e-4)
    sds = np.linalg.norm(root, axis=1)
    assert sds == pytest.approx(theirs["sd_between_people"].to_numpy(), abs=1e-3)
    _, fit, _ = laplace.fit_laplace(x, z, y, person)
    assert likelihood(fit.coefficients, fit.root)[0] < best.fun - 1


def test_the_ordinal_likelihood_is_close_to_quadrature_and_has_the_gradient_it_states():
    design = Trials("ordinal", (2, 2), (150, 200)).draw(stable_rng("ordinal"))
    x, y, person = design.fixed[["x"]].to_numpy(), design.y, design.person
    z = np.column_stack([np.ones(len(x)), x])
    likelihood = laplace._Likelihood(laplace._Rows.of(x, z, y, person))
    coefficients, root = np.array([1.4, 0.1, -0.9, 0.4]), np.array([[0.6, 0], [0.1, 0.3]])
    value, *gradients = likelihood(coefficients, root)

    grid = np.stack(np.meshgrid(*[np.arange(-5, 5, 0.15)] * 2)).reshape(2, -1)
    odds, cuts = x * coefficients[3] + z @ root @ grid, np.r_[np.inf, coefficients[:3], -np.inf]
    logs = np.log(expit(odds + cuts[y, None]) - expit(odds + cuts[y + 1, None]))
    weights = np.exp(-np.sum(grid**2, axis=0) / 2) * 0.15**2 / (2 * np.pi)
    exact = sum(np.log(np.exp(logs[person == i].sum(axis=0)) @ weights) for i in range(4))
    assert -value == pytest.approx(exact, abs=0.02)

    flat = np.append(coefficients, root)
    slopes = approx_fprime(flat, lambda p: likelihood(p[:4], p[4:].reshape(2, 2))[0], 1e-6)
    assert np.append(*gradients) == pytest.approx(slopes, abs=2e-3)


def test_people_who_do_not_differ_give_a_variance_of_zero_and_statsmodels_ordinal_fit():
    from statsmodels.miscmodels.ordinal_model import OrderedModel

    rng = stable_rng("alike")
    x = pd.DataFrame({"x": rng.normal(3, 2, 80)})
    y = np.digitize(rng.logistic(0.7 * x["x"]), [1, 2, 4])
    x, y, person = pd.concat([x] * 6), np.tile(y, 6), np.repeat(np.arange(6), 80)
    ours = regress(Design("ordinal", y, x, x, person, np.zeros(6, int), tuple("1234")))
    model = OrderedModel(y, x.to_numpy(), distr="logit")
    theirs = model.fit(method="bfgs", disp=False)
    expected = [*model.transform_threshold_params(theirs.params)[1:-1], theirs.params[0]]
    assert ours["estimate"].to_numpy() == pytest.approx(expected, abs=2e-3)
    assert (ours["sd_between_people"] < 0.01).all()
    # Although everyone agrees, the interval is as wide as the trials' own errors make it.
    assert ours["ci_high"].iloc[-1] - expected[-1] == pytest.approx(1.96 * theirs.bse[0], rel=0.02)


def test_a_balanced_linear_regression_is_the_t_test_of_peoples_own_slopes():
    rng, x = stable_rng("balanced"), np.linspace(2, 5, 30)
    y = rng.normal(rng.normal(0.3, 0.6, (12, 1)) * x + rng.normal(size=(12, 1)))
    fixed, person = pd.DataFrame({"x": np.tile(x, 12)}), np.repeat(np.arange(12), 30)
    ours = regress(Design("linear", y.ravel(), fixed, fixed, person, np.zeros(12, int))).iloc[1]
    theirs = ttest_1samp(np.polyfit(x, y.T, 1)[0], 0)
    expected = [theirs.statistic, theirs.pvalue, 11, *theirs.confidence_interval()]
    assert list(ours[["t", "p", "df", "ci_low", "ci_high"]]) == pytest.approx(expected)


@pytest.mark.parametrize("family", ["linear", "logistic", "ordinal"])
@pytest.mark.parametrize("factor", [1e-6, 1e6])
def test_the_units_and_origin_of_a_predictor_change_no_slopes_test(family, factor):
    design = Trials(family, (6, 6), (40, 80)).draw(stable_rng(family))
    fixed = design.fixed.assign(on=(design.fixed["on"] + 50) * factor)
    moved = regress(replace(design, fixed=fixed, random=fixed[["x", "on"]]))
    assert moved["t"][-5:].to_numpy() == pytest.approx(regress(design)["t"][-5:], abs=0.02)


def test_a_condition_without_errors_gets_a_note_and_no_estimate():
    design = Trials("logistic", (4, 4), (40, 80)).draw(stable_rng("separated"))
    table = regress(replace(design, y=np.where(design.fixed["on"], 1, design.y)))
    assert table["estimate"].isna().all() and table["note"].str.contains("nobody errs").all()
