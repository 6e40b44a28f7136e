import shutil
from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag

import pytest
from playwright.sync_api import sync_playwright

from conflab.review.report.findings import findings
from conflab.spreadsheet import read_rows


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, copy):
    """The moved report, on a phone with no network."""
    page = browser.new_page(offline=True, viewport={"width": 375, "height": 700})
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("requestfailed", lambda request: errors.append(request.url))
    page.goto((copy / "index.html").as_uri())
    yield page
    page.close()
    assert errors == []


def test_the_first_screen_counts_the_claims_and_each_count_filters_them(page):
    counts = page.locator("#summary .tag")
    assert counts.all_inner_texts() == ["1 matches", "1 differs", "1 cannot be checked"]
    assert counts.last.bounding_box()["y"] < 700
    visible = page.locator(".claims tbody tr:visible td:first-child a")
    counts.nth(1).click()
    assert visible.all_inner_texts() == ["sample.recruited"]
    page.select_option("#status", "")
    page.fill("#search", "FILE not")
    assert visible.all_inner_texts() == ["sample.age"]


def test_labels_stay_text_and_nothing_overflows_a_phone_or_hides_in_print(page, toy):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.emulate_media(media="print")
    text = page.inner_text("main")
    assert f"{toy.experiment['participants'][0]} came first." in text
    assert toy.experiment["factor"] in text and "as <b>bars</b>." in text
    assert page.evaluate("window.hacked") is None
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert "simulated" not in page.inner_text("#study-toy")
    assert page.locator("#rule-graph text").first.text_content() == "fetch (1)"


def test_a_figure_leads_to_its_code_and_its_source(page, toy):
    page.click("figure >> text=Code")
    assert page.inner_text(":target") == "def means(cells):"
    page.go_back()
    page.click("figure >> text=Trace to source")
    assert page.get_attribute(f"text={toy.url}", "href") == toy.url
    assert toy.sha256 in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_demo_says_so_wherever_one_looks(page, copy):
    page.goto((copy / "demo" / "index.html").as_uri() + "#provenance")
    assert page.title().startswith("SIMULATED")
    assert page.locator(".banner").bounding_box()["y"] == 0
    assert page.locator(".matches").count() == 0
    assert "simulated" in page.inner_text("figcaption")


class Links(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.found += [value for name, value in attributes if name in ("href", "src")]


@pytest.mark.parametrize("folder", [".", "demo"])
def test_every_link_leads_to_a_file_within_the_folder(toy, copy, folder):
    root = (copy / folder).resolve()
    pages = [root / "index.html", *(root / "report").rglob("*.html")]
    links = {
        (page.parent / unquote(urldefrag(link).url)).resolve()
        for page in pages
        for link in Links(page.read_text()).found
        if not link.startswith(("#", "data:", toy.url))
    }
    assert root / "toy/figures/fig01.csv" in links
    assert [link for link in links if not (link.is_file() and link.is_relative_to(root))] == []


def test_findings_name_the_best_model_and_keep_simulated_ones_apart():
    totals = [("1", "max", "110.5"), ("1", "ratio", "100"), ("2", "max", "7"), ("2", "ratio", "9")]
    common = {"criterion": "aic", "variant": "joint"}
    rows = [
        common | {"experiment": e, "model": m, "total": total, "simulated": str(e == "2")}
        for e, m, total in totals
    ]
    real, simulated = findings({"comparison": rows})
    assert real.text.endswith("ratio in experiment 1 (10.5 below max).") and not real.simulated
    assert simulated.text.endswith("max in experiment 2 (2.0 below ratio).") and simulated.simulated


def test_a_study_without_claims_opens_with_its_effects(toy):
    rows = read_rows(toy.path / "results/toy/anova.csv")
    count, effect = findings({"anova": rows})
    assert count.text.endswith("1 of 1, each judged alone.")
    assert f"F(1.56, 6.25) = {float(rows[0]['F']):.2f}" in effect.text


def test_findings_name_no_winner_of_a_tie():
    common = {"criterion": "aic", "variant": "joint", "experiment": "1", "reference": "max"}
    rows = [
        common | {"model": "max", "total": "7", "ci_low": "0", "ci_high": "0"},
        common | {"model": "ratio", "total": "9", "ci_low": "-3", "ci_high": "8"},
    ]
    (finding,) = findings({"comparison": rows})
    assert finding.text.endswith("max in experiment 1 (tied with ratio).")
