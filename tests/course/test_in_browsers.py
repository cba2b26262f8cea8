"""The tour in JupyterLab, and its steppers wherever a reader may meet them."""

from contextlib import closing

import nbformat
import pytest
from nbconvert import HTMLExporter

from course.notebooks import TOUR, code_cells, read, with_streams_joined
from harness.firefox import Firefox
from harness.lab import cell_outputs, command
from harness.program import stackbook

# Every step is in the page at once, so these ask what is on the stage and not what exists.
ON_STAGE = """
  const stage = document.querySelector(".stackbook-stepper").firstElementChild;
  stage.scrollIntoView({block: "start"});
  const bounds = stage.getBoundingClientRect();
  const onStage = (pattern) => [...stage.querySelectorAll(":not(summary)")].filter((each) => {
    const box = each.getBoundingClientRect();
    return pattern.test(each.firstChild?.nodeValue) && each.checkVisibility()
      && box.height > 0 && box.top >= bounds.top - 1 && box.bottom <= bounds.bottom + 1;
  });
"""
STEPS = "return onStage(/^Step \\d+ of/).map((each) => Number(each.textContent.split(' ')[1]));"
BUTTON = """
  const box = onStage(/^%s$/)[0].getBoundingClientRect();
  return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
"""


def step_through(evaluate, click):
    """Presses the first stepper's buttons with the mouse, and checks which step shows."""
    assert evaluate(ON_STAGE + STEPS) == [1]
    for button, step in [("Next", 2), ("Next", 3), ("Next", 4), ("Back", 3), ("Back", 2)]:
        click(*evaluate(ON_STAGE + BUTTON % button))
        assert evaluate(ON_STAGE + STEPS) == [step]


def step_through_in_chromium(page):
    step_through(lambda body: page.evaluate(f"() => {{ {body} }}"), page.mouse.click)


def stepper_notebook():
    notebook = read(TOUR)
    notebook.cells = [cell for cell in code_cells(notebook) if cell.source.startswith("%%trace")]
    return notebook


@pytest.fixture(scope="module")
def exported_tour(tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "tour.html"
    path.write_text(HTMLExporter().from_notebook_node(read(TOUR))[0], encoding="utf-8")
    return path


def test_run_all_in_jupyterlab_gives_the_saved_outputs(lab, page):
    saved = read(TOUR)
    blank = read(TOUR)
    for cell in code_cells(blank):
        cell.outputs, cell.execution_count = [], None
    nbformat.write(blank, lab.folder / TOUR.name)

    lab.open(page, TOUR.name)
    command(page, "notebook:run-all-cells")
    outputs = [with_streams_joined(nbformat.from_dict(each)) for each in cell_outputs(page)]
    assert outputs == [cell.outputs for cell in code_cells(saved)]


def test_a_stepper_works_in_an_untrusted_notebook(lab, page):
    nbformat.write(stepper_notebook(), lab.folder / "untrusted.ipynb")
    lab.open(page, "untrusted.ipynb")
    page.locator(".stackbook-stepper").wait_for()
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    assert page.locator(".jp-OutputArea script, .stackbook-stepper input").count() == 0
    step_through_in_chromium(page)


def test_an_exported_page_is_stepped_through_with_the_network_off(exported_tour, page):
    page.context.set_offline(True)
    page.goto(exported_tour.as_uri())
    step_through_in_chromium(page)
    page.locator(".stackbook-stepper").first.press("ArrowRight")
    assert page.evaluate(f"() => {{ {ON_STAGE + STEPS} }}") == [3]


def test_the_page_of_stackbook_run_is_stepped_through_and_asks_for_nothing(page, tmp_path):
    (tmp_path / "count.mini").write_text("%%trace\nvar n = 0;\nwhile (n < 3) n++;\n")
    stackbook("run", "count.mini", "--html", "count.html", cwd=tmp_path).check_returncode()
    address = (tmp_path / "count.html").as_uri()
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.context.set_offline(True)
    page.goto(address)
    step_through_in_chromium(page)
    assert requested == [address]


def test_a_stepper_works_in_firefox(exported_tour, tmp_path):
    with closing(Firefox(tmp_path)) as firefox:
        firefox.open(exported_tour)
        step_through(firefox.evaluate, firefox.click)
