"""What a kernel costs before it does any real work, beside ipykernel."""

import statistics

from benchmarks.client import launched
from benchmarks.measuring import repeated
from benchmarks.tables import duration, figure, table, times

LAUNCHES = 5
CELLS = 200


def measure() -> str:
    runs = [one_life("mini") + one_life("python") for _ in range(LAUNCHES)]
    medians = [statistics.median(column) for column in zip(*runs, strict=True)]
    measures = [
        ("Launch to first reply", duration),
        ("`1+1` to idle", duration),
        ("Idle resident memory", mebibytes),
    ]
    rows = [
        [name, written(ours), written(theirs), times(theirs / ours)]
        for (name, written), ours, theirs in zip(measures, medians[:3], medians[3:], strict=True)
    ]
    method = f"On bare sockets over tcp. Medians of {LAUNCHES} launches, each of {CELLS} cells."
    return table("The kernel", method, ["Measure", "Stackbook", "ipykernel", "Ratio"], rows)


def one_life(language: str) -> list[float]:
    with launched(language) as kernel:
        resident = kernel.resident_bytes()
        cell = repeated(lambda: kernel.run("1+1").showing("2"), CELLS)
        return [kernel.launch_seconds, cell.seconds, resident]


def mebibytes(size: float) -> str:
    return f"{figure(size / 2**20)} MiB"
