"""The same programs in other layouts, unchecked, and under a breakpoint that is not hit."""

import json
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from benchmarks.client import Kernel, launched
from benchmarks.measuring import Timed, agreeing, interleaved
from benchmarks.tables import table, times
from benchmarks.whole_programs import ROUNDS, programs

BREAKPOINT = "A breakpoint that is not hit"
VARIATIONS = ["%layout x86", "%layout upward", "%layout dijkstra", "%%unchecked", BREAKPOINT]
NEVER_CALLED = {"mini": "function never() { return 0; }", "c": "int never(void) { return 0; }"}
# Their arithmetic needs a `long` of eight bytes, which only the default layout has.
WIDE = {"loops.c", "trees.c", "paths.c", "allocation.c"}


def measure() -> str:
    files = [it for it in programs("mini") + programs("c") if it.name not in WIDE]
    ratios: dict[str, dict[str, float]] = {variation: {} for variation in VARIATIONS}
    for file in files:
        trials = [partial(trial, file, variation) for variation in ["", *VARIATIONS]]
        usual, *varied = agreeing(file.name, interleaved(trials, ROUNDS))
        for variation, seconds in zip(VARIATIONS, varied, strict=True):
            ratios[variation][file.name] = seconds / usual
    rows = []
    for variation, found in ratios.items():
        name = variation if variation == BREAKPOINT else f"`{variation}`"
        worst = max(found, key=found.__getitem__)
        rows.append(
            [name, times(geometric_mean(found.values())), f"{times(found[worst])}, {worst}"]
        )
    method = (
        f"The time of {len(files)} of those programs as cells, over their time with the defaults. "
        f"The others need a `long` of eight bytes. Medians of {ROUNDS}."
    )
    return table("Other ways to run", method, ["With", "Geometric mean", "Most"], rows)


def trial(file: Path, variation: str) -> Timed:
    language, code = file.suffix[1:], file.read_text()
    with launched(language) as kernel:
        if variation == BREAKPOINT:
            set_breakpoint(kernel, NEVER_CALLED[language])
        elif variation.startswith("%%"):
            code = f"{variation}\n{code}"
        elif variation:
            kernel.run(variation)
        seconds = kernel.run(code).seconds
        printed = (it["text"] for it in kernel.published if it.get("name") == "stdout")
        return Timed(seconds, "".join(printed))


def set_breakpoint(kernel: Kernel, code: str) -> None:
    def ask(command: str, **arguments: object) -> str:
        content = {"type": "request", "seq": 1, "command": command, "arguments": arguments}
        return kernel.ask("debug_request", content, "control").showing('"success": true').output

    kernel.run(code)
    ask("initialize")
    ask("attach")
    source = {"path": json.loads(ask("dumpCell", code=code))["body"]["sourcePath"]}
    Timed(0, ask("setBreakpoints", source=source, breakpoints=[{"line": 1}])).showing(
        '"verified": true'
    )
