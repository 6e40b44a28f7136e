"""APA style, and labels that must stay text in manuscripts and spreadsheets."""

import csv
import shutil
import subprocess

import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from markupsafe import Markup

from conflab.review import apa, numbers, statements
from conflab.spreadsheet import guard, read_rows, unguard
from conflab.tables import read_table, write_table

ANOVA = {
    **{"experiment": "2", "analysis": "main", "measure": "confidence", "effect": "duds", "n": "18"},
    **{"df1": "3", "df2": "51", "F": "3.028", "p": "0.03773", "eta_p2": "0.1512"},
    **{"epsilon": "0.7", "p_gg": "0.05809", "note": "", "simulated": "False"},
}


def test_an_anova_in_each_format():
    tests = statements.tests_of("anova", [ANOVA])
    assert statements.plain(tests.sentences[0]) == (
        "In experiment 2, analysis “main”, the effect of duds on confidence was not significant, "
        "F(2.10, 35.70) = 3.03, p = .058, ηp² = .15, N = 18 (Greenhouse-Geisser correction, "
        "ε = .70)."
    )
    cells = "| Greenhouse-Geisser | 18 | 2.10, 35.70 | 3.03 | .058 | .15 | .70 | .038 |"
    assert cells in apa.markdown("T", [tests])
    latex = r"\textit{F}(2.10, 35.70) = 3.03, \textit{p} = .058, $\eta_p^2$ = .15"
    assert latex in apa.latex("T", [tests])


def said(table, *rows):
    return list(map(statements.plain, statements.tests_of(table, list(rows)).sentences))


def test_a_sentence_follows_the_last_correction_and_names_them_all():
    own = {"F_corrected": "5.1", "df1_corrected": "1.5", "df2_corrected": "7.523"}
    own |= {"p_corrected": "0.03", "correction": "Welch and Greenhouse-Geisser"}
    row = ANOVA | own | {"experiment": "1", "analysis": "all_trials", "n": "1200"}
    assert said("simple_effects", row | {"at": "dose = 0.5", "p_holm": "0.06"}) == [
        "The effect of duds on confidence at dose = 0.5 was not significant, F(1.50, 7.52) = 5.10, "
        "p = .060, ηp² = .15, N = 1,200 (Welch, Greenhouse-Geisser and Holm corrections)."
    ]
    (untested,) = said("anova", row | {"p_corrected": "", "note": "a group has one participant"})
    assert untested.endswith("could not be tested: a group has one participant.")


def test_a_sentence_says_what_was_tested_whatever_the_names():
    row = {"measure": "2", "effect": "set_size:7", "n": "9", "df1": "1", "df2": "2.74", "F": "7"}
    assert said("mixed_model", row | {"p": "0.086"})[0].startswith(
        "The mixed model's set_size × 7 interaction in 2 was not significant, F(1, 2.74) = 7.00"
    )
    pair = {"measure": "decision_rt", "effect": "a:b", "level_a": "1:2", "level_b": "1:3", "n": "8"}
    pair |= {"difference": "-0.0312", "means": "6", "df": "7", "q": "4.243", "p": "0.3"}
    assert said("tukey", pair | {"error": "separate", "correction": "Bonferroni"}) == [
        "The difference in decision time between (a = 1, b = 3) and (a = 1, b = 2) was not "
        "significant, difference = −0.031 s, t(7) = −3.00, p = .300, N = 8 (Bonferroni correction, "
        "the pair's own error term)."
    ]


def test_a_corrected_p_needs_no_epsilon_beside_it():
    row = {key: value for key, value in ANOVA.items() if key != "epsilon"}
    assert said("curve", row)[0].endswith(
        "p = .058, ηp² = .15, N = 18 (Greenhouse-Geisser correction)."
    )


def test_a_check_of_fit_is_judged_at_its_own_level():
    row = {"check": "decision_rt", "p": "0.017", "failed": "False"}
    assert said("fit_quality", row) == ["The check of “decision rt” was passed, p = .017."]


def test_a_reversed_pattern_is_not_simply_called_significant():
    row = {"description": "It falls", "t": "-3", "df": "8", "p": "0.017", "verdict": "reversed"}
    assert "was significant in the opposite direction" in said("patterns", row)[0]


@given(st.floats(0, 1) | st.floats(0.049, 0.051))
@example(0.0496)
@example(0.049999999)
def test_a_written_p_is_on_the_side_of_the_verdict(p):
    sign, number = numbers.p_value(str(p)).split()
    below = float(number) < 0.05 or (sign == "<" and float(number) == 0.05)
    assert below == (p < 0.05)
    assert sign != "=" or abs(float(number) - p) <= 0.0005 + 1e-12


def test_an_estimate_and_its_limits_have_the_same_decimals():
    assert numbers.alike("0.0259", "0.017", "0.0349") == ["0.026", "0.017", "0.035"]
    assert numbers.alike("1234.5", "-3", "2500") == ["1,234.50", "−3.00", "2,500.00"]
    assert numbers.alike("0.2", "0.0004", "0.4") == ["0.2000", "0.0004", "0.4000"]
    assert numbers.alike("0") == ["0.00"]


def test_any_table_with_a_p_is_a_table_of_tests():
    row = {"contrast": "slope", "t": "-2.5", "df": "9", "p": "0.0339", "simulated": "True"}
    empty = row | {"t": "", "p": "", "note": "too few trials"}
    first, second = map(statements.plain, statements.tests_of("slopes", [row, empty]).sentences)
    assert (
        first == "In simulated data, the test of “slope” was significant, t(9) = −2.50, p = .034."
    )
    assert second.endswith("could not be tested: too few trials.")


def test_a_one_sample_t_gets_its_degrees_of_freedom():
    row = {"pattern": "4", "description": "It falls", "t": "3", "n": "9", "d_z": "1", "p": "0.017"}
    (sentence,) = statements.tests_of("patterns", [row | {"simulated": "False"}]).sentences
    assert statements.plain(sentence).startswith(
        "The test of “It falls” was significant, t(8) = 3.00"
    )


def test_numbers_at_their_edges():
    ps = [numbers.p_value(p) for p in ("0", "0.00099", "0.001", "0.9996", "1")]
    assert ps == ["< .001", "< .001", "= .001", "> .999", "> .999"]
    assert [numbers.bounded(r) for r in ("-0.304", "-0.001", "1")] == ["−.30", ".00", "1.00"]
    assert [numbers.brief(x) for x in ("11751", "0.000012346", "-0.0")] == [
        "11751",
        "1.235e−05",
        "0",
    ]


def test_labels_survive_markdown(toy):
    html = MarkdownIt().enable("table").render((toy.path / "results/toy/apa.md").read_text())
    assert "<script" not in html and html.count("<tr>") == 2 + 1 + 3
    for label in (toy.experiment["factor"], *toy.experiment["levels"]):
        assert label in Markup(html).striptags()


def test_labels_are_escaped_in_latex(toy):
    text = (toy.path / "results/toy/apa.tex").read_text()
    assert r"\$x\_1\$ \textless{}script\textgreater{}" in text
    assert r"\input" not in text and r"\textbackslash{}input\{x\}" in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(toy, tmp_path):
    command = [
        "pdflatex",
        "-halt-on-error",
        shutil.copy(toy.path / "results/toy/apa.tex", tmp_path),
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)
    assert run.returncode == 0, run.stdout


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_of_any_result_is_a_formula(toy, separator):
    for path in (toy.path / "results").rglob("*.csv"):
        for line in csv.reader(path.read_text().splitlines(), delimiter=separator):
            assert not [cell for cell in line if cell.startswith(("=", "@", "+"))], path
    assert '"a; b"' in (toy.path / "results/toy/exclusions.csv").read_text()
    assert set(toy.table("toy/exclusions")["participant"]) == set(toy.experiment["participants"])


def test_formulas_are_guarded_and_numbers_are_not():
    texts = ["=1+1", "-1+1", "@SUM(A1)", "a;=1", "-0.5", "-.5", "-1e-3", "-1;-2", "<.001"]
    assert list(map(guard, texts)) == ["'=1+1", "'-1+1", "'@SUM(A1)", "a;'=1", *texts[4:]]


@given(st.lists(st.text("'=+-@;,\"\t\r\n 1a", min_size=1), min_size=1, max_size=5))
@example(["=a", "'=a", "''=a", "'-1", "-1;'=a"])
def test_any_label_comes_back_as_it_was_written(tmp_path_factory, labels):
    path = tmp_path_factory.getbasetemp() / "labels.csv"
    write_table(pd.DataFrame({"participant": labels, "=x": -1.5}), path)
    assert read_table(path).to_dict("list") == {"participant": labels, "=x": [-1.5] * len(labels)}
    assert [row["participant"] for row in read_rows(path)] == labels
    assert [unguard(guard(label)) for label in labels] == labels
