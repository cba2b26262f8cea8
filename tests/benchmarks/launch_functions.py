"""Lists the functions that a launch runs, for `kernel/build.rs`.

Run it when idle memory has grown, with STACKBOOK_BINARY naming a release build. It needs valgrind.
"""

import re
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from benchmarks.client import Kernel
from benchmarks.measuring import process
from harness.program import REPOSITORY, binary

LONGEST_PATTERN = 120
# A pattern that matches more bytes than this of a generic function's other instances goes last.
FEW_BYTES = 4000


def pattern(symbol: str) -> str:
    """The symbol without its hashes, which change from build to build."""
    symbol = re.sub(r"17h[0-9a-f]{16}E.*|\.llvm\..*", "", symbol)
    return re.sub(r"Cs[0-9A-Za-z]+_", "Cs*_", symbol)[:LONGEST_PATTERN].rstrip("*") + "*"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        profile = Path(folder, "profile")
        options = ["--tool=callgrind", "--demangle=no", "--compress-strings=no"]
        command = ["valgrind", *options, f"--callgrind-out-file={profile}", str(binary()), "kernel"]
        Kernel(command, cleanup).terminate()
        symbols = set(re.findall(r"(?m)^fn=(main$|_(?:ZN|R)[\w$.]+)", profile.read_text()))
    sizes: Counter[str] = Counter()
    for line in process("nm", "--print-size", str(binary())).output.splitlines():
        match line.split():
            case [_, size, "t" | "T", symbol] if symbol not in symbols:
                sizes[pattern(symbol)] += int(size, 16)
    lines = sorted({pattern(symbol) for symbol in symbols})
    exact = [line for line in lines if sizes[line] <= FEW_BYTES]
    generic = [line for line in lines if sizes[line] > FEW_BYTES]
    text = "\n".join([*exact, "", *generic, ""])
    (REPOSITORY / "kernel" / "launch_functions.txt").write_text(text)


if __name__ == "__main__":
    main()
