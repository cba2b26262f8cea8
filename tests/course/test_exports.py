"""What other tools make of the notebooks. LaTeX and Quarto are too heavy to test here."""

import re
import subprocess
import sys

import jupytext
import nbformat
import pexpect
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbconvert import SlidesExporter
from nbformat.v4 import new_code_cell

from course.notebooks import FOLDER, TOUR, code_cells, read
from harness.program import TIMEOUT, stackbook


def saved_output(source):
    """The last output of the tour's cell that holds exactly `source`."""
    (cell,) = (cell for cell in code_cells(read(TOUR)) if cell.source == source)
    return cell.outputs[-1].data


def test_with_no_styles_the_tables_read_in_order(mini):
    mini.run(
        "var seats = 4;\nfunction digit_sum(n) { return n < 10 ? n : n % 10 + digit_sum(n / 10); }"
    )
    html = mini.run("digit_sum(472)").displays[-1]["text/html"]
    text = BeautifulSoup(html, "html.parser").get_text(" ")
    words = re.findall(r"seats|digit_sum\(\d+\)|return address|saved FP|\bn\s+\d+", text)
    frames = [
        word
        for n in (472, 47, 4)
        for word in (f"digit_sum({n})", "return address", "saved FP", f"n {n}")
    ]
    assert [" ".join(word.split()) for word in words] == ["seats", *frames]


def test_with_no_styles_a_stepper_lists_whole_steps():
    html = saved_output('%%trace\nadd_after(route, "Bank");')["text/html"]
    page = BeautifulSoup(html, "html.parser")
    folded = [it.extract().get_text(" ") for it in page.select("details:not([open]) > div")]
    assert len(folded) == 5 and all('"Zoo", null' in words for words in folded)
    steps = re.split(r"Step \d+ of 6:", page.get_text(" "))[1:]
    assert len(steps) == 6
    assert all(step.count('"Park"') == step.count('"Zoo"') == 1 for step in steps)


def test_slides_keep_the_pictures_and_hold_answers_back():
    slides = BeautifulSoup(SlidesExporter().from_notebook_node(read(TOUR))[0], "html.parser")
    assert len(slides.select("section .stackbook-stepper")) == 2
    question = slides.find(string=re.compile("three people get on")).find_parent(class_="fragment")
    assert "seats = seats - 3" in question.find_next_sibling(class_="fragment").get_text()


def test_latex_gets_a_png_of_every_picture(tmp_path):
    """Markdown cells are left out, since converting them takes pandoc."""
    notebook = read(TOUR)
    notebook.cells = code_cells(notebook)
    nbformat.write(notebook, tmp_path / "tour.ipynb")
    convert = [sys.executable, "-m", "nbconvert", "--to", "latex", "tour.ipynb"]
    subprocess.run(convert, cwd=tmp_path, check=True)

    outputs = [output for cell in notebook.cells for output in cell.outputs]
    pictures = [output for output in outputs if "text/html" in output.get("data", {})]
    included = re.findall(r"tour_files/\w+\.png", (tmp_path / "tour.tex").read_text("utf-8"))
    assert len(included) == len(pictures) > 10
    assert all((tmp_path / name).read_bytes().startswith(b"\x89PNG") for name in included)


@pytest.mark.parametrize(
    ("name", "extension", "drawn"),
    [("00-tour", "js", "free_seats"), ("05-sp-and-fp", "cpp", "sort_mail(4)")],
)
def test_jupytext_scripts_run_and_come_back_unchanged(name, extension, drawn, tmp_path):
    notebook = read(FOLDER / f"{name}.ipynb")
    script = tmp_path / f"{name}.{extension}"
    jupytext.write(notebook, script, fmt=f"{extension}:percent")

    def content(notebook):
        return [(cell.cell_type, cell.source, cell.metadata.slideshow) for cell in notebook.cells]

    back = jupytext.read(script)
    assert content(back) == content(notebook)
    assert back.metadata.kernelspec == notebook.metadata.kernelspec

    result = stackbook("run", script)
    assert result.returncode == 0, result.stderr
    assert drawn in result.stdout


def test_nbclient_grades_by_the_checks():
    def grade(answer):
        notebook = read(TOUR)
        notebook.cells = [cell for cell in code_cells(notebook) if "check_1" in cell.source]
        notebook.cells += [new_code_cell(answer), new_code_cell("check_1()")]
        return NotebookClient(notebook, timeout=TIMEOUT).execute().cells[-1].outputs[0].text

    right = "function count_stops(r) { return r == null ? 0 : 1 + count_stops(r.next); }"
    assert grade(right) == "Correct!\n"
    with pytest.raises(CellExecutionError, match="each stop counts once"):
        grade("function count_stops(r) { return r == null ? 0 : 1; }")


def test_jupyter_console_draws_in_text():
    arguments = ["-m", "jupyter_console", "--kernel", "stackbook", "--simple-prompt"]
    with pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=TIMEOUT) as console:
        console.expect_exact("In [1]:")
        console.sendline("var pair = {left: 6 * 7, right: null};")
        console.expect(r"pair\W+0x\w+ → H1.*left\W+42")
        console.expect_exact("In [2]:")
        console.sendeof()
        console.expect_exact("exit")
        console.sendline("y")
        console.expect(pexpect.EOF)
