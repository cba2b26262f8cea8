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


Results = dict[Path, list[float]]


def programs(language: str) -> list[Path]:
    """Those in `unseen/` come last. Nothing is to be tuned on them."""
    pattern = f"{language}/*.{language}"
    return sorted(PROGRAMS.glob(pattern)) + sorted(PROGRAMS.glob(f"unseen/{pattern}"))


def mini() -> str:
    python = os.environ["BENCHMARK_PYTHON"]
    version = process(python, "--version").output.split()[1]
    results = {}
    for file in programs("mini"):
        # LuaJIT has no `//`.
        lua, own = file.with_suffix(".lua"), file.with_suffix(".luajit")
        luajit: list[str | Path] = ["luajit", "-joff", own if own.exists() else lua]
        results[file] = beside(file, [python, file.with_suffix(".py")], ["lua5.4", lua], luajit)
    return comparison("Mini", [f"CPython {version}", "Lua 5.4", "LuaJIT's interpreter"], results)


def c() -> str:
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        plain, sanitized = Path(folder, "plain"), Path(folder, "sanitized")
        for file in programs("c"):
            process("gcc", "-O0", "-o", plain, file, "-lm")
            process("gcc", "-O0", "-fsanitize=address,undefined", "-o", sanitized, file, "-lm")
            valgrind: list[str | Path] = ["valgrind", "--quiet", "--error-exitcode=1", plain]
            results[file] = beside(file, [sanitized], valgrind)
    return comparison("C", ["gcc -O0, ASan and UBSan", "gcc -O0, valgrind"], results)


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


def comparison(language: str, peers: list[str], results: Results) -> str:
    rows = []
    for group, is_unseen in [("Tuned on", False), ("Unseen", True)]:
        named = {it.stem: row for it, row in results.items() if ("unseen" in it.parts) == is_unseen}
        means = [geometric_mean(column) for column in zip(*named.values(), strict=True)]
        for name, (file, cell, *theirs) in [
            *named.items(),
            (f"**{group}: geometric mean**", means),
        ]:
            rows.append([name, duration(file), duration(cell)])
            for peer in theirs:
                rows[-1] += [duration(peer), times(peer / file)]
    header = ["Program", "File", "Cell"]
    header += [column for peer in peers for column in (peer, "÷ file")]
    return table(language, METHOD, header, rows)
