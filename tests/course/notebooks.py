"""Reads and runs the notebooks, in a way that gives the same bytes every time."""

from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from harness.program import REPOSITORY, TIMEOUT

FOLDER = REPOSITORY / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
TOUR = FOLDER / "00-tour.ipynb"

# nbformat's nodes are dictionaries whose keys are also attributes.
Node = Any


def read(path: Path) -> Node:
    return nbformat.read(path, as_version=4)


def code_cells(notebook: Node) -> list[Node]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def has_tag(cell: Node, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def executed(path: Path) -> Node:
    """The notebook after Run All in a fresh kernel. A cell that fails raises an exception."""
    notebook = read(path)
    NotebookClient(notebook, timeout=TIMEOUT, record_timing=False).execute(cwd=str(path.parent))
    for cell in code_cells(notebook):
        cell.outputs = with_streams_joined(cell.outputs)
    return notebook


def outputs_of(published: list[dict[str, Any]]) -> list[Node]:
    """What a notebook would save of the messages that a cell published."""
    shown = [each for each in published if each["msg_type"] not in ("status", "execute_input")]
    return with_streams_joined([nbformat.v4.output_from_msg(each) for each in shown])


def with_streams_joined(outputs: list[Node]) -> list[Node]:
    """Where printed text is cut into messages depends on timing.

    nbclient's own `coalesce_streams` would also move text past the pictures in between.
    """
    joined: list[Node] = []
    for output in outputs:
        if joined and output.output_type == "stream" and joined[-1].get("name") == output.name:
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined
