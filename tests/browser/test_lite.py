"""The kernels in JupyterLite, from a plain static server."""

import pytest

from browser.driving import Lite, evaluate, texts
from course.notebooks import NOTEBOOKS, TOUR, code_cells, read
from course.windows import Chromium
from harness.program import REPOSITORY, wait_until

MENU = (REPOSITORY / "kernel/browser/src/playground/examples/menu.c").read_text()


@pytest.fixture(scope="module")
def lite(site, window):
    opened = Lite(window, site.url, TOUR.name)
    assert not window.evaluate("return crossOriginIsolated")
    return opened


@pytest.fixture
def cell(lite):
    """The first cell of a new C notebook."""
    lite.new("stackbook-c")
    return lite


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_course_gives_the_native_kernels_text(lite, notebook):
    """That the saved outputs are the native kernel's is a test of the course."""
    lite.open(notebook.name)
    lite.command("notebook:clear-all-cell-outputs")
    assert not any(lite.outputs())
    lite.command("notebook:run-all-cells")
    for saved, outputs in zip(code_cells(read(notebook)), lite.outputs(), strict=True):
        assert texts(outputs) == texts(saved.outputs), saved.source


def test_stop_ends_an_endless_loop_and_keeps_the_variables(cell):
    cell.start('#include <stdio.h>\nlong kept = 42, n = 0; puts("going"); for (;;) n++;')
    wait_until(lambda: "going" in cell.text())
    cell.command("notebook:interrupt-kernel")
    assert "Interrupted" in cell.finish()
    assert cell.run("kept + (n > 0)") == "43"


def test_a_menu_prompts(cell):
    cell.start(MENU)
    for line in "1", "42", "2", "^D":
        cell.answer(line)
    assert "Popped 42." in cell.finish()


def test_the_sites_files_completion_and_inspection(cell):
    code = """#include <stdio.h>
        #include "lib/base.h"
        FILE *bytes = fopen("bytes.bin", "rb");
        int first = fgetc(bytes), answer = BASE + fgetc(bytes);
        printf("%d %d %d", first, answer, fopen("absent", "r") == NULL);"""
    assert cell.run(code) == "255 42 1"
    mine = {"type": "file", "format": "text", "content": "int mine = 7; // 내 것"}
    evaluate(cell.window, f"await jupyterapp.serviceManager.contents.save('mine.c', {mine})")
    assert cell.run("%load mine.c\nmine") == "7"
    assert cell.ask("requestComplete", "answ")["matches"] == ["answer"]
    assert cell.ask("requestComplete", "%load lib/b")["matches"] == ["base.h"]
    assert "42" in cell.ask("requestInspect", "answer")["data"]["text/plain"]


def test_after_a_crash_the_variables_come_back_and_can_be_saved(site, page):
    """The browser is made to fail the module's clock, which aborts it as a panic would."""
    lite = Lite(Chromium(page), site.url, TOUR.name)
    lite.new("stackbook")
    lite.run("let kept = 41")
    lite.run("kept := kept + 1;")
    worker = page.workers[-1]
    for error, report in [("unreachable", "OutOfMemory"), ("no clock", "InternalError")]:
        with page.expect_worker() as replacing:
            worker.evaluate("(text) => { performance.now = () => { throw Error(text); }; }", error)
            text = lite.run("kept := 0;")
        assert report in text and "as it was before this cell" in text
        assert lite.run("kept") == "42"
        worker = replacing.value

    with page.expect_download() as saving:
        lite.run("%memory\n%save kept.svg")
    assert saving.value.suggested_filename == "kept.svg"
    assert ">42<" in saving.value.path().read_text("utf-8")
