"""The saved notebooks are current, repeatable, and right about their exercises."""

import re
from itertools import pairwise

import nbformat
import pytest

from course.notebooks import FOLDER, NOTEBOOKS, TOUR, code_cells, executed, read

STALE = "is stale. To save it again: cd tests && python -m course.refresh"

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def has_tag(cell, tag):
    return tag in cell.metadata.get("tags", [])


def differing_cells(one, other):
    return [a.id for a, b in zip(one.cells, other.cells, strict=True) if a != b]


@each_notebook
def test_saved_outputs_are_what_the_kernel_gives_every_time(path, tmp_path, monkeypatch):
    first = executed(path)

    # A PNG borrows system fonts for scripts such as Hangul, so the second run is given none.
    fonts = tmp_path / "fonts.conf"
    fonts.write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(fonts))
    assert differing_cells(first, executed(path)) == [], "two runs differ"

    saved = read(path)
    assert differing_cells(saved, first) == [], f"{path.name} {STALE}"
    assert saved.metadata == first.metadata, f"{path.name} {STALE}"


@each_notebook
def test_each_check_rejects_the_starting_code_and_accepts_the_solution(path, start_kernel):
    notebook = read(path)
    kernel = start_kernel(notebook.metadata.kernelspec.language)
    kernel.run("%formats text")
    solved = 0
    for cell, following in pairwise(notebook.cells):
        if cell.cell_type == "code":
            kernel.run(cell.source)
        if has_tag(cell, "exercise"):
            assert has_tag(following, "solution") and following.source.startswith("<details>")
            check = cell.source.splitlines()[-1].removeprefix("// ")
            assert kernel.execute(f"%%try\n{check}").stdout == "", f"{cell.id} is already solved"

            (solution,) = re.findall(r"```\w+\n(.*?)```", following.source, re.DOTALL)
            kernel.run(solution)
            outcome = kernel.run(check)
            assert outcome.stdout in ("Correct!\n", "정답입니다!\n")
            assert outcome.stderr == ""
            solved += 1
    assert solved >= 2


@each_notebook
def test_a_notebook_is_fit_to_publish(path):
    notebook = read(path)
    nbformat.validate(notebook)
    assert path.stat().st_size < 600_000
    assert path.name in (FOLDER / "README.md").read_text(encoding="utf-8")
    for cell in notebook.cells:
        assert "slideshow" in cell.metadata and set(cell.metadata) <= {"slideshow", "tags"}
        for link in re.findall(r"\]\(([^)]+\.ipynb)\)", cell.source):
            assert (FOLDER / link).exists()


def test_the_korean_tour_runs_all_the_code_of_the_english_one():
    def lesson(path):
        return [cell.source for cell in code_cells(read(path)) if not has_tag(cell, "exercise")]

    english = lesson(TOUR)
    assert lesson(FOLDER / "07-tour-in-korean.ipynb")[: len(english)] == english
