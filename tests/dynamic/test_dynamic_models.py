"""The dynamic models' densities, derivatives, simulators and fits, against independent answers."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2

from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.models.dynamic.catalogue import MODELS
from conflab.models.dynamic.family import build
from conflab.models.dynamic.grid import FINENESS
from conflab.models.dynamic.likelihood import Likelihood
from harness import reference

SEARCH = MaximumLikelihood(random_starts=0, borrowed_starts=0)
# By a parameter's name, or else by its first word.
USUAL = {"drift": 0.9, "drift_1": 0.4, "bound": 1.3, "bound_plus": 1.0, "start_bias": 0.58}
USUAL |= {"start_range": 0.3, "drift_variance": 0.6, "second_stage": 0.5, "v_ratio": 0.7}
USUAL |= {"evidence_weight": 0.5, "visibility": 0.4, "time": 0.3, "interaction": 0.6, "lapse": 0.03}
USUAL |= {"log": 0.6, "log_distance_plus": 0.2, "correlation": 0.4, "threshold": 0.45, "width": 0.4}
USUAL |= {"delay": 0.25, "delay_range": 0.2}


def model_of(name, **options):
    return build([name], **{"ratings": 3, "sides": True, "lapse": 0} | options)[name]


def usual(model, **changes):
    known = USUAL | changes
    return np.array([known.get(name, known.get(name.split("_")[0])) for name in model.names])


def shown(count):
    index = np.arange(count)
    times = np.random.default_rng(0).uniform(0.2, 1.2, count)
    return {"stimulus": index % 2, "level": index // 2 % 2, "confidence_rt": times}


def simulated(model, values, count, seed=1):
    return shown(count) | model.simulate(values, shown(count), np.random.default_rng(seed))


def from_the_peer(row):
    """A row of reference densities as our parameters, stimulus and response."""
    own = {"delay": row["t0"], "delay_range": max(row["st0"], 1e-7)}
    if row["model"] == "MTLNR":
        sds = [np.hypot(row[f"s_v{i}"], row[f"s_d{i}"]) for i in (1, 2)]
        shared = sum(row[f"rho_{x}"] * row[f"s_{x}1"] * row[f"s_{x}2"] for x in "vd")
        own |= {"drift": 0, "correlation": shared / np.prod(sds)}
        for i, side in enumerate(("minus", "plus"), 1):
            own[f"log_distance_{side}"] = row[f"mu_d{i}"] - row[f"mu_v{i}"]
            own[f"log_time_sd_{side}"] = sds[i - 1]
        return own, 1, row["response"] - 1
    if "RM" in row["model"]:
        own |= {"drift": abs(row["mu2"]), "bound_minus": row["a"], "bound_plus": row["b"]}
        own |= {"time_weight": row["wrt"], "interaction_share": row["wint"] / (1 - row["wrt"])}
        return own, int(row["mu2"] > 0), row["response"] - 1
    own |= {"drift": abs(row["v"]), "bound": row["a"], "start_range": row["sz"]}
    own |= {"start_bias": (row["z"] - row["sz"] / 2) / (1 - row["sz"])}
    own |= {"drift_variance": row["sv"] ** 2, "second_stage": row["tau"]}
    own |= {"evidence_weight": row["w"], "time_exponent": row["lambda"]}
    own |= {"visibility_noise": row["svis"] ** 2, "visibility_variance": row["sigvis"] ** 2}
    return own, int(row["v"] > 0), int(row["response"] > 0)


@pytest.mark.parametrize("name", MODELS)
def test_densities_are_the_references(name):
    table = reference("dynamic_densities.tsv")
    rows = table[table["model"].str.lower() == name].to_dict("records")
    assert len(rows) == 16
    for row in rows:
        model = model_of(name, symmetric=True, one_response=row["simult_conf"] == 1)
        own, stimulus, response = from_the_peer(row)
        low, high = np.clip([row["th1"], row["th2"]], -100, 100)
        values = model.values_from(own | {"threshold_1": low, "width_2": high - low})
        trial = {"stimulus": stimulus, "correct": stimulus == response, "confidence": 2}
        trial = {key: np.array([x]) for key, x in (trial | {"decision_rt": row["rt"]}).items()}
        density = np.exp(model.finer().finer().log_likelihood(trial)(values))
        assert density == pytest.approx(row["density"], rel=1e-4)


DESIGNS = [(name, {}) for name in MODELS]
DESIGNS += [("dynavite", {"one_response": True}), ("dynavite", {"confidence_time": True})]
DESIGNS += [("pcrmt", {"sides": False}), ("2dsd", {"sides": False, "long_lapses": False})]


@pytest.mark.parametrize(("name", "options"), DESIGNS)
def test_the_gradient_is_that_of_differences(name, options):
    model = model_of(name, level_count=2, lapse=True, **options)
    values = usual(model)
    scoring = model.scoring(simulated(model, values, 60))
    steps = 1e-6 * np.eye(len(values))
    differences = [(scoring(values + step)[0] - scoring(values - step)[0]) / 2e-6 for step in steps]
    assert scoring(values)[1] == pytest.approx(differences, rel=2e-3, abs=2e-3)


@pytest.mark.parametrize(("name", "options"), DESIGNS)
def test_simulated_trials_have_scores_with_a_mean_of_zero(name, options):
    """That holds only if the simulator and the likelihood describe the same observer."""
    model = model_of(name, level_count=2, lapse=True, **options)
    # DDConf's likelihood has edges, which only a wide delay softens.
    values = usual(model, delay_range=0.8)
    _, gradient, information = model.scoring(simulated(model, values, 8000))(values)
    assert chi2.sf(gradient @ np.linalg.solve(information, gradient), len(values)) > 1e-3


def walked(name, count, rng, step=2e-3):
    """Plain paths at the `USUAL` values with the second stimulus: response, time and confidence.

    Bounds are drawn in by 0.5826 SDs of a step, which makes up for crossings between steps.
    """
    slack, time, going = 0.5826 * step**0.5, np.zeros(count), np.arange(count)
    if name == "dynavite":
        first = 1.3 * (0.58 * 0.7 + 0.3 * rng.random(count))
        drift, x = rng.normal(0.9, 0.6**0.5, count), first.copy()
        while len(going := going[(x[going] > slack) & (x[going] < 1.3 - slack)]):
            x[going] += rng.normal(drift[going] * step, step**0.5)
            time[going] += step
        response, total = x > 0.65, time + 0.5
        evidence = (x + rng.normal(0.5 * drift, 0.5**0.5) - first) * np.where(response, 1, -1)
        visibility = rng.normal(rng.normal(0.9, 0.4**0.5, count) * total, (0.4 * total) ** 0.5)
        return response, time, (evidence + visibility) / 2 / total**0.3
    short, mixing = np.tile([1.3, 1.0], (count, 1)), np.linalg.cholesky([[1, -0.5], [-0.5, 1]]).T
    while len(going := going[short[going].min(axis=1) > slack]):
        noise = rng.normal(0, step**0.5, (len(going), 2)) @ mixing
        short[going] -= noise + np.array([-0.9, 0.9]) * step
        time[going] += step
    y = short.max(axis=1)
    return short.argmin(axis=1), time, 0.3 / time**0.5 + 0.7 * (0.4 * y + 0.6 * y / time**0.5)


@pytest.mark.parametrize("name", ["dynavite", "pcrmt"])
def test_the_simulator_gives_what_plain_paths_give(name):
    rng, model, count = np.random.default_rng(2), model_of(name), 10_000
    response, time, confidence = walked(name, count, rng)
    plain = (
        response,
        1 + np.digitize(confidence, [0.45, 1.65]),
        time + rng.uniform(0.25, 0.45, count),
    )
    ours = model.simulate(usual(model, width=1.2), {"stimulus": np.ones(count, int)}, rng).values()
    edges = [[0, 0.5, 1], [1, 1.5, 2.5, 3], [0, 0.5, 0.7, 1, 1.5, 1000]]
    first, second = (np.histogramdd(list(each), edges)[0] for each in (plain, ours))
    seen = first + second > 0
    assert chi2.sf(np.sum((first - second)[seen] ** 2 / (first + second)[seen]), seen.sum()) > 1e-3


@given(st.sampled_from(list(MODELS)), st.integers(0, 1000))
def test_densities_add_up_to_one(name, seed):
    model, rng = model_of(name), np.random.default_rng(seed)
    values = usual(model) * rng.uniform(0.7, 1.4, len(model.names))
    correct, rating, step = np.indices((2, 3, 600)).reshape(3, -1)
    rt = 0.1 * np.exp(step / 80)
    trials = {"stimulus": 0 * step, "correct": correct, "confidence": rating + 1, "decision_rt": rt}
    densities = Likelihood(model.layout, trials, FINENESS[1], knee=0.5).densities(values)[0]
    assert densities @ rt / 80 == pytest.approx(1, abs=2e-3)


def test_a_confidence_time_is_that_trials_second_stage():
    timed = model_of("dynavite", confidence_time=True, motor_delay=0.1).finer()
    fixed = model_of("dynavite").finer()
    trials = simulated(timed, values := usual(timed, v_ratio=1), 8)
    expected = sum(
        fixed.log_likelihood({name: column[[index]] for name, column in trials.items()})(
            usual(fixed, second_stage=time - 0.1)
        )
        for index, time in enumerate(trials["confidence_rt"])
    )
    assert timed.log_likelihood(trials)(values) == pytest.approx(expected, abs=2e-3)


def test_both_forms_of_the_v_ratio_find_a_weaker_second_stage():
    timed = model_of("2dsd", confidence_time=True)
    design = shown(6000) | {"confidence_rt": np.full(6000, 0.8)}
    values = usual(timed, v_ratio=0.5, start_range=0, drift=1.5)
    trials = design | timed.simulate(values, design, np.random.default_rng(3))
    for model in (timed, model_of("2dsd")):
        (fit,) = Fitter({"2dsd": model}, SEARCH).fit(trials, 0)
        assert fit["v_ratio"] == pytest.approx(0.5, abs=0.1)


def test_a_bound_by_instruction_is_recovered_and_an_unmet_one_is_not_counted():
    options = {"factors": {"told": ["fast", "careful", "never"]}, "vary": {"bound": ["told"]}}
    model, truth = model_of("2dsd", sides=False, **options), [1.0, 1.8]
    design = {"told": np.repeat(["fast", "careful"], 1500)}
    names = ["bound[told=fast]", "bound[told=careful]"]
    values = usual(model, **dict(zip(names, truth, strict=True)), **{"bound[told=never]": 1})
    trials = design | model.simulate(values, design, np.random.default_rng(4))
    (fit,) = Fitter({"2dsd": model}, SEARCH).fit(trials, 0)
    assert [fit[name] for name in names] == pytest.approx(truth, rel=0.08)
    assert np.isnan(fit["bound[told=never]"])
    assert fit["free_parameters"] == len(model.names) - 1


@pytest.mark.parametrize("stray", [0.0, 0.02, 90.0])
def test_one_stray_time_does_not_steer_the_default_fit(stray):
    models = build(["2dsd"], ratings=3)
    trials = simulated(models["2dsd"], usual(models["2dsd"]), 600)
    spoilt = trials | {"decision_rt": np.append(stray, trials["decision_rt"][1:])}
    clean, other = (Fitter(models, SEARCH).fit(each, 0)[0] for each in (trials, spoilt))
    for name in ("drift", "bound", "delay"):
        assert other[name] == pytest.approx(clean[name], rel=0.05)


def test_fits_reach_the_best_known_on_real_trials(mirror):
    raw = pd.read_csv(mirror / "hellmann2023" / "dataKonfMaskTime.csv")
    for best in reference("dynamic_best_fits.tsv").itertuples():
        own = raw[raw["participant"] == best.participant]
        own = own[own["rt"] < own["rt"].mean() + best.rt_sd * own["rt"].std()]
        columns = {
            "stimulus": own["Orientierung"] != 0,
            "level": own["SOA"].rank(method="dense") - 1,
        }
        columns |= {"correct": own["correct"], "confidence": own["rating"]}
        trials = {name: column.to_numpy(int) for name, column in columns.items()}
        trials["decision_rt"] = own["rt"].to_numpy()
        model = model_of(best.model, ratings=5, level_count=5, one_response=True)
        fit = SEARCH({best.model: model}, trials, 0)[best.model]
        finest = model.finer().finer().log_likelihood(trials)(fit.values)
        assert len(own) == best.trials
        assert finest > best.log_likelihood - 0.5
        assert fit.log_likelihood == pytest.approx(finest, abs=0.1)


@pytest.mark.parametrize("seed", range(4))
def test_ddconf_leaves_no_rating_to_lapses(seed):
    """Real trials give it a wide delay, and thresholds that are a few milliseconds apart."""
    model = model_of("ddconf", ratings=4, lapse=0.01)
    narrow = {"threshold": 0.03, "width": 0.02, "delay_range": 0.8}
    values = usual(model, drift=5, bound=0.9, drift_variance=30, start_range=0, **narrow)
    trials = simulated(model, values, 500, seed)
    fit = SEARCH({"ddconf": model}, trials, 0)["ddconf"]
    assert min(x for name, x in zip(model.names, fit.values, strict=True) if "width" in name) > 0
    assert fit.log_likelihood > model.log_likelihood(trials)(values) - 10
