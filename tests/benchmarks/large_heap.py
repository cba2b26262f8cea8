"""Trivial cells, with and without a million live heap blocks."""

from functools import partial

from benchmarks.client import Kernel, launched
from benchmarks.measuring import interleaved
from benchmarks.pictures import drawn
from benchmarks.tables import duration, table, times

ROUNDS = 31
# The middle one fills a picture, and is small enough to be drawn again after every cell.
BLOCKS = [0, 100, 1_000_000]

SETUP = {
    "mini": """
        var x = 0, list = null;
        function grow(n) { for (var i = 0; i < n; i++) list = {value: i, next: list}; }
    """,
    "c": """
        struct node { int value; struct node *next; } *list = NULL;
        int x = 0;
        void grow(int n) {
            for (int i = 0; i < n; i++) {
                struct node *first = malloc(sizeof *first);
                *first = (struct node){i, list};
                list = first;
            }
        }
    """,
}
CELLS = [
    ("changes nothing", "x + 1", {"text/plain"}),
    ("assigns and draws", "x = x + 1;", {"text/html", "image/png"}),
]


def measure() -> str:
    rows = []
    for name, language in [("Mini", "mini"), ("C", "c")]:
        with launched(language) as empty, launched(language) as small, launched(language) as large:
            rows += compared(name, SETUP[language], [empty, small, large])
    method = f"The blocks are one linked list. From the request to `idle`; medians of {ROUNDS}."
    header = ["Cell", *(f"{count:,} blocks" for count in BLOCKS), "Last ÷ first"]
    return table("A trivial cell beside a large heap", method, header, rows)


def compared(language: str, setup: str, kernels: list[Kernel]) -> list[list[str]]:
    for kernel, count in zip(kernels, BLOCKS, strict=True):
        kernel.run(f"{setup} grow({count});")
    rows = []
    for effect, cell, formats in CELLS:
        trials = [partial(drawn, kernel, cell, formats) for kernel in kernels]
        empty, small, large = (it.seconds for it in interleaved(trials, ROUNDS))
        figures = [*map(duration, (empty, small, large)), times(large / empty)]
        rows.append([f"{language}: `{cell}` {effect}", *figures])
    return rows
