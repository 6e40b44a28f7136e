"""Likelihood curves and the group's parameters, against closed forms and plain quadrature."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import inputs
from conflab import api
from conflab.engine.plan import Plan
from conflab.errors import InputError
from conflab.fitting.curves import DEPTH, curve
from conflab.models.base import Model, ModelWithGradient, Parameter
from conflab.review import posteriors
from conflab.review.report.glossary import meaning
from conflab.seeds import stable_rng
from conflab.stats.group import parameters
from conflab.stats.group.parameters import group_parameters
from conflab.studies.comay2023.tables import weight_findings
from conflab.studies.dual_decision.tables import group_findings
from harness import Workdir

SCALE_COLUMNS = ["model", "parameter", "scale", "usual_from", "usual_to", "lowest", "highest"]


class Line(Model):
    """Least squares, whose likelihood at any held coefficients has a closed form."""

    parameters = (
        Parameter("a", (-50, 50), (-1, 1)),
        Parameter("b", (0, 1), (0, 1), reach=(-20, 20)),
        Parameter("c", (-50, 50), (-1, 1)),
    )

    def log_likelihood(self, trials):
        return lambda v: -np.sum((trials["y"] - trials["x"] @ v) ** 2) / 2

    def simulate(self, values, trials, rng):
        return {"y": rng.normal(trials["x"] @ values)}


class LineWithGradient(ModelWithGradient, Line):
    def log_likelihood_and_gradient(self, trials):
        x, y = trials["x"], trials["y"]
        return lambda v: (-np.sum((y - x @ v) ** 2) / 2, (y - x @ v) @ x)


@pytest.mark.parametrize("model", [Line(), LineWithGradient()], ids=["differences", "gradient"])
@pytest.mark.parametrize("count", [15, 2000])
@pytest.mark.parametrize("names", [["b"], ["c", "b"]], ids=str)
def test_a_curve_is_the_profile_likelihood_and_runs_past_a_bound(model, count, names):
    rng = stable_rng("line", count)
    x = rng.normal(size=(count, 3)) + rng.normal(size=(count, 1))
    y = rng.normal(x @ [0.5, 0, -0.3])
    fitted = np.linalg.lstsq(x, y)[0].clip([-50, 0, -50], [50, 1, 50])
    found = pd.DataFrame(curve(model, {"x": x, "y": y}, fitted, names))
    held = [model.names.index(name) for name in names]
    rests = y[:, None] - x[:, held] @ found[names].to_numpy().T
    exact = -np.linalg.lstsq(np.delete(x, held, axis=1), rests)[1] / 2
    np.testing.assert_allclose(found["log_likelihood"], exact, atol=0.01)
    along = found.groupby("b")["log_likelihood"].max()
    assert along.index[0] < 0 and (along.iloc[[0, -1]] < along.max() - DEPTH + 1).all()


def normal_likelihoods(peaks, covariance, bounds):
    """Each person's log-likelihood is quadratic around their peak."""
    names = ["x", "y"][: peaks.shape[1]]
    grid = np.stack(np.meshgrid(*(np.linspace(*own, 9) for own in bounds)), -1)
    grid = grid.reshape(-1, len(names))
    curves = pd.concat(
        pd.DataFrame(grid, columns=names).assign(
            participant=person,
            model="m",
            log_likelihood=stats.multivariate_normal(peak, covariance).logpdf(grid),
        )
        for person, peak in enumerate(peaks)
    )
    rows = [("m", name, "linear", 0, 1, *own) for name, own in zip(names, bounds, strict=True)]
    return curves, pd.DataFrame(rows, columns=SCALE_COLUMNS)


def test_two_parameters_that_trade_off_agree_with_the_normal_model_in_closed_form():
    rng, error = stable_rng("surface"), 0.09 * np.array([[1, 0.8], [0.8, 1]])
    peaks = rng.multivariate_normal([0.2, 0.7], error + np.diag([0.09, 0.01]), 25)
    found = group_parameters(*normal_likelihoods(peaks, error, [(-2, 2.5), (-1.5, 3)]))
    found = found.set_index(["parameter", "term"])
    # Given the two SDs, the means are normal. The SDs are summed over a grid.
    sds = np.stack(np.meshgrid(*[np.arange(0.005, 1.2, 0.02)] * 2), -1).reshape(-1, 2)
    totals, prior = error + sds[:, :, None] ** 2 * np.eye(2), parameters.MEAN_PRIOR**2 * np.eye(2)
    of_mean, offset = totals / len(peaks) + prior, peaks.mean(axis=0) - 0.5
    scatter = np.cov(peaks.T) * (len(peaks) - 1)
    logs = (len(peaks) - 1) * np.linalg.slogdet(totals)[1] + np.linalg.slogdet(of_mean)[1]
    logs += np.sum(np.linalg.inv(totals) * scatter, axis=(1, 2))
    logs += np.linalg.inv(of_mean) @ offset @ offset + np.sum((sds / parameters.SD_PRIOR) ** 2, 1)
    weights = np.exp((logs.min() - logs) / 2)
    weights /= weights.sum()
    means = 0.5 + weights @ (prior @ np.linalg.inv(of_mean) @ offset)
    spread = np.sqrt(weights @ np.diagonal(totals, axis1=1, axis2=2) / len(peaks))
    np.testing.assert_allclose(found.xs("mean", level=1)["estimate"], means, atol=0.006)
    np.testing.assert_allclose(found.xs("mean", level=1)["sd"], spread, rtol=0.06)
    np.testing.assert_allclose(found.xs("sd", level=1)["estimate"], weights @ sds, atol=0.015)


@pytest.mark.parametrize("centre", [0, 0.6])
def test_a_mean_near_a_bound_agrees_with_quadrature_and_its_interval_can_start_there(centre):
    peaks = centre + 0.4 * stats.norm.ppf(np.linspace(0.03, 0.97, 20))[:, None]
    mean = group_parameters(*normal_likelihoods(peaks, [[0.16]], [(0, 3)])).iloc[0]
    mu, sd = np.meshgrid(np.arange(0.0025, 1.5, 0.005), np.arange(0.01, 2, 0.02), indexing="ij")
    values = (mu[..., None] + sd[..., None] * stats.norm.ppf(np.arange(0.01, 1, 0.02))).clip(0, 3)
    density = stats.norm.pdf(mu, 0.5, parameters.MEAN_PRIOR)
    density *= stats.norm.pdf(sd, 0, parameters.SD_PRIOR)
    for peak in peaks[:, 0]:
        density *= np.exp(-((values - peak) ** 2) / 0.32).mean(axis=-1)
    assert mean["estimate"] == pytest.approx(np.average(mu, weights=density), abs=0.006)
    assert (mean["ci_low"] == 0) == (centre == 0)


def test_too_few_people_give_no_estimate():
    assert group_parameters(*normal_likelihoods(np.zeros((2, 1)), [[1]], [(-3, 3)])).empty


def dual_study(group, people=4, **keys):
    trials, own = inputs.dual_decisions(people, 100, stable_rng("dual"))
    models = {"names": ["ideal", "bias"], "recovery": {"replicates": 0}, "group": group}
    return api.Study.from_frame(trials, **own, **keys, models=models)


def test_a_lab_recovers_its_groups_bias_a_difference_and_a_slope():
    rng, people, count = stable_rng("lab"), 24, 400
    person = np.repeat(np.arange(people), count)
    score = stats.zscore(rng.normal(size=people), ddof=1)[person]
    bias = np.exp(0.2 + 0.6 * (person % 2) + 0.3 * score)
    first, second = rng.choice([0.4, 0.8, 1.2], (2, len(person)))
    evidence = rng.normal(first)
    second *= np.sign(evidence)
    columns = {"stimulus_1": first, "response_1": (evidence > 0) * 1, "stimulus_2": second}
    columns["response_2"] = (rng.normal(second) > -np.abs(evidence) / bias) * 1
    study = api.Study.from_frame(
        pd.DataFrame(columns).assign(id=person, arm=np.where(person % 2, "b", "a"), worry=score),
        columns={"participant": "id"},
        between=["arm"],
        covariates=["worry"],
        dual_decision={"columns": {n: n for n in columns}, "responses": {"left": 0, "right": 1}},
        models={"names": ["bias"], "group": {"bias": ["confidence_bias"]}},
    )
    table = study.table("group_parameters")
    assert list(table.columns[:4]) == ["variant", "model", "parameter", "term"]
    rows = table.set_index("term")
    for term, truth in {"mean": 0.5, "arm: b − a": 0.6, "worry": 0.3}.items():
        assert rows["ci_low"][term] > 0
        assert abs(rows["estimate"][term] - truth) < 3 * rows["sd"][term]
    assert rows["in_units"]["mean"] == pytest.approx(np.exp(rows["estimate"]["mean"]))
    sentence = posteriors.subject("group_parameters", table.iloc[0].astype(str).to_dict())
    assert sentence == "the group's mean log confidence bias under the model bias"
    assert study.table("findings")["finding"].str.contains("per SD of worry was 0.").any()
    assert len(study.figure("group_parameters").axes) == 2
    for name in ("group_parameters", "likelihood_curves", "curve_scales"):
        columns = set(study.table(name)) - {"simulated"}
        assert all(meaning(column, name, {"tables": {name: {}}}) for column in columns)


@pytest.mark.parametrize(
    ("group", "message"),
    [
        ({"bais": ["confidence_bias"]}, "no model 'bais' is fitted. Did you mean 'bias'"),
        ({"noise": ["confidence_variance"]}, "use 'models.names'"),
        ({"bias": ["confidence_bais"]}, "Did you mean 'confidence_bias'"),
        ({"bias": ["a", "b", "c"]}, "models.group.bias"),
    ],
)
def test_a_mistaken_name_is_refused(group, message):
    with pytest.raises(InputError, match=message):
        dual_study(group).table("analyses")  # This table needs no fit.


def test_a_built_in_group_of_a_model_that_is_not_fitted_is_refused():
    asked = {"dual_decision": {"fits": {"joint": {"group": {"bais": ["confidence_bias"]}}}}}
    with pytest.raises(InputError, match=r"fits\.joint\.group' names 'bais'.*Did you mean 'bias'"):
        Plan({"studies": asked})


def test_a_lab_with_too_few_people_is_told_so():
    study = dual_study({"bias": ["confidence_bias"]}, people=2)
    assert study.table("findings")["finding"].str.contains("Too few participants were fit").any()
    assert study.figure("group_parameters").axes


def test_any_built_in_fit_can_have_a_group_and_one_without_its_model_has_none():
    fit = {"group": {"optimal": ["anything"]}, "figures": ["group_parameters"]}
    asked = {"rehak": {"fits": {"main": fit}}}
    asked["comay2023"] = {"fits": {"trial_level_wide": {"models": ["max"]}}}
    plan = Plan({"studies": asked})
    assert "group_parameters" in plan.studies["rehak"].stacks
    assert any(name.startswith("group_parameters_") for name in plan.values("figure", "figure"))
    assert "trial_level_wide" not in plan.values("curves", "variant")


def test_batches_give_the_curves_and_the_group_of_one_job(tmp_path):
    folder, found = "results/demo/dual_decision/experiments/study1_gdp/joint", []
    targets = [f"{folder}/{name}.csv" for name in ("likelihood_curves", "group_parameters")]
    for size in (4, 100):
        (path := tmp_path / str(size)).mkdir()
        work = Workdir(path)
        work.config["batch_size"] = size
        work.build(*targets)
        found.append([(path / target).read_bytes() for target in targets])
    assert len(list((tmp_path / "4").glob("cache/**/curves/*.pickle"))) == 2
    assert found[0] == found[1]


def test_the_weights_verdict_follows_its_interval():
    rows = [("task: clouds", "level", -0.3, -0.5, -0.1), ("task: shapes", "level", 0.9, 0.7, 1.1)]
    tasks = pd.DataFrame(rows, columns=["term", "kind", "estimate", "ci_low", "ci_high"])
    group = pd.DataFrame(columns=["variant", "model", "parameter", "kind", "simulated"])
    text = next(weight_findings.passages(group, tasks, None)).finding
    assert "1.10: above 0, and not clearly off 1." in text and "below 0, and below 1." in text


def test_a_size_is_enough_only_if_every_larger_one_is():
    shares = {150: [0.9, 0.6, 0.7], 500: [0.85, 0.7, 0.9]}
    rows = [(t, n, s) for t in shares for n, s in zip((5, 10, 20), shares[t], strict=True)]
    text = group_findings.in_brief(pd.DataFrame(rows, columns=["trials", "people", "told_apart"]))
    assert "more than 20 people with 150 trials each, or about 20 people with 500" in text
