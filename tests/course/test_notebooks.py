"""The saved notebooks are current, repeatable, and right about their exercises."""

import re

import nbformat
import pytest

from course.notebooks import FOLDER, NOTEBOOKS, TOUR, code_cells, executed, has_tag, read

STALE = "is stale. To save it again: cd tests && python -m course.refresh"

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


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
def test_a_notebook_is_fit_to_publish(path):
    notebook = read(path)
    nbformat.validate(notebook)
    assert path.stat().st_size < 1_000_000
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
