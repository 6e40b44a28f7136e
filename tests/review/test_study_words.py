"""What the built-in studies say in words: it is complete, plain, and follows their tables."""

import re

import pandas as pd
import pytest

from conflab.engine.code import load_function
from conflab.engine.outputs import figures_of, tables_of
from conflab.engine.settings import demo_settings, load_settings
from conflab.engine.study import Study
from conflab.fitting.comparison import compare_models
from conflab.review.claims import BASES, WORDS
from conflab.review.closeness import closeness
from conflab.tables import stack

STUDIES = {
    name: Study(name, demo_settings(settings), 0, True)
    for name, settings in load_settings()["studies"].items()
}
# The report explains these columns and tables, which all studies share.
COMMON_COLUMNS = {"experiment", "variant", "participant", "simulated"}
COMMON_TABLES = {"claims", "findings", "robustness_findings"}
JARGON = re.compile(r"[a-z\d]_[a-z\d]|\.(csv|tsv|yaml|py)\b|\bas run\b|\bwide\b|\bnan\b|[{}]")
every_study = pytest.mark.parametrize("name", STUDIES)


def findings(demo, name, **changes):
    """A study's findings, made again with some of its input tables changed."""
    output = tables_of(STUDIES[name])["findings"]
    inputs = {
        argument: stack(demo.table(p.removeprefix("results/").removesuffix(".csv")) for p in paths)
        for argument, paths in output.tables.items()
    }
    inputs |= {argument: change(inputs[argument]) for argument, change in changes.items()}
    return load_function(output.function)(**inputs, **output.arguments)


def said(demo, name, part="answer", **changes):
    return " ".join(findings(demo, name, **changes).query("part == @part")["finding"])


def compared(people=20, **aics):
    """A comparison in which everybody has these AICs, with the first model as the reference."""
    fits = pd.DataFrame(aics, index=range(people)).rename_axis("participant").reset_index()
    fits = fits.melt("participant", var_name="model", value_name="aic")
    fits = fits.assign(bic=fits["aic"], log_likelihood=2 - fits["aic"] / 2)
    return compare_models(fits, next(iter(aics))).assign(simulated=False)


@every_study
def test_a_study_introduces_itself_and_each_result_in_plain_words(name):
    study = STUDIES[name]
    own, figures = study.own_outputs, figures_of(study)
    texts = [own[key] for key in ("title", "citation", "question", "rests_on", "background")]
    assert own["lead_figure"] in figures and own["methods"]
    captions = [output.words("caption") for output in figures.values()]
    assert len(set(captions)) == len(captions)
    texts += [*own["methods"], *captions, *(output.words("title") for output in figures.values())]
    for table, entry in own["tables"].items():
        texts.append(entry["title"])
        if table not in COMMON_TABLES:
            texts += [entry["caption"], *entry["columns"].values()]
    assert [text for text in texts if not text or JARGON.search(text)] == []


@every_study
def test_every_column_is_explained(demo, name):
    for table, entry in STUDIES[name].own_outputs["tables"].items():
        if table not in COMMON_TABLES:
            columns = set(demo.table(f"demo/{name}/{table}")) - COMMON_COLUMNS
            assert columns <= set(entry["columns"]), table


@every_study
def test_findings_open_with_a_short_answer_and_a_caveat(demo, name):
    table = demo.table(f"demo/{name}/findings")
    assert list(table["part"][:2]) == ["answer", "caveat"]
    assert set(table["part"][2:]) == {"finding", "differs"}
    assert len(re.findall(r"\.(?: [A-Z]|$)", table["finding"][0])) in (2, 3)
    assert not table["finding"].str.cat(table["heading"], " ", "").map(JARGON.search).any()
    assert set(table["figure"].dropna().str.split(";").explode()) <= set(figures_of(STUDIES[name]))


@every_study
def test_every_claim_says_what_it_is_and_where_it_comes_from(demo, name):
    claims, study = demo.table(f"demo/{name}/claims"), STUDIES[name]
    assert claims[[word for word in WORDS if word != "tables"]].notna().all(axis=None)
    assert claims["description"].is_unique and not claims["description"].map(JARGON.search).any()
    assert set(claims["basis"]) <= set(BASES)
    assert claims.loc[claims["value"].notna(), "value_text"].notna().all()
    made = {*tables_of(study), *study.stacks}.union(*study.stacks.values())
    assert {path for paths in claims["tables"].dropna() for path in paths.split(";")} <= made


@pytest.mark.parametrize(
    ("gain", "p", "expected"),
    [
        (0.123, 0.001, "raised confidence"),
        (-0.123, 0.001, "lowered confidence"),
        (0.123, 0.5, "did not significantly change confidence"),
    ],
)
def test_the_dud_effect_follows_the_tests(demo, gain, p, expected):
    answer = said(demo, "comay2023", curve=lambda table: table.assign(gain=gain, p=p))
    assert answer.startswith(f"A dud, an obviously wrong extra option, {expected} with shapes")
    assert ("0.12" in answer.split(". ")[0]) == (p < 0.05)


@pytest.mark.parametrize(
    ("released", "repaired", "verdict", "place"),
    [
        (
            90,
            130,
            "depends on a fault",
            "second of 2 (behind the best in summed AIC by 600, 95% CI",
        ),
        (90, 90, "does not depend on a fault", "first of 2 (tied with no other)"),
        (130, 130, "does not come out of these data", "second of 2"),
    ],
)
def test_the_fault_is_blamed_only_if_its_repair_changes_the_winner(
    demo, released, repaired, verdict, place
):
    comparison = stack(
        compared(max=100, average_residual=aic).assign(experiment="1", variant=variant)
        for variant, aic in (("as_run", released), ("as_run_rescored", repaired))
    )
    answer = said(demo, "comay2023", comparison=lambda _: comparison)
    assert f"ranking of models {verdict}" in answer and f"scoring, and {place}" in answer


def test_li_and_mas_rule_wins_only_where_it_does(demo):
    def answer(*aics):
        comparison = stack(
            compared(difference=100, max=aic, ratio=140).assign(experiment=str(n), variant="joint")
            for n, aic in enumerate(aics, 1)
        )
        return said(demo, "lima2020", comparison=lambda _: comparison)

    won, split = answer(120, 130), answer(120, 80)
    assert "1 and 2. Its smallest advantage over those in summed AIC is 400," in won
    assert won.endswith("ties with no other rule, and is the best rule for 40 of 40 people.")
    assert "(Max) in experiment 1, but not in experiment 2." in split
    assert "clearly beaten in experiment 2, and is the best rule for 20 of 40 people" in split
    assert "does not fit confidence clearly better" in answer(80)


def test_rehaks_answer_follows_the_fits_and_the_checks(demo):
    def words(part, fit="poor", lead=0, status="matches"):
        def with_lead(fits):
            return fits.assign(
                aic=100 - lead * (fits["model"] == "free_boundaries"), simulated=False
            )

        return said(
            demo,
            "rehak",
            part,
            fits=with_lead,
            quality=lambda table: table.assign(fit=fit),
            claims=lambda table: table.assign(status=status),
        )

    good, bad = words("answer", lead=-60), words("answer", lead=60, status="differs")
    assert "only until a deadline" in good and "all match" in good
    assert "suit the optimal shape" in good and "higher by 300" in good and "fit 0 of 5" in good
    assert "deadline" not in bad and "all differ" in bad
    assert "do not have the optimal" in bad and "lower by 300" in bad and "fit 5 of 5" in bad
    assert "cannot be told from" in words("answer", lead=0.5)
    assert "for 5 of 5 people, so it is not shown" in words("caveat")
    assert words("caveat", fit="adequate").endswith("for 0 of 5 people.")


def test_balakrishnans_answer_follows_the_simulations_and_the_tests(demo):
    def answer(chance, p):
        return said(
            demo,
            "balakrishnan1996",
            power=lambda table: table.assign(significant=chance),
            dominance=lambda table: table.assign(p=p),
            claims=lambda table: table.assign(p=p),
        )

    obeyed, broken = answer(0.12, 0.9), answer(0.34, 0.001)
    assert "in 12% to 12%" in obeyed and "0 of 16 people" in obeyed and "neither model" in obeyed
    assert "in 34% to 34%" in broken and "16 of 16 people" in broken and "against" in broken


def test_the_dual_decision_answer_follows_recovery_and_whose_data_they_are(demo):
    real = {"tests": lambda table: table.assign(simulated=False)}
    answer = said(
        demo,
        "dual_decision",
        recovery=lambda table: table.assign(bias_detected=0.11, noise_detected=0.22),
        claims=lambda table: table.assign(status="differs"),
        **real,
    )
    assert "in 11% and 11% of cases" in answer and "the noise in 22% and 22%." in answer
    assert answer.endswith("of its 13 about people, all differ.")
    assert "replication" in said(demo, "dual_decision", "caveat", **real)
    assert "no evidence about people" in said(demo, "dual_decision", "caveat")


def test_one_comparison_has_one_interval_in_both_studies(demo):
    own = demo.table("demo/comay2023/comparison")
    own = own.query("variant == 'trial_level' and criterion == 'aic'")
    other = demo.table("demo/lima2020/both_papers").query("study == 'comay2023'")
    columns = ["difference", "ci_low", "ci_high"]
    own, other = (t.set_index(["experiment", "model"])[columns].sort_index() for t in (own, other))
    assert len(own) == 35
    pd.testing.assert_frame_equal(own, other)


@pytest.mark.parametrize(
    ("predicted", "amount"), [([1, 2, 3], "100%"), ([1, 2, 4], "50%"), ([3, 2, 1], "none")]
)
def test_closeness_is_the_share_of_variance_explained(predicted, amount):
    points = pd.DataFrame({"x": [0, 1, 2], "data": [1, 2, 3], "a": predicted})
    points = points.melt("x", var_name="model", value_name="mean")
    expected = f"A accounts for {amount} of the variance in the 3 means."
    assert closeness(points, ["x"], "a", "A", "means") == expected
    assert closeness(points, ["x"], "absent", "A", "means") == ""
