"""The `stackbook` program under test."""

import functools
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]

# Long enough for a debug build on a busy machine. Only a test that fails ever waits it out.
TIMEOUT = 60


@functools.cache
def binary() -> Path:
    """The program that STACKBOOK_BINARY names, or else a fresh debug build."""
    if named := os.environ.get("STACKBOOK_BINARY"):
        return Path(named).resolve()
    subprocess.run(["cargo", "build", "--quiet", "--workspace"], cwd=REPOSITORY, check=True)
    return REPOSITORY / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "stackbook"


def stackbook(
    *arguments: str | Path, cwd: Path | None = None, stdin: str = ""
) -> subprocess.CompletedProcess[str]:
    """Runs the program to its end, whatever its exit status."""
    return subprocess.run(
        [binary(), *arguments],
        cwd=cwd,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=TIMEOUT,
    )


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition} never held")
        time.sleep(0.02)
