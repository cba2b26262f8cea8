"""Programs of several files print what gcc's build prints. Each is a folder under `projects`."""

import shlex
import subprocess
from pathlib import Path

import pytest

from gcc import native
from harness.program import TIMEOUT, stackbook

pytestmark = native.needs_glibc

PROJECTS = sorted((Path(__file__).parent / "projects").iterdir())


@pytest.mark.parametrize("project", PROJECTS, ids=lambda path: path.name)
def test_project(project, tmp_path):
    sources = sorted(str(path.relative_to(project)) for path in project.rglob("*.c"))
    given = project / "options"
    options = shlex.split(given.read_text()) if given.exists() else []
    command = [*native.COMPILER, *options, *sources, "-o", tmp_path / "program"]
    subprocess.run(command, cwd=project, check=True, timeout=TIMEOUT)
    expected = native.run([tmp_path / "program"])
    assert expected.stdout

    for order in sources, sources[::-1]:
        actual = stackbook("run", *options, *order, cwd=project)
        assert (actual.stderr, actual.stdout) == ("", expected.stdout)
        assert actual.returncode == expected.returncode
