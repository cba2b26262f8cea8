"""Long runs, floods and accidents."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.client import Kernel, execution, launched
from benchmarks.measuring import Timed, WrongResult, process, repeated
from benchmarks.tables import duration, table
from harness.program import binary

ROUNDS = 3
LINES = 1_000_000

ENDLESS = {
    "a loop": "while (true) {}",
    "allocation": "var list = null; while (true) list = {next: list};",
    "compiling": "var n = 0; while (true) {" + "n = n % 7 + 1;" * 3000 + "}",
    "printing": "while (true) print(1);",
    "`show()`": "var n = 0; while (true) { n++; show(); }",
}
PRINTING = {
    "mini": f"for (var i = 0; i < {LINES}; i++) print(i);",
    "c": f'int main(void) {{ for (int i = 0; i < {LINES}; i++) printf("%d\\n", i); }}',
}
READING = {
    "mini": f"var sum = 0; for (var i = 0; i < {LINES}; i++) sum += read; print(sum);",
    "c": """int main(void) {
        long sum = 0;
        for (int n; scanf("%d", &n) == 1;) sum += n;
        printf("%ld", sum);
    }""",
}

Results = Iterator[tuple[str, Timed]]


def measure() -> str:
    results = [*looking_back(), *interrupts(), *limits(), *floods()]
    rows = [[name, duration(result.seconds)] for name, result in results]
    method = f"In Mini and in a notebook, unless a row says otherwise. Medians of {ROUNDS}."
    return table("Long runs and accidents", method, ["Work", "Time"], rows)


def cell(kernel: Kernel, code: str, expected: str = "", error: str | None = None) -> Timed:
    return repeated(lambda: kernel.run(code, error).showing(expected), ROUNDS)


def looking_back() -> Results:
    with launched("mini") as kernel:
        kernel.run("function fib(n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); }")
        yield "`x = fib(32)`", cell(kernel, "%%try\nvar x = fib(32); x", "2178309")
        kernel.run("var x = fib(32);")
        for command in ["%trace 5000000..5000199", "%why x", "%calls", "%stack"]:
            yield f"Then `{command}`", cell(kernel, command, "fib(")


def interrupts() -> Results:
    for name, code in ENDLESS.items():
        yield f"An interrupt stops {name}", interrupting(code)


def interrupting(code: str) -> Timed:
    def trial() -> Timed:
        with launched("mini") as kernel:
            request = kernel.send("execute_request", execution(code))
            time.sleep(0.1)
            start = time.perf_counter()
            kernel.send("interrupt_request", {}, "control")
            kernel.until_idle(request)
            seconds = time.perf_counter() - start
            return Timed(seconds, kernel.receive("shell")[-1].decode()).showing("Interrupted")

    return repeated(trial, ROUNDS)


def limits() -> Results:
    with launched("mini") as kernel:
        kernel.run("function depth(n) { if (n == 0) return 0; return 1 + depth(n - 1); }")
        yield "100,000 nested calls", cell(kernel, "depth(100000)", "100000")
        yield "Reaching `StackOverflow`", cell(kernel, "depth(-1)", error="StackOverflow")
        tracing = "%%trace\ndepth(-1)"
        yield "The same under `%%trace`", cell(kernel, tracing, "depth(", error="StackOverflow")
        filling = f"%%try\n{ENDLESS['allocation']}"
        yield "Reaching `OutOfMemory`", cell(kernel, filling, error="OutOfMemory")


def floods() -> Results:
    numbers = "".join(f"{n}\n" for n in range(LINES))
    for name, language in [("Mini", "mini"), ("C", "c")]:
        with launched(language) as kernel:
            printing = cell(kernel, PRINTING[language], f"{LINES - 1}\n")
        yield f"{name}: printing {LINES:,} lines", printing
        yield "The same from a file, to a pipe", file(language, PRINTING[language], "", numbers)
        total = str(sum(range(LINES)))
        yield "Reading them from a pipe", file(language, READING[language], numbers, total)


def file(language: str, code: str, stdin: str, expected: str) -> Timed:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"program.{language}")
        path.write_text(f"#include <stdio.h>\n{code}" if language == "c" else code)
        result = repeated(lambda: process(binary(), "run", path, stdin=stdin), ROUNDS)
    if result.output.strip() != expected.strip():
        raise WrongResult(f"{code!r} printed {result.output[:200]!r}")
    return result
