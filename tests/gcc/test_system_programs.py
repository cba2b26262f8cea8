"""Programs that use files and the system print, and write, what gcc's build does."""

import random
import re
import shutil
import struct
from pathlib import Path

import pytest

from gcc import native
from harness.program import stackbook

pytestmark = native.needs_glibc

FOLDER = Path(__file__).parent / "system"


def bitmap(width, height):
    rows = random.Random(1).randbytes((width * 3 + 3) // 4 * 4 * height)
    header = struct.pack("<2sIIIIiiHH", b"BM", 54 + len(rows), 0, 54, 40, width, height, 1, 24)
    return header.ljust(54, b"\0") + rows


def working_directory(path):
    shutil.copytree(FOLDER / "data", path)
    (path / "picture.bmp").write_bytes(bitmap(21, 13))
    return path


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.mark.parametrize("source", sorted(FOLDER.glob("*.c")), ids=lambda path: path.stem)
def test_system_program(source, tmp_path):
    arguments = " ".join(re.findall(r"^// arguments:(.*)", source.read_text())).split()
    typed = source.with_suffix(".input")
    stdin = typed.read_text() if typed.exists() else ""
    theirs, ours = working_directory(tmp_path / "gcc"), working_directory(tmp_path / "stackbook")
    before = contents(ours)

    expected = native.run([native.build(source, tmp_path), *arguments], stdin, cwd=theirs)
    saved = tmp_path / "saved"
    actual = stackbook(
        "run", source, "--save-files", saved, "--", *arguments, cwd=ours, stdin=stdin
    )

    assert expected.stdout
    assert (actual.returncode, actual.stdout) == (expected.returncode, expected.stdout), (
        actual.stderr
    )
    # Only a program that misuses a stream on purpose may be warned.
    if source.stem != "modes":
        assert actual.stderr == expected.stderr
    assert contents(ours) == before
    assert before | contents(saved) == contents(theirs)
