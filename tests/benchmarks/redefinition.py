"""A redefinition costs time in proportion to its dependants, whatever else the notebook holds."""

import itertools

from benchmarks.client import launched
from benchmarks.measuring import Timed, repeated
from benchmarks.tables import duration, table

ROUNDS = 7
DEPENDANTS = [0, 10, 100, 1000]
BYSTANDERS = [0, 1000, 10_000]


def measure() -> str:
    rows = [
        [f"{dependants:,}", *(duration(edit(dependants, it).seconds) for it in BYSTANDERS)]
        for dependants in DEPENDANTS
    ]
    method = (
        "A cell changes a macro that sizes a struct. Rows give how many functions use the struct,"
        f" and columns how many others stand in the same cell as they. Medians of {ROUNDS}."
    )
    return table("A redefinition", method, ["Dependants", *(f"{it:,}" for it in BYSTANDERS)], rows)


def edit(dependants: int, bystanders: int) -> Timed:
    users = (f"int use{n}(Row *row) {{ return sizeof *row + {n}; }}" for n in range(dependants))
    others = (f"int other{n}(int n) {{ return n * {n} + 1; }}" for n in range(bystanders))
    sizes = itertools.count(2)
    with launched("c") as kernel:
        kernel.run("%show off")
        kernel.run("#define SIZE 1\ntypedef struct { char bytes[SIZE]; } Row;")
        kernel.run("\n".join([*users, *others, ";"]))
        question = "use0(NULL)" if dependants else "sizeof(Row)"

        def trial() -> Timed:
            size = 1000 + next(sizes)
            return kernel.run(f"#define SIZE {size}\n{question}").showing(str(size))

        return repeated(trial, ROUNDS)
