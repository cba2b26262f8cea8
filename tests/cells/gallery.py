"""The gallery of docs/pictures.md. To draw its figures again:

cd tests && python -m cells.gallery
"""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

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
        source = folder / ("example.c" if self.language == "c" else "example.mini")
        source.write_text(f"// %%\n{self.code}", encoding="utf-8")
        figure = folder / f"{self.name}.{suffix}"
        finished = stackbook("run", source.name, "--save", figure, cwd=folder)
        assert (finished.returncode, finished.stderr) == (0, ""), finished.stderr
        return figure.read_bytes()


EXAMPLES = [Example(*found) for found in EXAMPLE.findall(PAGE.read_text(encoding="utf-8"))]

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for example in EXAMPLES:
            (FOLDER / f"{example.name}.svg").write_bytes(example.draw(Path(scratch)))
