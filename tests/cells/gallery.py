"""The gallery of docs/pictures.md. To draw its figures again:

cd tests && python -m cells.gallery
"""

import os
import re
import tempfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from harness.kernel import Kernel
from harness.program import REPOSITORY, stackbook

PAGE = REPOSITORY / "docs" / "pictures.md"
FOLDER = PAGE.parent / "images" / "gallery"
EXAMPLE = re.compile(
    r"```(c|javascript)\n([^`]*)```\n\n!\[[^\n]*\]\(images/gallery/([\w-]+)\.svg\)"
)


@dataclass
class Example:
    language: str
    code: str
    name: str

    def draw(self, folder: Path, suffix: str = "svg") -> bytes:
        with closing(Kernel("c" if self.language == "c" else "mini", folder)) as kernel:
            (_,) = kernel.run(self.code).displays
            kernel.run(f"%save {self.name}.{suffix}")
        return (folder / f"{self.name}.{suffix}").read_bytes()


EXAMPLES = [Example(*found) for found in EXAMPLE.findall(PAGE.read_text(encoding="utf-8"))]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as prefix:
        stackbook("install", "--prefix", prefix).check_returncode()
        os.environ["JUPYTER_PATH"] = str(Path(prefix, "share", "jupyter"))
        for example in EXAMPLES:
            example.draw(FOLDER)
