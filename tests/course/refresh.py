"""Runs every notebook with this checkout's kernel, and saves it with its outputs.

cd tests && python -m course.refresh
"""

import os
import tempfile
from pathlib import Path

import nbformat

from course.notebooks import NOTEBOOKS, executed
from harness.program import stackbook


def main() -> None:
    with tempfile.TemporaryDirectory() as prefix:
        stackbook("install", "--prefix", prefix).check_returncode()
        os.environ["JUPYTER_PATH"] = str(Path(prefix, "share", "jupyter"))
        for path in NOTEBOOKS:
            saved = (nbformat.writes(executed(path)) + "\n").encode()
            print(f"{path.name}: {'unchanged' if saved == path.read_bytes() else 'saved'}")
            path.write_bytes(saved)


if __name__ == "__main__":
    main()
