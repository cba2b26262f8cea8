"""Stackbook reports each classic memory bug by its name and at its line."""

import re

import pytest

from gcc.bug_table import BUGS, FAULTED, PAGE
from harness.program import stackbook


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: bug.path.stem)
def test_the_bug_is_caught(bug):
    line, severity, word = bug.expectation()
    result = stackbook("run", bug.path.name, cwd=bug.path.parent)
    assert result.returncode == (FAULTED if severity == "error" else 0), result.stderr
    # The report quotes the marked line, so its comment must not count as a match.
    report = re.sub(r"// (error|warning):.*", "", result.stderr).replace(bug.path.name, "FILE")
    assert word in report
    assert re.search(rf"FILE(:|, line ){line}\b", report), report


def test_the_table_lists_every_bug():
    listed = re.findall(r"\[(.+)\]\(\.\./tests/gcc/bugs/(.+?)\)", PAGE.read_text())
    assert sorted(listed) == sorted((bug.title, bug.path.name) for bug in BUGS)
