"""Compiling and linking a program of several files, at a course's size and at ten times that."""

import tempfile
from pathlib import Path

from benchmarks.client import launched
from benchmarks.measuring import Timed, agreeing, interleaved, process
from benchmarks.tables import duration, table
from harness.program import binary

ROUNDS = 5
FUNCTIONS = 20
FILE_COUNTS = [5, 50]


def measure() -> str:
    rows = [[str(count), *map(duration, one_size(count))] for count in FILE_COUNTS]
    method = (
        f"Each file defines {FUNCTIONS} functions, and includes a header that declares those of"
        f" every file. Medians of {ROUNDS}."
    )
    header = ["Files", "`stackbook run`", "`%load`, again", "`gcc -O0`, then running"]
    return table("Several files", method, header, rows)


def one_size(count: int) -> list[float]:
    with tempfile.TemporaryDirectory() as folder, launched("c") as kernel:
        files = program(count)
        kernel.run("%show off")
        for name, text in files.items():
            Path(folder, name).write_text(text)
            kernel.run(f"%%file {name}\n{text}")
        names = [name for name in files if name.endswith(".c")]
        paths = [Path(folder, name) for name in names]

        def with_gcc() -> Timed:
            built = process("gcc", "-O0", *paths, "-o", Path(folder, "program"))
            ran = process(Path(folder, "program"))
            return Timed(built.seconds + ran.seconds, ran.output)

        trials = [
            lambda: process(binary(), "run", *paths),
            lambda: kernel.run(f"%load {' '.join(names)}"),
            with_gcc,
        ]
        return agreeing(f"{count} files", interleaved(trials, ROUNDS))


def program(count: int) -> dict[str, str]:
    names = [[f"step_{file}_{n}" for n in range(FUNCTIONS)] for file in range(count)]
    prototypes = "".join(f"void {name}(Tally *);\n" for file in names for name in file)
    files = {"all.h": "typedef struct { long sum; } Tally;\n" + prototypes}
    for number, file in enumerate(names):
        bodies = "".join(f"void {name}(Tally *it) {{ it->sum += ++count; }}\n" for name in file)
        files[f"part{number}.c"] = f'#include "all.h"\nstatic int count = {number};\n{bodies}'
    calls = "".join(f"    {name}(&tally);\n" for file in names for name in file)
    files["main.c"] = (
        '#include <stdio.h>\n#include "all.h"\n'
        f'int main(void) {{\n    Tally tally = {{0}};\n{calls}    printf("%ld", tally.sum);\n}}\n'
    )
    return files
