"""Builds and runs C with gcc, as the reference for what a program should do."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from harness.program import TIMEOUT

# Course programs use old C, such as `main()` with no type, which newer gcc refuses by default.
COMPILER = ["gcc", "-std=gnu17", "-O0", "-g", "-w", "-fpermissive"]


def build(source: Path, folder: Path, *options: str) -> Path:
    program = folder / source.stem
    command = [*COMPILER, *options, str(source), "-o", str(program), "-lm"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=TIMEOUT)
    if result.returncode != 0:
        raise RuntimeError(result.stderr)
    return program


def run(command: Sequence[str | Path], stdin: str = "") -> subprocess.CompletedProcess[str]:
    """Runs a built program in Stackbook's time zone, whatever its exit status."""
    return subprocess.run(
        command,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, "TZ": "UTC"},
        timeout=TIMEOUT,
    )
