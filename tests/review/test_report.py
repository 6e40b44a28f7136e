"""The report in a real browser: moved elsewhere, with no network."""

import re
import shutil
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from conflab.spreadsheet import read_rows

PHONE, DESKTOP = {"width": 375, "height": 700}, {"width": 1280, "height": 800}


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
    page = browser.new_page(offline=True, viewport=DESKTOP)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("requestfailed", lambda request: errors.append(request.failure))
    page.goto((copy / "index.html").as_uri())
    yield page
    assert page.evaluate("window.hacked") is None
    page.close()
    # Leaving a page aborts what it was still loading.
    assert [error for error in errors if error != "net::ERR_ABORTED"] == []


@pytest.fixture
def study(page):
    page.click("article h2 a")
    page.wait_for_load_state()
    return page


def opened(page, name):
    table = page.locator(f"#table-{name}")
    table.locator("summary").first.click()
    expect(table.get_by_role("searchbox")).to_be_visible()
    return table


def column(table, heading):
    place = table.locator("th").all_text_contents().index(heading) + 1
    return table.locator(f"td:nth-child({place})").all_text_contents()


def test_the_index_gives_the_question_the_answer_the_caveat_and_the_basis(page, toy):
    text = page.inner_text("article")
    for part in ("A toy <i>study</i>", "Who came first?", "Caveat. Only 5", "from the poster"):
        assert part in text
    assert f"{toy.experiment['participants'][0]} came first." in text
    assert page.locator(".counts > span").all_inner_texts() == [
        "Claims on the source's own data 1 matches 1 differs",
        "on other data 1 cannot be checked",
    ]
    assert page.locator("article img").evaluate("image => image.naturalWidth") > 0


def test_the_filter_of_claims_survives_a_reload_and_the_way_back(page):
    listed = page.locator(".claim:visible h3")
    page.click("a.differs")
    expect(listed).to_have_text(["Seven people were recruited"])
    page.select_option("[name=status]", "")
    page.select_option("[name=basis]", "")
    for query in ("FILE not", "mean age", "sample.age"):
        page.get_by_role("searchbox").fill(query)
        expect(listed).to_have_text(["Their mean age was 30"])
    page.reload()
    expect(listed).to_have_text(["Their mean age was 30"])
    listed.locator("a").click()
    page.wait_for_url(re.compile("sample.age"))
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("sample.age")
    expect(page.get_by_role("status")).to_have_text("1 of 3 claims")


def test_a_claims_trace_has_only_the_steps_behind_its_own_tables(page, toy):
    steps = page.locator(".chain > li > a")
    page.click("text=Search all 3 claims")
    page.click("text=Five people were analysed")
    expect(steps).to_have_text(["Read the trials", "Apply the exclusions", "Compute a table"])
    assert toy.sha256 in page.inner_text("main")
    page.go_back()
    page.click("text=Seven people were recruited")
    expect(steps).to_have_text(["Read the trials", "Compute a table"])
    assert page.locator(".quantities div").all_inner_texts() == ["Printed\n7", "Recomputed\n5"]


def test_a_finding_has_its_figure_and_the_contents_stay_in_view(study, toy):
    figure = study.locator("h3:text('The order') ~ figure")
    assert "as <b>bars</b>." in figure.inner_text() and "simulated" not in study.inner_text("main")
    for size in (DESKTOP, PHONE):
        study.set_viewport_size(size | {"height": 400})
        study.locator("#files").scroll_into_view_if_needed()
        expect(study.locator("#contents summary")).to_be_in_viewport()
    study.click("#contents summary")
    study.click("#contents >> text=The order")
    expect(study.locator("h3:text('The order')")).to_be_in_viewport()
    expect(study.locator("#contents ol").first).to_be_hidden()


def test_code_opens_the_function_that_computed_a_figure_or_a_stacked_table(study, toy):
    study.click("figure >> text=Code")
    expect(study.locator(":target")).to_have_text("def means(cells):")
    study.go_back()
    study.click("figure >> text=Trace to source")
    expect(study.locator(f"text={toy.url}")).to_have_attribute("href", toy.url)
    study.go_back()
    opened(study, "tukey").get_by_role("link", name="Code").click()
    expect(study.locator(":target")).to_contain_text("def tukey_hsd(")


def test_a_long_table_is_sorted_and_filtered_whole_with_the_keyboard(study):
    table, keys = study.locator("#table-squares"), study.keyboard
    table.locator("summary").first.focus()
    keys.press("Enter")
    expect(table.get_by_role("status")).to_have_text("Rows 1 to 50 of 120")
    table.get_by_role("searchbox").focus()
    for _ in range(5):  # Past the two steps, the scrolling region and the first heading.
        keys.press("Tab")
    keys.press("Enter")
    assert column(table, "value")[:3] == ["−3600", "−3481", "−3364"]
    keys.press("Enter")
    assert column(table, "value")[:2] == ["3481", "3364"]
    table.get_by_role("button", name="Next").press("Enter")
    assert column(table, "value")[0] == "81"
    table.get_by_role("searchbox").press_sequentially("<b>59")
    assert column(table, "label") == ["<b>59"]
    table.locator(".meanings summary").press("Enter")
    assert "The signed square" in table.inner_text()


def test_an_apa_sentence_follows_its_row_and_copies_as_formatted_text(study, toy):
    table = opened(study, "tukey")
    table.get_by_role("searchbox").fill("input =1+1")
    expect(table.locator(".apa li")).to_have_count(1)
    table = opened(study, "anova")
    table.get_by_role("button", name="Copy").press("Enter")
    study.goto("data:text/html,<div contenteditable></div>")
    study.locator("div").press("ControlOrMeta+V")
    (row,) = read_rows(toy.path / "results/toy/anova.csv")
    assert study.locator("div i").all_inner_texts() == ["F", "p", "N"]
    assert f"F(1.56, 6.25) = {float(row['F']):.2f}" in study.inner_text("div")
    assert toy.experiment["factor"] in study.inner_text("div")


def test_no_page_overflows_a_phone(page, copy):
    page.set_viewport_size(PHONE)
    one_of_each = ["index.html", "report/claims.html", "toy/report.html"]
    one_of_each += ["toy/report/provenance.html", "toy/report/claims/1-sample.analysed.html"]
    for name in [*one_of_each, "toy/report/trace/toy/anova.csv.html"]:
        page.goto((copy / name).as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(own => own.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], name


def test_print_has_the_main_tables_and_their_columns_but_no_controls(study, toy):
    study.evaluate("dispatchEvent(new Event('beforeprint'))")
    study.emulate_media(media="print")
    text = study.inner_text("body")
    assert toy.experiment["factor"] in text and "Partial eta squared" in text
    assert "Contents" not in text and "Copy" not in text and "Tukey" not in text


def test_without_scripts_the_tables_and_claims_are_still_there(browser, copy):
    page = browser.new_page(java_script_enabled=False)
    page.goto((copy / "toy/report.html").as_uri())
    page.click("#table-squares > summary")
    assert page.locator("#table-squares tbody tr:visible").count() == 50
    assert "Rows 1 to 50 of 120" in page.inner_text("#table-squares")
    page.goto((copy / "report/claims.html").as_uri())
    assert page.locator(".claim:visible").count() == 3
    page.close()


def test_the_demo_says_so_wherever_one_looks(page, copy):
    for name in ("index.html", "report/claims.html", "toy/report.html"):
        page.goto((copy / "demo" / name).as_uri() + "#files")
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
        self.found += [value for name, value in attributes if name in ("href", "src", "data-rows")]


@pytest.mark.parametrize("folder", ["moved", "demo", "archive"])
def test_every_link_leads_to_a_file_within_the_folder(toy, copy, tmp_path, folder):
    shutil.unpack_archive(copy / "archive.zip", tmp_path)
    root = {"moved": copy, "demo": copy / "demo", "archive": tmp_path / "results"}[folder].resolve()
    links = {
        (page.parent / unquote(urlsplit(link).path)).resolve()
        for page in root.rglob("*.html")
        for link in Links(page.read_text()).found
        if not link.startswith(("#", "data:", toy.url))
    }
    assert root / "toy/figures/fig01.csv" in links
    assert [link for link in links if not (link.is_file() and link.is_relative_to(root))] == []


def test_single_trials_are_on_no_page(toy):
    rating = read_rows(toy.path / "results/toy/ratings.csv")[0]["confidence"]
    tables = {file.stem: file.read_text() for file in (toy.path / "results").rglob("tables/*.js")}
    assert "anova" in tables and "ratings" not in tables
    assert f"{float(rating):.4g}" not in (toy.path / "results/toy/report.html").read_text()
