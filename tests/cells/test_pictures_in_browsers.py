"""Pictures and quizzes as a browser lays them out and colours them."""

import os
import re
import shutil
from contextlib import closing

import nbformat
import pytest

from cells.gallery import EXAMPLES
from harness.lab import command

FAULT = "%%c\n%%try\n%%expect UseAfterFree\nint *p = malloc(4), n = 1; free(p); *p = n;"
CHANGE = "%%try\nvar a = {v: 1, next: null}, b = a, c = {prev: null, next: null};"

# Arrows are placed from the heights that the rows ask for.
MISFITS = """() => Array.from(document.querySelectorAll('tr[style*=height]'))
  .filter(row => {
    const asked = parseFloat(row.style.height) * parseFloat(getComputedStyle(row).fontSize);
    const cells = Array.from(row.querySelectorAll('td, th, td > div > span'));
    return row.offsetHeight > asked + 0.75 || cells.some(it => it.scrollWidth > it.clientWidth + 1);
  })
  .map(row => row.textContent)"""

LEAST_CONTRAST = """() => {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
  const paint = (colour, alpha) => {
    Object.assign(canvas, {fillStyle: colour, globalAlpha: alpha}).fillRect(0, 0, 1, 1);
    const [r, g, b] = Array.from(canvas.getImageData(0, 0, 1, 1).data, byte => byte / 255)
      .map(it => it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  let least = [21, ''];
  while (texts.nextNode()) {
    const styles = [];
    for (let at = texts.currentNode.parentElement; at; at = at.parentElement)
      styles.push(getComputedStyle(at));
    const text = texts.currentNode.data.trim();
    if (!text || styles[0].fontSize === '0px' || styles[0].display === 'none') continue;
    const ground = styles.toReversed().map(it => paint(it.backgroundColor, 1)).pop();
    const ink = paint(styles[0].color, styles.reduce((alpha, it) => alpha * it.opacity, 1));
    const contrast = Math.max(ink / ground, ground / ink);
    if (contrast < least[0]) least = [contrast, text];
  }
  return least;
}"""


@pytest.fixture
def pictures(mini):
    cells = [f"%%{'c' if it.language == 'c' else 'mini'}\n%%try\n{it.code}" for it in EXAMPLES]
    cells += [f"%%view {view}\n{it}" for view in ("machine", "simple") for it in (FAULT, CHANGE)]
    return "".join(mini.run(cell).displays[0]["text/html"] for cell in cells)


@pytest.mark.parametrize("colours", ["color:#212121;background:#fff", "color:#fff;background:#111"])
def test_text_fits_its_cell_and_stands_out(chromium, pictures, colours):
    with chromium.new_context(viewport={"width": 1200, "height": 800}) as context:
        page = context.new_page()
        page.set_content(f'<!doctype html><body style="{colours}">{pictures}')
        assert page.locator("tr[style*=height]").count() > 100
        assert page.evaluate(MISFITS) == []
        contrast, text = page.evaluate(LEAST_CONTRAST)
        assert 4.5 <= contrast < 21, text


def test_an_untrusted_notebook_keeps_slanted_edges_nulls_and_bands(lab, page, pictures):
    name = lab.new_notebook([""])
    notebook = nbformat.read(lab.folder / name, as_version=4)
    notebook.cells[0].outputs = [nbformat.v4.new_output("display_data", {"text/html": pictures})]
    nbformat.write(notebook, lab.folder / name)
    lab.open(page, name)
    page.locator(".stackbook-scene").first.wait_for()
    assert page.locator(".jp-OutputArea style").count() == 0
    for kept in ("linear-gradient", "box-shadow", "ex)"):
        assert page.locator(f'.jp-OutputArea [style*="{kept}"]').count() == pictures.count(kept) > 0


def test_a_quiz_in_jupyterlab_says_which_blanks_are_right(lab, page):
    cells = ["var a = {v: 1, next: {v: 2}};", "%%quiz\nvar b = a.next; b.v = 7; print(b.v + 1);"]
    lab.open(page, lab.new_notebook(cells))
    command(page, "notebook:run-all-cells")
    quiz = page.locator(".stackbook-quiz[data-live]")
    blanks, status = quiz.locator("input"), quiz.get_by_role("status")
    for index, typed in enumerate(["→ H1", "2", "8"]):
        blanks.nth(index).press_sequentially(typed)
    quiz.get_by_role("button", name="Check").click()
    assert status.inner_text() == "2 of 3 right."
    assert blanks.nth(1).get_attribute("aria-invalid") == "true"
    blanks.nth(1).fill("7")
    blanks.nth(1).press("Enter")
    assert status.inner_text() == "✓ All right."


@pytest.mark.parametrize(
    ("cell", "which"),
    [("var name = [1];\n%env", 1), ("%%expect DivideByZero\n" + "1 + " * 15 + "1 / 0", 0)],
)
@pytest.mark.parametrize("styled", [True, False], ids=["styled", "sanitised"])
def test_a_table_or_a_report_says_so_when_it_scrolls(chromium, mini, cell, which, styled):
    html = mini.run(cell).displays[0]["text/html"]
    html = html if styled else re.sub("<style>.*?</style>", "", html)
    with chromium.new_context() as context:
        page = context.new_page()
        page.set_content(f"<!doctype html>{html}")
        hint = page.locator(".stackbook-overflow").nth(which)
        for width, scrolls in ((1200, False), (200, True)):
            page.set_viewport_size({"width": width, "height": 600})
            box = "it => it.closest('pre, .stackbook-document')"
            hidden = hint.evaluate_handle(box).evaluate("it => it.scrollWidth - it.clientWidth")
            assert (hidden > 0, hint.is_visible()) == (scrolls, scrolls)


@pytest.mark.parametrize("styled", [True, False], ids=["styled", "sanitised"])
def test_pictures_grow_to_a_minimum_font_size(chromium, pictures, styled):
    pictures = pictures if styled else re.sub("(?s)<style>.*?</style>", "", pictures)
    path = os.environ.get("STACKBOOK_CHROMIUM") or shutil.which("chromium")
    options = ["--disable-background-networking", "--blink-settings=minimumFontSize=16"]
    with closing(chromium.browser_type.launch(executable_path=path, args=options)) as browser:
        page = browser.new_page(viewport={"width": 548, "height": 800})
        page.set_content(f"<!doctype html>{pictures}")
        sizes = "all => all.map(it => it.offsetWidth / parseFloat(it.style.width))"
        assert {round(it) for it in page.eval_on_selector_all(".stackbook-scene", sizes)} == {19}
        assert page.evaluate(MISFITS) == []
        assert page.locator(".stackbook-hint:visible").count() > 0


def test_no_arrow_keeps_the_mouse_from_a_blank(chromium, c):
    c.run("%view simple\nint *a = malloc(4), *b = malloc(4), *unused = malloc(4);")
    (quiz,) = c.run('%%quiz\n*a = 4; char s[] = "hi";').displays
    covered = """all => all.filter(it => {
      const {x, y, width, height} = it.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) !== it;
    }).length"""
    with chromium.new_context() as context:
        page = context.new_page()
        page.set_content(f"<!doctype html>{quiz['text/html']}")
        assert page.eval_on_selector_all("input", covered) == 0
        page.add_style_tag(content="i { pointer-events: auto !important }")
        assert page.eval_on_selector_all("input", covered) > 0, "no arrow bends around a blank"
