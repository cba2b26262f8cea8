"""A picture in all the default formats, beside memory_graph's SVG of the same thing in Python."""

from functools import partial

from benchmarks.client import Kernel, launched
from benchmarks.measuring import Timed, WrongResult, interleaved
from benchmarks.tables import duration, table, times

ROUNDS = 9

MINI = """
function chain(n) { if (n == 0) return null; return {value: n, next: chain(n - 1)}; }
function descend(n) { if (n == 1) show(); else descend(n - 1); }
"""
PYTHON = """
import memory_graph
from IPython.display import SVG, display

class Node:
    def __init__(self, value, next):
        self.value, self.next = value, next

def chain(n):
    return Node(n, chain(n - 1)) if n else None

def show(data):
    display(SVG(memory_graph.create_graph(data).pipe(format="svg")))

def descend(n):
    if n == 1:
        show(memory_graph.stack_jupyter())
    else:
        descend(n - 1)
"""
# What is drawn, and then Mini's cell and Python's.
SUBJECTS = [
    ("A 50-deep recursion", "descend(50);", "descend(50)"),
    ("A 100-node list", "%%try\nvar list = chain(100);", "show(chain(100))"),
]


def measure() -> str:
    rows = []
    with launched("mini") as stackbook, launched("python") as python:
        stackbook.run(MINI)
        python.run(PYTHON)
        for name, our_cell, their_cell in SUBJECTS:
            trials = [
                partial(drawn, stackbook, our_cell, {"text/html", "image/png", "text/plain"}),
                partial(drawn, python, their_cell, {"image/svg+xml"}),
            ]
            ours, theirs = (it.seconds for it in interleaved(trials, ROUNDS))
            rows.append([name, duration(ours), duration(theirs), times(theirs / ours)])
    method = (
        "A cell that builds the thing and draws it, from its request to `idle`. Each tool has its "
        f"default settings, and folds what it finds too long. Medians of {ROUNDS}."
    )
    header = ["Picture", "HTML, PNG and text", "memory_graph's SVG", "Ratio"]
    return table("Pictures", method, header, rows)


def drawn(kernel: Kernel, cell: str, formats: set[str]) -> Timed:
    result = kernel.run(cell)
    if missing := formats - kernel.formats():
        raise WrongResult(f"{cell!r} drew no {missing}")
    return result
