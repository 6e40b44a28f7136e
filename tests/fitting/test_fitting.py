"""The fitting layer, on models whose answers are known in closed form."""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats

from conflab.errors import InputError
from conflab.fitting import progress
from conflab.fitting.comparison import compare_models
from conflab.fitting.estimate import MaximumLikelihood
from conflab.fitting.participants import Fitter
from conflab.fitting.recovery import Recovery, model_recovery, parameter_recovery
from conflab.fitting.search import Search
from conflab.fitting.selection import select_models
from conflab.models.base import CannotFit, Model, ModelWithGradient, Parameter

MEAN = Parameter("mean", (-10, 10), (-1, 1))
SD = Parameter("sd", (0.01, 100), (0.5, 2), log_scale=True)


class Normal(Model):
    parameters = (MEAN, SD)

    def log_likelihood(self, trials):
        y = trials["y"]
        if np.isnan(y).any():
            raise CannotFit("a response is missing")
        return lambda v: (
            -len(y) * np.log(v[1] * np.sqrt(2 * np.pi)) - np.sum((y - v[0]) ** 2) / (2 * v[1] ** 2)
        )

    def simulate(self, values, trials, rng):
        return {"y": rng.normal(*values, len(trials["y"]))}


class Centred(Model):
    parameters = (SD,)

    def log_likelihood(self, trials):
        full = Normal().log_likelihood(trials)
        return lambda v: full([0, v[0]])

    def simulate(self, values, trials, rng):
        return Normal().simulate([0, values[0]], trials, rng)


class TwoPeaks(Centred):
    """The default start, 0, climbs the lower peak."""

    parameters = (Parameter("x", (-10, 10), (-5, 5)),)

    def log_likelihood(self, trials):
        return lambda v: np.logaddexp(-((v[0] + 1) ** 2), 3 - (v[0] - 4) ** 2)


class Cliff(ModelWithGradient, Centred):
    """It rises with x up to a cliff at 0.2, and is highest there at y = 3."""

    parameters = (Parameter("x", (-1, 1), (-1, 1)), Parameter("y", (-5, 5), (-1, 1)))

    def log_likelihood_and_gradient(self, trials):
        return lambda v: (50 * v[0] - 1e3 * (v[0] > 0.2) - (v[1] - 3) ** 2, [50, 6 - 2 * v[1]])


class WrongSlope(Centred):
    parameters = (Parameter("x", (-1, 1), (-1, 1)),)

    def log_likelihood(self, trials):
        return lambda v: -100 * (v[0] - 0.5) ** 2

    def log_likelihood_and_gradient(self, trials):
        return lambda v: (-100 * (v[0] - 0.5) ** 2, np.array([-1000.0]))


def people(means, trials=80, seed=0):
    rng = np.random.default_rng(seed)
    parts = [
        pd.DataFrame({"participant": f"{i:03}", "y": rng.normal(mean, 1.5, trials)})
        for i, mean in enumerate(means)
    ]
    return pd.concat(parts, ignore_index=True)


BOTH = {"normal": Normal(), "centred": Centred()}


def test_estimates_and_criteria_match_the_closed_form():
    trials = people([0.7])
    fit = Fitter({"normal": Normal()}).fit_table(trials).iloc[0]
    y = trials["y"]
    best = stats.norm.logpdf(y, y.mean(), y.std(ddof=0)).sum()
    assert (fit["mean"], fit["sd"]) == pytest.approx((y.mean(), y.std(ddof=0)), abs=1e-3)
    assert (fit["aic"], fit["bic"]) == pytest.approx((4 - 2 * best, 2 * np.log(80) - 2 * best))
    assert fit["converged"] and not fit["at_bound"]


def test_a_fit_does_not_depend_on_the_other_participants():
    trials = people([0, 1, 2])
    together = Fitter(BOTH).fit_table(trials, seed=5)
    alone = Fitter(BOTH).fit_table(trials[trials["participant"] == "002"], seed=5)
    pd.testing.assert_frame_equal(together.tail(2).reset_index(drop=True), alone, check_exact=True)


def test_random_starts_find_the_higher_peak():
    def found(starts):
        return Fitter({"m": TwoPeaks()}, MaximumLikelihood(starts)).fit_table(people([0]))["x"][0]

    assert (found(0), found(8)) == pytest.approx((-1, 4), abs=0.01)


def test_an_estimate_at_a_bound_is_flagged_by_name():
    fit = Fitter({"normal": Normal()}).fit_table(people([15])).iloc[0]
    assert (fit["mean"], fit["at_bound"], fit["bound_parameters"]) == (10, True, "mean")


def test_a_search_that_stalls_on_a_slope_is_flagged():
    fitter = Fitter({"m": WrongSlope()}, MaximumLikelihood(0))
    assert not fitter.fit_table(people([0]))["converged"][0]


def test_those_who_cannot_be_fitted_are_recorded_and_the_others_go_on():
    trials = people([0, 0, 0]).iloc[:-78]
    trials.loc[0, "y"] = np.nan
    fits = Fitter(BOTH).fit_table(trials)
    reasons = fits[fits["model"] == "normal"]["failure"].fillna("").tolist()
    assert reasons == ["a response is missing", "", "no more trials than parameters"]
    assert set(compare_models(fits)["n"]) == {1}


def test_profile_intervals_match_the_closed_form():
    trials = people([0.7])
    fit = Fitter({"normal": Normal()}, profile=True).fit_table(trials).iloc[0]
    n, sd, cutoff = 80, trials["y"].std(ddof=0), stats.chi2.ppf(0.95, 1)
    half_width = sd * np.sqrt(np.exp(cutoff / n) - 1)
    upper = optimize.brentq(lambda s: n * (2 * np.log(s / sd) + (sd / s) ** 2 - 1) - cutoff, sd, 9)
    expected = (trials["y"].mean() - half_width, trials["y"].mean() + half_width, upper)
    assert (fit["mean_low"], fit["mean_high"], fit["sd_high"]) == pytest.approx(expected, abs=3e-3)


def test_a_profile_interval_stops_at_the_bound():
    fit = Fitter({"normal": Normal()}, profile=True).fit_table(people([9.95], 20, 1)).iloc[0]
    assert fit["mean_low"] < fit["mean"] <= fit["mean_high"] == 10


def test_only_the_parameters_named_get_profile_intervals():
    first = Normal().names[0]
    fits = Fitter({"normal": Normal()}, profile=[first]).fit_table(people([1]))
    assert list(fits.filter(like="_low")) == [f"{first}_low"]
    with pytest.raises(InputError, match=f"Did you mean '{first}'"):
        Fitter({"normal": Normal()}, profile=[first + "s"])


def test_leave_one_out_matches_the_closed_form():
    trials = people([0.7], trials=12)
    fit = Fitter({"normal": Normal()}, folds=12).fit_table(trials).iloc[0]
    y = trials["y"].to_numpy()
    rests = [np.delete(y, i) for i in range(12)]
    expected = stats.norm.logpdf(y, np.mean(rests, axis=1), np.std(rests, axis=1)).sum()
    assert fit["cv_log_likelihood"] == pytest.approx(expected, abs=0.01)


def scores(**models):
    table = pd.DataFrame(models).rename_axis("participant").reset_index()
    table = table.melt("participant", var_name="model", value_name="aic")
    return table.assign(bic=table["aic"], log_likelihood=-table["aic"] / 2)


def test_comparison_sums_differences_and_shares_ties():
    table = compare_models(scores(a=[10, 20, 30, 40], b=[14, 20, 29, 47])).set_index("model")
    aic = table[table["criterion"] == "aic"]
    assert aic["difference"].to_dict() == {"a": 0, "b": 10}
    assert aic["winners"].to_dict() == {"a": 2.5, "b": 1.5}


def test_twins_count_as_one_model_and_share_its_result():
    best, rival = np.zeros(30), np.resize([4, 4, -1], 30)
    pair = compare_models(scores(a=best, c=rival)).iloc[0]
    trio = compare_models(scores(a=best, b=best + 0.03, c=rival + 0.015)).iloc[:3]
    assert trio["same_as"].tolist() == ["b", "a", ""]
    for column in ("winners", "frequency", "protected_exceedance"):
        assert trio[column].tolist()[:2] == pytest.approx([pair[column] / 2] * 2)


def test_the_interval_of_a_difference_is_near_the_normal_one():
    differences = np.random.default_rng(1).normal(2, 5, 400)
    row = compare_models(scores(a=np.zeros(400), b=differences), "a").iloc[1]
    expected = stats.norm.interval(0.95, differences.sum(), differences.std() * 20)
    assert (row["ci_low"], row["ci_high"]) == pytest.approx(expected, abs=15)


def test_model_selection_is_exact_when_each_participant_is_decisive():
    counts = np.array([9, 4, 2])
    selection = select_models(-1000.0 * (1 - np.repeat(np.eye(3), counts, axis=0)))
    draws = np.random.default_rng(2).dirichlet(counts + 1, 400_000).argmax(axis=1)
    equal = stats.multinomial.pmf(counts, 15, [1 / 3] * 3)
    free = stats.dirichlet_multinomial.pmf(counts, [1, 1, 1], 15)
    risk = equal / (equal + free)
    assert selection.frequency == pytest.approx((counts + 1) / 18)
    assert selection.exceedance == pytest.approx(np.bincount(draws) / 400_000, abs=2e-3)
    assert selection.omnibus_risk == pytest.approx(risk)
    assert selection.protected_exceedance == pytest.approx(
        (1 - risk) * selection.exceedance + risk / 3
    )


def test_recovery_has_the_rates_that_theory_gives():
    trials, fitter = people(np.linspace(1, 3, 30)), Fitter(BOTH, MaximumLikelihood(0, 0))
    refits = Recovery(replicates=5).refit(fitter, trials, fitter.fit_table(trials), seed=3)
    shares = model_recovery(refits).set_index(["generating_model", "model"])["share"]
    # AIC keeps a true null against one extra parameter when chi-square(1) < 2.
    assert shares["centred", "centred"] == pytest.approx(stats.chi2.cdf(2, 1), abs=0.08)
    assert shares["normal", "normal"] == 1
    mean = parameter_recovery(refits, BOTH).set_index("parameter").loc["mean"]
    assert (mean["n"], mean["rmse"]) == (150, pytest.approx(1.5 / np.sqrt(80), rel=0.2))


def test_a_recovered_share_has_the_exact_binomial_interval():
    keys = {"participant": np.arange(20), "replicate": 1}
    refits = pd.concat(
        pd.DataFrame(keys).assign(generating_model=truth, model=model, aic=aic)
        for truth, wins in (("a", 17), ("b", 0))
        for model, aic in (("a", np.arange(20.0)), ("b", wins - 0.5))
    )
    table = model_recovery(refits)
    exact = [stats.binomtest(wins, 20).proportion_ci() for wins in (17, 3, 0, 20)]
    np.testing.assert_allclose(table[["ci_low", "ci_high"]], exact, atol=1e-9)


def test_long_jobs_report_progress(monkeypatch, capsys):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", -1)
    Fitter(BOTH).fit_table(people([0, 0, 0]), label="Fitting")
    assert "Fitting: 2 of 3" in capsys.readouterr().err


def test_a_climb_that_stalls_at_a_cliff_is_finished_along_it():
    assert Search(Cliff(), {}).climb(np.zeros(2)).values[1] < 2
    (estimate,) = MaximumLikelihood(0, 0)({"cliff": Cliff()}, {}, 0).values()
    assert estimate.converged
    assert estimate.values == pytest.approx([0.2, 3], abs=0.005)


def test_a_scan_finds_the_other_peak():
    for points, peak in ((0, -1), (12, 4)):
        (estimate,) = MaximumLikelihood(0, 0, points)({"peaks": TwoPeaks()}, {}, 0).values()
        assert estimate.values == pytest.approx([peak], abs=0.01)
