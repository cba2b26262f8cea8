"""The tour in JupyterLab."""

import nbformat

from course.notebooks import TOUR, code_cells, read, with_streams_joined
from harness.lab import cell_outputs, command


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
