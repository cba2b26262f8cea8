"""The course as a site, as pages and as slides, in a browser that reaches no network."""

import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from course.notebooks import FOLDER, NOTEBOOKS, TOUR, outputs_of
from course.windows import PACKAGES, Chromium, Stage, serious_faults
from harness.program import stackbook

KOREAN = "07-tour-in-korean"
PHONE = {"width": 390, "height": 700}
# Pictures that are cut off although they could shrink further.
CUT_OFF = """(floor) => [...document.querySelectorAll(".stackbook-window")].filter((window) =>
  window.scrollWidth > window.clientWidth + 1
  && parseFloat(getComputedStyle(window.firstChild).fontSize) > floor).length"""
TOO_WIDE = """(boxes) => boxes.filter((it) => it.checkVisibility()
  && it.scrollWidth > it.clientWidth + 1).map((it) => it.textContent)"""
MEASURE_SLIDES = """async () => {
  const measured = [];
  for (const slide of deck.getSlides()) {
    const {h, v} = deck.getIndices(slide);
    deck.slide(h, v ?? 0, 99);
    for (let before; before !== slide.style.cssText; ) {
      before = slide.style.cssText;
      for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    }
    const boxes = [...slide.querySelectorAll(".jp-Cell, .stackbook-scene")]
      .filter((it) => it.checkVisibility()).map((it) => it.getBoundingClientRect());
    const scrolling = ".stackbook-window, .stackbook-document, .jp-InputArea-editor, pre";
    measured.push({
      slide: [h, v],
      margins: boxes.flatMap((it) =>
        [it.top, it.left, innerHeight - it.bottom, innerWidth - it.right]),
      hidden: [...slide.querySelectorAll(scrolling)].filter((it) => it.checkVisibility()
        && (it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1)).length,
      scale: Number(slide.style.scale),
    });
  }
  return measured;
}"""

each_notebook = pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)


@pytest.fixture
def page(page):
    page.route(lambda address: not address.startswith("file:"), lambda route: route.abort())
    return page


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("publishing") / "site"
    subprocess.run([sys.executable, "-m", "sphinx", "-qW", FOLDER, folder], check=True)
    return folder


def export(folder, *arguments):
    settings = ["--config", FOLDER / "publishing" / "export.py", "--output-dir", folder]
    subprocess.run([sys.executable, "-m", "nbconvert", *settings, *arguments], check=True)
    return folder


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    notebooks = [*NOTEBOOKS[:2], FOLDER / f"{KOREAN}.ipynb"]
    return export(tmp_path_factory.mktemp("pages"), "--to", "html", *notebooks)


def export_slides(folder, *notebooks):
    local_copies = [
        f"--reveal-prefix={(PACKAGES / 'reveal.js').as_uri()}",
        f"--SlidesExporter.require_js_url={(PACKAGES / 'requirejs' / 'require.js').as_uri()}",
        "--SlidesExporter.reveal_transition=none",
    ]
    return export(folder, "--to", "slides", *local_copies, *notebooks)


@pytest.fixture(scope="module")
def slides(tmp_path_factory):
    return export_slides(tmp_path_factory.mktemp("slides"), *NOTEBOOKS)


def open_deck(page, slides, notebook):
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto((slides / f"{notebook.stem}.slides.html").as_uri())
    page.locator(".reveal.ready").wait_for()
    address = (PACKAGES / "reveal.js" / "dist" / "reveal.js").as_uri()
    page.evaluate("(address) => { window.deck = require(address); }", address)


def assert_slides_fit(page, least_scale):
    measured = page.evaluate(MEASURE_SLIDES)
    for slide in measured:
        assert min(slide["margins"]) >= 0 and slide["hidden"] == 0, slide
        assert slide["scale"] > least_scale, slide
    return len(measured)


@each_notebook
def test_every_slide_fits_a_projector(page, slides, notebook):
    open_deck(page, slides, notebook)
    assert assert_slides_fit(page, least_scale=0.55) > 5


def test_a_slide_fits_whatever_it_holds_and_when_it_grows(page, mini, tmp_path):
    def cell(code):
        outputs = outputs_of(mini.run(code).messages)
        return new_code_cell(code, outputs=outputs, metadata={"slideshow": {"slide_type": "slide"}})

    mini.run("%formats html")
    record = ", ".join(f'{"field_" * 4}{n}: "{"text " * 8}"' for n in range(2))
    cells = [
        cell("for (var i = 0; i < 60; i++) print(i);"),
        cell(f"var l = null;\nfor (var i = 0; i < 4; i++) l = {{{record}, next: l}};"),
        cell("%%trace\nfunction f(n) { return n > 0 ? f(n - 1) : 0; }\nf(9)"),
        cell("1"),
        new_markdown_cell("<details><summary>Solution</summary>" + "<p>A line" * 30 + "</details>"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "awkward.ipynb")
    open_deck(page, export_slides(tmp_path, tmp_path / "awkward.ipynb"), Path("awkward"))
    assert assert_slides_fit(page, least_scale=0) == 4
    page.locator("section.present summary").click()
    assert_slides_fit(page, least_scale=0)


def test_a_stepper_gives_a_deck_its_keys_back(page, slides):
    open_deck(page, slides, TOUR)
    to_stepper = """() => {
      const slide = document.querySelector(".stackbook-stepper").closest("section");
      const {h, v} = deck.getIndices(slide);
      deck.slide(h, v, 99);
    }"""
    page.evaluate(to_stepper)
    stage, place = Stage(Chromium(page)), lambda: page.evaluate("() => deck.getIndices()")
    home = place()
    stage.click("Next")
    for key in ["ArrowRight", "Space", "PageDown", "PageUp"]:
        page.keyboard.press(key)
    assert (stage.step, place()) == (4, home)
    alt_left = "{key: 'ArrowLeft', altKey: true, bubbles: true, cancelable: true}"
    stepper = page.locator(".stackbook-stepper").first
    page.evaluate("() => deck.configure({keyboard: false})")
    assert stepper.evaluate(f"(it) => it.dispatchEvent(new KeyboardEvent('keydown', {alt_left}))")
    page.evaluate("() => deck.configure({keyboard: true})")

    for key in ["ArrowRight", "Space", "PageDown"]:
        page.evaluate(to_stepper)
        stepper.locator("input").fill(stepper.locator("input").get_attribute("max"))
        last = stage.step
        page.keyboard.press(key)
        left_for = place()
        assert left_for != home
        page.keyboard.press("PageUp")
        assert place() != left_for
        assert stepper.locator("input").input_value() == str(last - 1)


@pytest.mark.parametrize("tool", ["site", "pages"])
def test_pages_have_their_language_numbers_and_links(page, request, tool):
    folder = request.getfixturevalue(tool)
    page.goto((folder / f"{KOREAN}.html").as_uri())
    assert page.get_attribute("html", "lang") == "ko"
    page.locator("main p a[href*='01-why']:not(.right-next)").first.click()
    page.wait_for_url((folder / f"{NOTEBOOKS[1].stem}.html").as_uri())
    assert page.get_attribute("html", "lang") == "en"
    cell = page.locator(".cell, .jp-CodeCell").first
    assert cell.inner_text().split()[:2] in (["cell", "1"], ["In", "[1]:"])
    assert [line.strip() for line in cell.locator(".linenos").all_inner_texts()] == ["1", "2", "3"]


def test_the_menu_of_the_site_opens_on_a_phone(page, site):
    page.set_viewport_size(PHONE)
    page.goto((site / f"{TOUR.stem}.html").as_uri())
    page.locator(".primary-toggle").click()
    page.locator("dialog[open]").get_by_role("link", name="The call stack").click()
    page.wait_for_url("**/02-the-call-stack.html")


def test_a_phone_shows_the_whole_sentence_of_a_warning(page, site):
    page.set_viewport_size(PHONE)
    page.goto((site / "06-memory-bug-clinic.html").as_uri())
    for words in ["nothing can free it.", "goes away."]:
        box = page.locator(".stderr").get_by_text(words).bounding_box()
        assert box["x"] + box["width"] <= PHONE["width"]


def test_a_printed_quiz_or_report_is_not_cut_in_two(page, site):
    page.goto((site / f"{TOUR.stem}.html").as_uri())
    breaks = "(all) => all.map((it) => getComputedStyle(it).breakInside)"
    assert page.eval_on_selector_all(".stackbook-quiz, .stackbook-report", breaks) == ["avoid"] * 3


@each_notebook
def test_the_site_fits_a_phone_and_paper(page, site, notebook):
    page.set_viewport_size(PHONE)
    page.goto((site / f"{notebook.stem}.html").as_uri())
    assert page.locator(".stackbook-window").count() > 0
    assert page.evaluate("() => document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.evaluate(CUT_OFF, 8) == 0
    assert page.eval_on_selector_all(".pst-scrollable-table-container", TOO_WIDE) == []

    # A4, less the browser's margins.
    page.set_viewport_size({"width": 718, "height": 1047})
    page.emulate_media(media="print")
    page.evaluate("() => dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate(CUT_OFF, 0) == 0
    assert page.eval_on_selector_all(".cell pre, .stackbook-document", TOO_WIDE) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
@each_notebook
def test_axe_finds_nothing_serious_in_the_cells_of_the_site(page, site, notebook, scheme):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=scheme)
    page.goto((site / f"{notebook.stem}.html").as_uri())
    assert serious_faults(page, ".cell") == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_a_lesson(page, scheme, tmp_path):
    stackbook("run", TOUR, "--html", tmp_path / "tour.html").check_returncode()
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=scheme)
    page.goto((tmp_path / "tour.html").as_uri())
    assert page.evaluate("() => document.documentElement.scrollWidth") <= PHONE["width"]
    assert serious_faults(page, "html") == []


def test_axe_finds_nothing_serious_in_the_outputs_of_a_page(page, pages):
    page.goto((pages / f"{TOUR.stem}.html").as_uri())
    assert serious_faults(page, ".jp-OutputArea") == []
