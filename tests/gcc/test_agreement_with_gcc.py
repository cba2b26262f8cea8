"""Correct programs print what gcc's build prints, end as it does, and raise no fault."""

import re
from pathlib import Path

import pytest

from gcc import expressions, native, records
from harness.program import REPOSITORY, stackbook

pytestmark = native.needs_glibc

COURSE = sorted((Path(__file__).parent / "course").glob("*.c"))
# Tests that are plain C in any layout. This keeps their expectations true of gcc and glibc.
LIBRARY = [
    path
    for folder in ("library", "language/as_gcc")
    for path in sorted((REPOSITORY / "tests/programs/c" / folder).glob("*.c"))
    if not re.search(r"^// (%%|layout:)", path.read_text(), re.MULTILINE)
]


def check(source, folder, stdin="", *options):
    expected = native.run([native.build(source, folder, *options)], stdin)
    actual = stackbook("run", source, stdin=stdin)
    assert expected.stdout
    assert actual.returncode == expected.returncode, actual.stderr
    assert actual.stdout.split("\n") == expected.stdout.split("\n")
    # Stackbook's own warnings, of a leak for example, share standard error with the program.
    lines = iter(actual.stderr.splitlines())
    assert all(line in lines for line in expected.stderr.splitlines()), actual.stderr


@pytest.mark.parametrize("source", COURSE, ids=lambda path: path.stem)
def test_course_program(source, tmp_path):
    typed = source.with_suffix(".input")
    check(source, tmp_path, typed.read_text() if typed.exists() else "")


@pytest.mark.parametrize("source", LIBRARY, ids=lambda path: path.stem)
def test_library_program(source, tmp_path):
    lines = re.findall(r"// input: ?(.*\n)", source.read_text())
    check(source, tmp_path, "".join(lines))


@pytest.mark.parametrize("seed", range(4))
def test_generated_expressions(seed, tmp_path):
    source = tmp_path / "expressions.c"
    source.write_text(expressions.program(seed, statements=300))
    check(source, tmp_path, "", "-fwrapv")


@pytest.mark.parametrize("seed", range(2))
def test_generated_records(seed, tmp_path):
    source = tmp_path / "records.c"
    source.write_text(records.program(seed, records=100))
    check(source, tmp_path)
