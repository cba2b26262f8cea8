"""The programs in `programs/`, as files and as cells, beside other ways to run them."""

import os
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from benchmarks.client import launched
from benchmarks.measuring import Timed, agreeing, interleaved, process
from benchmarks.tables import duration, table, times
from harness.program import binary

PROGRAMS = Path(__file__).parent / "programs"
ROUNDS = 3
METHOD = (
    "A file is timed as a whole process, as the peers are. A cell is timed in a fresh kernel, from "
    f"its request to `idle`, with its checkpoint and picture. Medians of {ROUNDS}."
)


def mini() -> str:
    python = os.environ["BENCHMARK_PYTHON"]
    version = process(python, "--version").output.split()[1]
    results = {
        file.stem: beside(
            file, [python, file.with_suffix(".py")], ["lua5.4", file.with_suffix(".lua")]
        )
        for file in sorted(PROGRAMS.glob("mini/*.mini"))
    }
    return comparison("Mini", [f"CPython {version}", "Lua 5.4"], results)


def c() -> str:
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        for file in sorted(PROGRAMS.glob("c/*.c")):
            built = Path(folder, file.stem)
            process("gcc", "-O0", "-o", built, file, "-lm")
            results[file.stem] = beside(file, ["valgrind", "--quiet", "--error-exitcode=1", built])
    return comparison("C", ["gcc -O0 under valgrind"], results)


def beside(file: Path, *peers: Sequence[str | Path]) -> list[float]:
    """The times as a file, as a cell, and under each peer."""
    ours = [partial(process, binary(), "run", file), partial(as_cell, file)]
    theirs = [partial(process, *command) for command in peers]
    return agreeing(file.name, interleaved(ours + theirs, ROUNDS))


def as_cell(file: Path) -> Timed:
    with launched(file.suffix[1:]) as kernel:
        seconds = kernel.run(file.read_text()).seconds
        printed = (it["text"] for it in kernel.published if it.get("name") == "stdout")
        return Timed(seconds, "".join(printed))


def comparison(language: str, peers: list[str], results: dict[str, list[float]]) -> str:
    means = [geometric_mean(column) for column in zip(*results.values(), strict=True)]
    rows = []
    for name, (file, cell, *theirs) in [*results.items(), ("**Geometric mean**", means)]:
        rows.append([name, duration(file), duration(cell)])
        for peer in theirs:
            rows[-1] += [duration(peer), times(peer / file), times(peer / cell)]
    header = ["Program", "File", "Cell"]
    header += [column for peer in peers for column in (peer, "÷ file", "÷ cell")]
    return table(language, METHOD, header, rows)
