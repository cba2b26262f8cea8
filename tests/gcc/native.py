"""Builds and runs C with gcc, as the reference for what a program should do."""

import os
import platform
import subprocess
from collections.abc import Sequence
from pathlib import Path

import pytest

from harness.program import TIMEOUT

# Course programs use old C, such as `main()` with no type, which newer gcc refuses by default.
COMPILER = ["gcc", "-std=gnu17", "-O0", "-g", "-w", "-fpermissive"]

needs_glibc = pytest.mark.skipif(
    (platform.machine(), platform.libc_ver()[0]) != ("x86_64", "glibc"),
    reason="Stackbook follows gcc and glibc on x86-64",
)


def build(source: Path, folder: Path, *options: str) -> Path:
    program = folder / source.stem
    command = [*COMPILER, *options, str(source), "-o", str(program), "-lm"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=TIMEOUT)
    if result.returncode != 0:
        raise RuntimeError(result.stderr)
    return program


def run(
    command: Sequence[str | Path], stdin: str = "", cwd: Path | None = None
) -> subprocess.CompletedProcess[str]:
    """Runs a built program in Stackbook's time zone, whatever its exit status."""
    return subprocess.run(
        command,
        cwd=cwd,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, "TZ": "UTC"},
        timeout=TIMEOUT,
    )
